"""A round set against the one that it follows. Importing this imports NumPy, pandas and SciPy."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import get_language

from analytics.language import current_language
from analytics.writeup.document import Document
from quizzes.privacy.results import Results
from quizzes.reports.comparison.document import write_up
from quizzes.reports.comparison.summary import Summary, summarise
from quizzes.storage.cache import Cache

_comparisons = Cache(8)


@dataclass(frozen=True)
class Comparison:
    summary: Summary
    document: Document

    def as_json(self) -> dict[str, Any]:
        return self.summary.as_json()


def comparison_of(results: Results) -> Comparison:
    """Compare a round with the one that it follows. Raises `Refused` if there is none, or if it is withheld."""

    def build() -> Comparison:
        summary = summarise(*results.cohorts_before_and_after())
        return Comparison(summary, write_up(summary))

    return _comparisons.get((results.followed().version, results.version, get_language(), current_language()), build)
