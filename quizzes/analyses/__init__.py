"""The parts of a report that only some quizzes have the questions for. Importing this imports NumPy and SciPy."""

from quizzes.analyses.base import Analysis
from quizzes.analyses.confidence import confidence_analysis
from quizzes.analyses.coverage import coverage_analysis
from quizzes.analyses.items import item_analysis
from quizzes.analyses.observed import Observed, ObservedForm, read_observed
from quizzes.analyses.prior import belief_analyses
from quizzes.cohort import Cohort

__all__ = ["Analysis", "Observed", "ObservedForm", "further_analyses", "read_observed"]


def further_analyses(cohort: Cohort, observed: Observed | None = None) -> list[Analysis]:
    analyses = (
        confidence_analysis(cohort),
        coverage_analysis(cohort),
        *belief_analyses(cohort, observed),
        item_analysis(cohort),
    )
    return [analysis for analysis in analyses if analysis]
