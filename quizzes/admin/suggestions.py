"""Wording, bands and scales for an author to start from."""

import re
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from analytics.calculators.base import Output
from analytics.formatting import number, with_percent_sign
from analytics.language import gettext
from quizzes.language import in_language
from quizzes.types import QuestionType

BANDS = (
    "<1%; 1-4.9%; 5-9.9%; 10-14.9%; ≥15%",
    "<25%; 25-50%; 51-75%; 76-95%; >95%",
    "<20%; 20-39.9%; 40-59.9%; 60-79.9%; ≥80%",
    "<0.1%; 0.1-0.99%; 1-9.9%; 10-49.9%; ≥50%",
    "<80%; 80-89.9%; 90-94.9%; 95-98.9%; ≥99%",
    "<10; 10 to <50; 50 to <200; 200 to <1000; ≥1000",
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


def presets(kind: type[QuestionType], language: str) -> list[str]:
    """Each is a list of options with semicolons between them."""
    if not kind.has_options or kind.takes_several:
        return []
    with in_language(language):
        if kind.takes_calculator:
            return list(map(_localised, BANDS))
        return list(map(str, CHOICES if kind.author_marks_key else SCALES))


def options_in(preset: str) -> list[str]:
    return [label.strip() for label in preset.split(";")]


def suggestion(kind: type[QuestionType], output: Output | None, language: str) -> Suggestion:
    if output:
        with in_language(language):
            return Suggestion(gettext(output.wording), list(map(_localised, output.bands)) if kind.has_options else [])
    is_scale = kind.has_options and not (kind.takes_calculator or kind.author_marks_key)
    return Suggestion("", options_in(presets(kind, language)[0]) if is_scale else [])


def _localised(bands: str) -> str:
    """With the current language's decimal mark and percent sign."""
    return re.sub(r"\d+\.\d+", lambda found: number(float(found[0]), 6), bands).replace("%", with_percent_sign(""))
