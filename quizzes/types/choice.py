"""Choose one option, with or without a key."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from analytics.grading import Verdict
from analytics.probability.bands import Band
from quizzes.types.base import Answer
from quizzes.types.options import OptionsQuestion

if TYPE_CHECKING:
    from analytics.cohort.answers import Answers
    from analytics.cohort.tallies.base import Tally


class ChoiceQuestion(OptionsQuestion):
    title = gettext_lazy("Single choice")
    author_marks_key = True
    example = {"options": [{"label": "Sensitivity"}, {"label": "Predictive value", "correct": True}]}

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
