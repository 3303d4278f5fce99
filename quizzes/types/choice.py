"""Choose one option, with or without a key."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from analytics import parameters
from analytics.grading import Verdict
from analytics.probability.bands import Band
from quizzes.types.bank import InBank
from quizzes.types.base import Answer, FormData
from quizzes.types.editing import OptionsField
from quizzes.types.options import OptionsQuestion

if TYPE_CHECKING:
    from analytics.cohort.answers import Answers
    from analytics.cohort.tallies.base import Tally


class ChoiceSettings(parameters.Parameters):
    menu: bool = parameters.extra(parameters.flag("Show the options as a menu, for a long list"))


class ChoiceQuestion(OptionsQuestion):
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

    def widget(self, data: FormData) -> dict[str, Any]:
        return super().widget(data) | {"menu": self.settings.menu}

    def in_bank(self) -> InBank:
        in_bank = super().in_bank()
        return replace(in_bank, losses=[*in_bank.losses, *[_("Showing options as a menu")] * self.settings.menu])

    @property
    def key_text(self) -> str:
        return f" {_('or')} ".join(option.label for option in self.options if option.correct)

    def grade(self, answer: Answer) -> Verdict | None:
        if not self.graded:
            return None
        return Verdict.CORRECT if self.by_id[answer].correct else Verdict.WRONG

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
