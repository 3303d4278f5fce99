"""Pieces of sentences that the further analyses and the comparison share."""

from dataclasses import astuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from analytics.formatting import fixed, number
from analytics.probability.proportions import Estimate
from analytics.writeup.phrases import between, question_title
from analytics.writeup.uncertainty import percents
from quizzes.models import Question
from quizzes.storage.outline import Outline


def name_of(quiz: Outline, question: Question) -> str:
    """For the middle of a sentence."""
    return _("question %(number)d") % {"number": quiz.number(question)}


def heading_of(quiz: Outline, question: Question) -> str:
    return question_title(quiz.number(question))


def people(count: int) -> str:
    return ngettext("%(count)s person", "%(count)s people", count) % {"count": number(count)}


def in_decimals(estimate: Estimate) -> str:
    """0.42 (95% CI 0.10 to 0.66)"""
    decimals = 2 if estimate.high - estimate.low >= 0.05 else 3
    return _interval(*(fixed(value, decimals) for value in astuple(estimate)))


def in_percent(estimate: Estimate) -> str:
    """32% (95% CI 15% to 54%)"""
    return _interval(*percents(estimate))


def in_points(estimate: Estimate) -> str:
    """21 percentage points (95% CI −3 to 42)"""
    value, low, high = percents(estimate, sign=False)
    points = _("%(value)s percentage point") if value.lstrip("−") == "1" else _("%(value)s percentage points")
    return _interval(points % {"value": value}, low, high)


def _interval(value: str, low: str, high: str) -> str:
    return _("%(value)s (95%% CI %(interval)s)") % {"value": value, "interval": between(low, high)}
