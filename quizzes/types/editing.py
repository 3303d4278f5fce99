"""What a question type tells the editor: which fields to show, what to suggest, and which edits to refuse."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from analytics.calculators.base import Output
from quizzes.errors import Refused
from quizzes.text import richtext
from quizzes.types.question import BoundToQuestion, Option

if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise as Text


class OptionsField(NamedTuple):
    """The editor's field for options. `help_once_answered` replaces the usual advice on editing them in rows."""

    help: Text
    label: Text = ""
    can_mark_right: bool = False
    help_once_answered: Text = gettext_lazy(
        "You can reword these in place. Any other change to them needs a copy of the quiz, which saving will offer."
    )


def options_in_preset(preset: str) -> list[str]:
    return [label.strip() for label in preset.split(";")]


class Editing(BoundToQuestion):
    title: ClassVar[Text]
    # Fields of a question of this type, for the contract test.
    example: ClassVar[dict[str, Any]]
    options_field: ClassVar[OptionsField | None] = None
    # What the preview says while the question is blank.
    first_step: ClassVar[Text] = gettext_lazy("Write the question.")

    @classmethod
    def calculators(cls) -> Sequence[str]:
        """The names of the calculators that can work out the right answer."""
        return ()

    @classmethod
    def presets(cls) -> list[str]:
        """Usual sets of options, in the current language, each with semicolons between its labels."""
        return []

    @classmethod
    def suggested_options(cls, asked: Output | None) -> list[str]:
        """The labels that a new question starts with, given the calculator's output that it asks for."""
        return []

    @classmethod
    def settings_beside(cls, labels: Sequence[str], typed: Mapping[str, Any]) -> Mapping[str, Any]:
        """Adjust typed settings for whatever the options' labels decide about them. Raises `ParameterError`."""
        return typed

    def arrange_options(self, previous: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
        """Check the question's options, and give them as they will be stored. `previous` were stored before."""
        if self.question.options:
            raise Refused(_("This type of question has no options."), "options")
        return []

    def check(self) -> None:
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
        return [option.id for option in self.options] == [option.id for option in stored.options]

    def needed_to_be_right(self, unseen: Collection[int]) -> list[Option]:
        """The options, among these ids, for lack of which someone could not have given a right answer."""
        return [option for option in self.options if option.correct and option.id in unseen]
