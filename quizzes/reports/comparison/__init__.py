"""A round set against the one that it follows. Importing this imports NumPy, pandas and SciPy."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from analytics.language import current_language
from analytics.writeup.document import Document
from quizzes.errors import Refused
from quizzes.models import Round
from quizzes.privacy.cohort import Cohort, Withheld, load_cohort
from quizzes.privacy.progress import progress_of
from quizzes.reports.comparison.document import write_up
from quizzes.reports.comparison.summary import Summary, summarise
from quizzes.storage.paper import Paper, paper_of


@dataclass(frozen=True)
class Comparison:
    summary: Summary
    document: Document

    def as_json(self) -> dict[str, Any]:
        return self.summary.as_json()


def comparison_of(round: Round) -> Comparison:
    """Raises `Withheld` while either round is, and `Refused` if this round follows none."""
    earlier = Round.objects.filter(followers=round).first()
    if earlier is None:
        raise Refused(_("This round does not follow another, so there is nothing to compare it with."))
    before, after = progress_of(earlier), progress_of(round)
    return _comparison(before.paper, after.paper, (before.shown, after.shown), (get_language(), current_language()))


@lru_cache(maxsize=8)
def _comparison(earlier: Paper, later: Paper, _responses: tuple[int, int], _languages: tuple[str, str]) -> Comparison:
    """Within a revision responses are only ever added, so their numbers tell whether this is out of date."""
    before, after = _cohort(earlier.round), _cohort(later.round)
    if paper_of(earlier.round) is not before.paper:  # the quiz changed between the two readings
        return comparison_of(later.round)
    summary = summarise(before, after)
    return Comparison(summary, write_up(summary))


def _cohort(round: Round) -> Cohort:
    try:
        return load_cohort(round, with_keys=True)
    except Withheld as reason:
        sentence = _("The comparison is withheld while round “%(slug)s” is. %(reason)s")
        raise Withheld(sentence % {"slug": round.slug, "reason": reason}) from None
