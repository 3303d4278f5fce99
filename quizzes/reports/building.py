"""A report, built once for each state of a round."""

from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from django.utils import translation

from analytics.cohort.summary import Summary
from analytics.cohort.summary_json import summary_json
from analytics.writeup.document import Document, Paragraph
from analytics.writeup.report import write_report
from quizzes.language import in_language, offered_language
from quizzes.privacy.cohort import Cohort
from quizzes.privacy.results import Results
from quizzes.reports.analyses import Analysis, Observed, further_analyses
from quizzes.reports.split import regrouped, splitting_question
from quizzes.reports.summarise import summarise
from quizzes.storage.cache import Cache

_reports = Cache(32)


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


def report_of(results: Results, *, split: str | None = None, observed: Observed | None = None) -> Report:
    """Give the report, building it once for each state of the results. Raises `Refused` for an unusable argument."""
    request = split or None, observed, translation.get_language()
    report = _reports.get(
        (results.version, results.waiting, request), lambda: report_on(results.cohort, split=split, observed=observed)
    )
    _reports.put((results.round.revision, report.version, request), report)
    return report


def report_on(cohort: Cohort, *, split: str | None = None, observed: Observed | None = None) -> Report:
    """Build the report on exactly these responses."""
    question = splitting_question(cohort.quiz, split) if split else None
    with in_language(offered_language(translation.get_language())):
        shown = regrouped(cohort, question) if question else cohort
        summary, analyses = summarise(cohort, shown, question), tuple(further_analyses(shown, observed))
        return Report(cohort.version, summary, analyses, write_report(summary, analyses))


def report_as_seen(results: Results, version: str, *, split: str | None, observed: Observed | None) -> Report:
    """Give the report that a page showed if the results have only grown since and it is still kept, or the present."""
    seen = _reports.peek((results.round.revision, version, (split or None, observed, translation.get_language())))
    return seen or report_of(results, split=split, observed=observed)
