"""Wording, bands and scales for an author to start from."""

import re
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from analytics.calculators.base import Output
from analytics.formatting import number, with_percent_sign
from analytics.language import gettext
from analytics.probability.bands import cut_at
from quizzes.language import in_language
from quizzes.types import QuestionType

BANDS = (
    "; ".join(cut_at(1, 5, 10, 15, sign="%")),
    "; ".join(cut_at(25, 50, 75, 95, sign="%")),
    "; ".join(cut_at(20, 40, 60, 80, sign="%")),
    "; ".join(cut_at(0.1, 1, 10, 50, sign="%")),
    "; ".join(cut_at(80, 90, 95, 99, sign="%")),
    "; ".join(cut_at(10, 50, 200, 1000)),
)
SCALES = (
    _("Strongly disagree; Disagree; Neutral; Agree; Strongly agree"),
    _("Not at all confident; Slightly confident; Fairly confident; Very confident"),
    _("Never; Rarely; Sometimes; Often; Always"),
    "0; 1; 2; 3; 4; 5; 6; 7; 8; 9; 10",
)
CHOICES = (_("Yes; No"), _("Yes; No; Not sure"), _("True; False"))


class Suggestion(NamedTuple):
    wording: str
    options: list[str]


def presets(behaviour: type[QuestionType], language: str) -> list[str]:
    """List the usual sets of options for a type, each as one text with semicolons between the options."""
    if not behaviour.has_options or behaviour.takes_several:
        return []
    with in_language(language):
        if behaviour.takes_calculator:
            return ["; ".join(map(_localised, options_in(bands))) for bands in BANDS]
        return list(map(str, CHOICES if behaviour.author_marks_key else SCALES))


def options_in(preset: str) -> list[str]:
    return [label.strip() for label in preset.split(";")]


def suggestion(behaviour: type[QuestionType], output: Output | None, language: str) -> Suggestion:
    if output:
        with in_language(language):
            return Suggestion(
                gettext(output.wording), list(map(_localised, output.bands)) if behaviour.has_options else []
            )
    is_scale = behaviour.has_options and not (behaviour.takes_calculator or behaviour.author_marks_key)
    return Suggestion("", options_in(presets(behaviour, language)[0]) if is_scale else [])


def _localised(band: str) -> str:
    """Write a band's label with the current language's words, decimal mark and percent sign."""
    low, is_range, high = band.partition(" to <")
    label = _("%(low)s to <%(high)s") % {"low": low, "high": high} if is_range else band
    return re.sub(r"\d+\.\d+", lambda found: number(float(found[0]), 6), label).replace("%", with_percent_sign(""))
