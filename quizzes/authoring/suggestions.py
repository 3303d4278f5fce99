"""Wording, bands and scales for an author to start from."""

from typing import NamedTuple

from analytics.calculators.base import Output
from analytics.language import gettext
from quizzes.language import in_language
from quizzes.types import QuestionType


class Suggestion(NamedTuple):
    wording: str
    options: list[str]


def presets(behaviour: type[QuestionType], language: str) -> list[str]:
    """The type's usual sets of options, in the quiz's language."""
    with in_language(language):
        return behaviour.presets()


def suggestion(behaviour: type[QuestionType], output: Output | None, language: str) -> Suggestion:
    with in_language(language):
        return Suggestion(gettext(output.wording) if output else "", behaviour.suggested_options(output))
