"""The face that every question type shows. An instance is bound to one question, as `question.behaviour`."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeAlias

from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _

from analytics.calculators.base import WrongRoute
from analytics.figures.chart import Chart
from analytics.grading import Verdict
from analytics.parameters import Parameters, validate
from analytics.probability.bands import Band
from quizzes.errors import Refused
from quizzes.text import richtext

if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise

    from analytics.cohort.answers import Answers
    from analytics.cohort.tallies.base import Tally
    from quizzes.models import Question

# What a response stores for one question: a number, a text or a sequence of numbers. A blank is never stored.
Answer = Any
FormData: TypeAlias = "MultiValueDict[str, Any]"


@dataclass(frozen=True)
class Option:
    """Answers store `id`, which survives rewording and reordering. `number` counts from 1, for people."""

    id: int
    number: int
    label: str
    correct: bool


@dataclass(frozen=True)
class Column:
    """One column of an export, headed by the question's key plus `suffix`. `labels` explains coded values."""

    suffix: str
    description: str
    value: Callable[[Answer], str | float | None]
    numeric: bool = False
    labels: Mapping[int, str] = field(default_factory=dict)


class QuestionType(ABC):
    title: ClassVar[_StrOrPromise]
    template: ClassVar[str]
    # Fields of a question of this type, for the contract test and as a start for authors.
    example: ClassVar[dict[str, Any]]
    Settings: ClassVar[type[Parameters]] = Parameters
    has_options: ClassVar[bool] = False
    author_marks_key: ClassVar[bool] = False
    takes_calculator: ClassVar[bool] = False
    takes_several: ClassVar[bool] = False
    # The numbers that make up one answer, which a file may give a column each. `read_cell` takes them joined by ";".
    cell_parts: ClassVar[tuple[str, ...]] = ()
    # Which percentiles of a belief an answer gives, if that is what it is.
    percentiles: ClassVar[tuple[int, ...]] = ()

    def __init__(self, question: Question) -> None:
        self.question = question

    @cached_property
    def settings(self) -> Any:
        return validate(self.Settings, self.question.settings)

    # Writing

    @classmethod
    def settings_beside(cls, labels: Sequence[str], typed: Mapping[str, Any]) -> Mapping[str, Any]:
        """Typed settings, with whatever the options' labels decide about them worked in. Raises `ParameterError`."""
        return typed

    def arrange_options(self, previous: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
        """The question's options as they will be stored, given those stored before."""
        if self.question.options:
            raise Refused(_("This type of question has no options."), "options")
        return []

    def check(self) -> None:  # noqa: B027 (most types have nothing more to check)
        """Raise `Refused` unless the question can be asked and graded."""

    def cautions(self) -> list[str]:
        """What the author should know, though the question can be saved."""
        question = self.question
        texts = ((question.wording, question.placeholders), (question.explanation, question.explanation_placeholders))
        names = [name for text, values in texts if values for name in richtext.unfilled_in_formulas(text, values)]
        message = _("In a formula, {%(name)s} is shown as letters. For its value, write {{%(name)s}}.")
        return [message % {"name": name} for name in dict.fromkeys(names)]

    def keeps_meaning_of(self, stored: Self) -> bool:
        """Whether answers given to `stored`, an earlier version of this question, would mean the same here."""
        return True

    # Answering

    @property
    def options(self) -> Sequence[Option]:
        return ()

    def widget(self, data: FormData) -> dict[str, Any]:
        """Context for `template`, showing what `data` holds."""
        return {"typed": data.get(self.question.field_name, "")}

    def read_form(self, data: FormData) -> Answer | None:
        """None for a blank. Raises `ValueError`, in words for the respondent, for what cannot be read."""
        typed = data.get(self.question.field_name, "").strip()
        return self.read_cell(typed) if typed else None

    @abstractmethod
    def read_cell(self, text: str) -> Answer:
        """The answer in a spreadsheet cell that is not blank. Raises `ValueError`."""

    @abstractmethod
    def describe(self, answer: Answer) -> str: ...

    @abstractmethod
    def sample(self, random: Random) -> Answer:
        """Any valid answer."""

    def form_data(self, answer: Answer) -> dict[str, list[str]]:
        """What a browser posts to give this answer."""
        return {self.question.field_name: [str(answer)]}

    def options_in(self, answer: Answer) -> Sequence[int]:
        """The ids of the options that this answer chose."""
        return ()

    # Grading

    @property
    def graded(self) -> bool:
        return False

    @property
    def key_text(self) -> str:
        """The right answer in words, where the question is graded."""
        return ""

    @property
    def key_value(self) -> float | None:
        """The truth on the scale that people see, where it is a number."""
        return None

    @property
    def unit(self) -> str:
        """Of `key_value`, and of answers that are numbers."""
        return ""

    @property
    def accepted(self) -> tuple[float, float] | None:
        """The least and greatest right answers, where the answer is one typed number."""
        return None

    def grade(self, answer: Answer) -> Verdict | None:
        return None

    def wrong_route(self, answer: Answer) -> WrongRoute | None:
        return None

    def answer_chart(self, answer: Answer) -> Chart | None:
        """A figure of one person's own answer, for their feedback."""
        return None

    # Comparing two questions

    @property
    def scale(self) -> Hashable:
        """Answers to two questions can be compared by `span` when their scales are equal and not None."""
        return None

    def span(self, answer: Answer) -> Band:
        raise NotImplementedError

    @property
    def key_span(self) -> Band | None:
        return None

    # Reporting

    @abstractmethod
    def summarise(self, answers: Answers) -> Tally:
        """Sum up the answers for the report, where the tally's `TallyWriter` words them. Import NumPy only in here."""

    # Exporting

    @abstractmethod
    def columns(self) -> list[Column]:
        """The first has no suffix, and holds what `read_cell` reads back."""
