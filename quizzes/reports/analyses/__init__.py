"""The parts of a report that only some quizzes have the questions for. SciPy is imported only if one needs it."""

from quizzes.privacy.cohort import Cohort
from quizzes.reports.analyses.base import Analysis, interval_behaviours
from quizzes.reports.analyses.confidence import confidence_analysis
from quizzes.reports.analyses.coverage import coverage_analysis
from quizzes.reports.analyses.items import item_analysis
from quizzes.reports.analyses.observed import Observed, ObservedForm, read_observed

__all__ = ["Analysis", "Observed", "ObservedForm", "further_analyses", "read_observed"]


def further_analyses(cohort: Cohort, observed: Observed | None = None) -> list[Analysis]:
    analyses = (
        confidence_analysis(cohort),
        coverage_analysis(cohort),
        *_beliefs(cohort, observed),
        item_analysis(cohort),
    )
    return [analysis for analysis in analyses if analysis]


def _beliefs(cohort: Cohort, observed: Observed | None) -> list[Analysis]:
    if not interval_behaviours(cohort.quiz):
        return []
    from quizzes.reports.analyses.prior import belief_analyses

    return belief_analyses(cohort, observed)
