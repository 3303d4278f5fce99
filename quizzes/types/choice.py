"""Choose one option, with or without a key."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from analytics import parameters
from analytics.grading import Verdict
from analytics.probability.bands import Band
from quizzes.types.bank import InBank
from quizzes.types.base import Answer, Column, FormData
from quizzes.types.editing import OptionsField
from quizzes.types.options import OptionsQuestion
from quizzes.types.write_in import WriteInQuestion, WriteInSettings

if TYPE_CHECKING:
    from analytics.cohort.answers import Answers
    from analytics.cohort.tallies.base import Tally


class ChoiceSettings(WriteInSettings):
    menu: bool = parameters.extra(parameters.flag("Show the options as a menu, for a long list"))


class ChoiceQuestion(WriteInQuestion, OptionsQuestion):
    """An answer is an option's id, or the text typed beside the write-in option."""

    title = gettext_lazy("Single choice")
    options_field = OptionsField(
        gettext_lazy("One a line. Put a star after each right answer, if there is one: Aspirin *"),
        can_mark_right=True,
        help_once_answered="",
    )
    Settings = ChoiceSettings
    scale_is_ordered = False
    example = {"options": [{"label": "Sensitivity"}, {"label": "Predictive value", "correct": True}]}

    @classmethod
    def presets(cls) -> list[str]:
        return [_("Yes; No"), _("Yes; No; Not sure"), _("True; False")]

    def check(self) -> None:
        self._check_closing(self.settings.other)
        super().check()

    def text_in(self, answer: Answer) -> str:
        return answer if isinstance(answer, str) else ""

    def without_text(self, answer: Answer) -> Answer:
        return self.write_in.id if self.write_in and isinstance(answer, str) else answer

    def with_text(self, answer: Answer | None, text: str) -> Answer | None:
        return text if self.write_in and answer in (None, self.write_in.id) else answer

    def read_form(self, data: FormData) -> Answer | None:
        return self.with_posted_text(super().read_form(data), data)

    def read_cell(self, text: str) -> Answer:
        return self.read_with_text(text, super().read_cell)

    def sample(self, random: Random) -> Answer:
        return self.with_sample_text(super().sample(random), random)

    def columns(self) -> list[Column]:
        return self.with_text_column(super().columns())

    def widget(self, data: FormData) -> dict[str, Any]:
        return super().widget(data) | {"menu": self.settings.menu}

    def in_bank(self) -> InBank:
        losses = self.write_in_losses() + [_("Showing options as a menu")] * self.settings.menu
        return replace(super().in_bank(), losses=losses)

    @property
    def key_text(self) -> str:
        return f" {_('or')} ".join(option.label for option in self.options if option.correct)

    def grade(self, answer: Answer) -> Verdict | None:
        if not self.graded:
            return None
        return Verdict.CORRECT if self.option_of(answer).correct else Verdict.WRONG

    @property
    def scale(self) -> Hashable:
        return "options", tuple(option.label for option in self.options)

    @property
    def key_span(self) -> Band | None:
        keys = [option.id for option in self.options if option.correct]
        return self.span(keys[0]) if len(keys) == 1 else None

    def summarise(self, answers: Answers) -> Tally:
        from analytics.cohort.tallies.options import OptionCounts

        return self.counted(OptionCounts, answers)
