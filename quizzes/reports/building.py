"""A report, built once for each state of a round."""

import threading
from collections import OrderedDict
from collections.abc import Hashable
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from django.utils import translation

from analytics.cohort.summary import Summary
from analytics.cohort.summary_json import summary_json
from analytics.writeup.document import Document, Paragraph
from analytics.writeup.report import write_report
from quizzes.language import in_language, offered_language
from quizzes.models import Round
from quizzes.privacy.cohort import Cohort, load_cohort
from quizzes.privacy.progress import progress_of
from quizzes.reports.analyses import Analysis, Observed, further_analyses
from quizzes.reports.split import regrouped, splitting_question
from quizzes.reports.summarise import summarise
from quizzes.storage.paper import Paper, paper_of

MOST_KEPT = 32

_kept: OrderedDict[Hashable, "Report"] = OrderedDict()
_keeping = threading.Lock()
# A page's figures are asked for all at once, and should share one build.
_building = threading.Lock()


@dataclass(frozen=True, eq=False)
class Report:
    """`version` names the responses and the quiz that it was made from."""

    version: str
    summary: Summary
    analyses: tuple[Analysis, ...]
    document: Document

    def as_json(self) -> dict[str, Any]:
        prose = {
            section.name: [block.text for block in section.blocks if isinstance(block, Paragraph)]
            for section in self.document.sections
            if section.to_paste
        }
        return summary_json(self.summary) | {each.name: deepcopy(each.data) for each in self.analyses} | prose


def report_of(round: Round, *, split: str | None = None, observed: Observed | None = None) -> Report:
    """Raises `Withheld` if the answers may not be shown, and `Refused` if `split` or `observed` cannot be used."""
    progress = progress_of(round)

    def current() -> Report | None:
        report = _recall(progress.paper, progress.version, split, observed)
        return report if report and report.summary.waiting == progress.waiting else None

    if report := current():
        return report
    with _building:
        return current() or _build(round, split, observed)


def report_on(cohort: Cohort, *, split: str | None = None, observed: Observed | None = None) -> Report:
    """On exactly these responses, and not cached."""
    question = splitting_question(cohort.paper, split) if split else None
    with in_language(offered_language(translation.get_language())):
        shown = regrouped(cohort, question) if question else cohort
        summary, analyses = summarise(cohort, shown, question), tuple(further_analyses(shown, observed))
        return Report(cohort.version, summary, analyses, write_report(summary, analyses))


def report_as_seen(round: Round, version: str, *, split: str | None, observed: Observed | None) -> Report:
    """The report that a page showed, if it is still to be had, or else the present one."""
    return _recall(paper_of(round), version, split, observed) or report_of(round, split=split, observed=observed)


def _key(paper: Paper, version: str, split: str | None, observed: Observed | None) -> Hashable:
    return paper.round.pk, paper.round.revision, version, split or None, observed, translation.get_language()


def _recall(paper: Paper, version: str, split: str | None, observed: Observed | None) -> Report | None:
    if paper.round.is_sealed:
        return None
    with _keeping:
        key = _key(paper, version, split, observed)
        if key in _kept:
            _kept.move_to_end(key)
        return _kept.get(key)


def _build(round: Round, split: str | None, observed: Observed | None) -> Report:
    cohort = load_cohort(round)
    report = report_on(cohort, split=split, observed=observed)
    with _keeping:
        _kept[_key(cohort.paper, report.version, split, observed)] = report
        while len(_kept) > MOST_KEPT:
            _kept.popitem(last=False)
    return report
