"""The parts of a report that only some quizzes have the questions for. SciPy is imported only if one needs it."""

from quizzes.analyses.base import Analysis, interval_kinds
from quizzes.analyses.confidence import confidence_analysis
from quizzes.analyses.coverage import coverage_analysis
from quizzes.analyses.items import item_analysis
from quizzes.analyses.observed import Observed, ObservedForm, read_observed
from quizzes.cohort import Cohort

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
    if not interval_kinds(cohort.paper):
        return []
    from quizzes.analyses.prior import belief_analyses

    return belief_analyses(cohort, observed)
