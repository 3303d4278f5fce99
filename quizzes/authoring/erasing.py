"""Takes a deleted question or quiz out of the database, once its readers have stopped seeing it."""

from collections.abc import Iterable

from django.db import transaction

from quizzes.authoring import history
from quizzes.models import Erasure, Image, Question, Quiz, Round
from quizzes.storage.responses import erase_answers, erase_responses


def erase(erasure: Erasure) -> None:
    """Carry out an erasure. If this is cut short, its row stays, and doing it again finishes the work."""
    if erasure.question_id is None:
        _erase_quiz(erasure.quiz_id)
        return
    erase_answers(erasure.question_id, Round.objects.filter(quiz=erasure.quiz_id))
    Erasure.objects.filter(pk=erasure.pk).delete()


def delete_unused_images(digests: Iterable[str]) -> None:
    if unused := set(digests):
        varied = Question.objects.exclude(variants={}).only("image", "variants")
        unused.difference_update(digest for question in varied for digest in question.image_ids)
        Image.objects.filter(pk__in=unused, questions=None).only("pk").delete()


def _erase_quiz(quiz_id: int) -> None:
    erase_responses(Round.objects.filter(quiz=quiz_id))
    with transaction.atomic():
        images = [digest for question in Question.objects.filter(quiz=quiz_id) for digest in question.image_ids]
        history.entries(Quiz(pk=quiz_id)).delete()
        Quiz.objects.filter(pk=quiz_id).delete()
        delete_unused_images(images)
