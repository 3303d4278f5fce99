"""Choose a point on an ordered scale. There is no right answer."""

from collections.abc import Hashable

from django.utils.translation import gettext_lazy

from quizzes.types.options import OptionsQuestion


class RatingQuestion(OptionsQuestion):
    title = gettext_lazy("Rating scale")
    example = {
        "options": [
            {"label": label} for label in ("Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree")
        ]
    }

    def meaning(self) -> Hashable:
        """A rating means its place on the scale, so the points can be reworded but not added to or moved."""
        return tuple(option.id for option in self.options)

    @property
    def scale(self) -> Hashable:
        return "rating", len(self.options)
