"""Taking deleted answers out of the database in short transactions, so that other quizzes never wait for long."""

import time
from collections.abc import Callable, Iterable

from django.db import connection, transaction
from django.db.models import Func, JSONField, QuerySet, Value

from quizzes.authoring import history
from quizzes.models import Erasure, Image, Question, Quiz, Response, Round

RESPONSES_AT_ONCE = 1_000


def erase(erasure: Erasure) -> None:
    """Carry out an erasure. If this is cut short, its row stays, and doing it again finishes the work."""
    if erasure.question_id is None:
        _erase_quiz(erasure.quiz_id)
        return
    question = Question(pk=erasure.question_id)
    without = _without(question.field_name, question.confidence_name)
    _in_batches(
        erasure.quiz_id, lambda batch: batch.filter(answers__has_key=question.field_name).update(answers=without)
    )
    Erasure.objects.filter(pk=erasure.pk).delete()


def delete_unused_images(digests: Iterable[str | None]) -> None:
    Image.objects.filter(pk__in=set(digests) - {None}, questions=None).only("pk").delete()


def _erase_quiz(quiz_id: int) -> None:
    _in_batches(quiz_id, lambda batch: batch.delete())
    with transaction.atomic():
        images = list(Question.objects.filter(quiz=quiz_id).values_list("image", flat=True))
        history.entries(Quiz(pk=quiz_id)).delete()
        Quiz.objects.filter(pk=quiz_id).delete()
        delete_unused_images(images)


def _in_batches(quiz_id: int, change: Callable[[QuerySet[Response]], object]) -> None:
    rounds = Round.objects.filter(quiz=quiz_id).order_by("pk")
    keys = sorted(Response.objects.filter(round__quiz=quiz_id).values_list("pk", flat=True))
    for start in range(0, len(keys), RESPONSES_AT_ONCE):
        with transaction.atomic():
            began = time.monotonic()
            list(rounds.select_for_update().values_list("pk"))  # every writer of responses locks their round first
            change(Response.objects.filter(pk__in=keys[start : start + RESPONSES_AT_ONCE]))
        _let_others_write(time.monotonic() - began)


def _let_others_write(seconds: float) -> None:
    """SQLite's writers poll for its one lock, so it must stand free for about as long as it was held."""
    if connection.vendor == "sqlite":
        time.sleep(seconds)


def _without(*names: str) -> Func:
    """A response's answers, less those with these names."""
    if connection.vendor == "postgresql":
        subtraction = {"template": "(%(expressions)s)", "arg_joiner": " - "}
        return Func("answers", *map(Value, names), output_field=JSONField(), **subtraction)
    return Func("answers", *(Value(f"$.{name}") for name in names), function="json_remove", output_field=JSONField())
