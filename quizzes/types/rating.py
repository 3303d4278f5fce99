"""Choose a point on an ordered scale. There is no right answer."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING, Self

from django.utils.translation import gettext_lazy

from quizzes.types.options import OptionsQuestion

if TYPE_CHECKING:
    from analytics.cohort.answers import Answers
    from analytics.cohort.tallies.base import Tally


class RatingQuestion(OptionsQuestion):
    title = gettext_lazy("Rating scale")
    example = {
        "options": [
            {"label": label} for label in ("Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree")
        ]
    }

    def keeps_meaning_of(self, stored: Self) -> bool:
        """A rating means its place on the scale, so the points can be reworded but not added to or moved."""
        return list(self.by_id) == list(stored.by_id)

    @property
    def scale(self) -> Hashable:
        return "rating", len(self.options)

    def summarise(self, answers: Answers) -> Tally:
        from analytics.cohort.tallies.options import RatingCounts

        return self.counted(RatingCounts, answers)
