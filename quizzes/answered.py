"""What has been answered already, as far as an author may know it, and what an edit would do to it."""

from collections import Counter
from collections.abc import Hashable
from functools import cached_property

from django.db import connection
from django.db.models import Count, Func, JSONField, QuerySet, Value
from django.utils.translation import gettext as _

from quizzes.errors import Refused
from quizzes.models import Question, Response, Round
from quizzes.stored import raw_rows, read_answers
from quizzes.types.base import Answer


class NeedsCopy(Refused):
    """The edit would spoil stored responses, but can be made in a copy of the quiz."""


class Answered:
    """The answers to one stored question.

    Where a round's answers are withheld, a count or a refusal that depended on them would give them away. They are
    left out of every count, and taken to have answered the question and chosen all its options.
    """

    def __init__(self, question: Question) -> None:
        self.question = question
        rounds = list(Round.objects.filter(quiz=question.quiz_id).defer("tally").annotate(size=Count("responses")))
        withheld = [round for round in rounds if round.size and (round.is_sealed or round.withholds(round.size))]
        self.withheld = bool(withheld)
        self.sealed = any(round.is_sealed for round in withheld)
        self._shown = [round.pk for round in rounds if round.size and round not in withheld]

    def __bool__(self) -> bool:
        return self.withheld or self._responses.exists()

    @property
    def _responses(self) -> QuerySet[Response]:
        return Response.objects.filter(round__in=self._shown, answers__has_key=self.question.field_name)

    @cached_property
    def count(self) -> int:
        return self._responses.count()

    @cached_property
    def _answers(self) -> Counter[Answer]:
        answers = Counter[Answer]()
        for (text,), times in Counter(raw_rows(self._responses) if self._shown else []).items():
            answer = read_answers(text)[self.question.field_name]
            answers[tuple(answer) if isinstance(answer, list) else answer] += times
        return answers

    def regraded_by(self, edited: Question) -> int:
        before, after = self.question.kind.grade, edited.kind.grade
        return sum(times for answer, times in self._answers.items() if before(answer) != after(answer))

    def check_meaning_is_kept(self, edited: Question) -> None:
        stored = self.question
        if edited.type != stored.type:
            raise NeedsCopy(_("People have answered this question, so its type cannot change."))
        if not edited.kind.keeps_meaning_of(stored.kind):
            raise NeedsCopy(
                _("People have answered this question. Other bands, points or units would alter what they meant.")
            )
        self._check_options(edited)
        if self.sealed and _allows_other_answers(stored, edited):
            raise singles_out_early_respondents()

    def _check_options(self, edited: Question) -> None:
        kept = {option.id: option.label for option in edited.kind.options}
        for option in self.question.kind.options:
            if option.id not in kept and self._was_chosen(option.id):
                message = _("Someone may have chosen “%(label)s”, so it cannot be removed.")
                raise NeedsCopy(message % {"label": option.label})
            if kept.get(option.id) != option.label and option.label in kept.values():
                message = _(
                    "“%(label)s” has moved to another row, but answers stay with their rows. "
                    "To reorder options, change the numbers beside them."
                )
                raise NeedsCopy(message % {"label": option.label})

    def _was_chosen(self, option_id: int) -> bool:
        return self.withheld or any(option_id in self.question.kind.options_in(answer) for answer in self._answers)


def forget_answers(question: Question) -> None:
    """Take a question's answers out of every response, in one statement."""
    names = (question.field_name, question.confidence_name)
    if connection.vendor == "postgresql":
        without = Func(
            "answers", *map(Value, names), template="(%(expressions)s)", arg_joiner=" - ", output_field=JSONField()
        )
    else:
        without = Func(
            "answers", *(Value(f"$.{name}") for name in names), function="json_remove", output_field=JSONField()
        )
    Response.objects.filter(round__quiz=question.quiz_id, answers__has_key=question.field_name).update(answers=without)


def grades_alike(one: Question, other: Question) -> bool:
    return _key(one) == _key(other)


def _key(question: Question) -> Hashable:
    kind = question.kind
    return kind.key_value, kind.accepted, frozenset(option.id for option in kind.options if option.correct)


def _allows_other_answers(stored: Question, edited: Question) -> bool:
    added = {option.id for option in edited.kind.options} - {option.id for option in stored.kind.options}
    return bool(added) or (edited.optional, edited.ask_confidence) != (stored.optional, stored.ask_confidence)


def singles_out_early_respondents() -> NeedsCopy:
    return NeedsCopy(
        _(
            "An anonymous round with personal links is under way. Changing what it asks would show which answers "
            "came first, and the roster would tell whose they are. Wait until it closes."
        )
    )
