"""The parts of a report that only some quizzes have the questions for. Importing this imports NumPy and SciPy."""

from quizzes.analyses.base import Analysis
from quizzes.analyses.observed import Observed, ObservedForm, read_observed
from quizzes.analyses.prior import prior_analysis
from quizzes.cohort import Cohort

__all__ = ["Analysis", "Observed", "ObservedForm", "further_analyses", "read_observed"]


def further_analyses(cohort: Cohort, observed: Observed | None = None) -> list[Analysis]:
    analyses = (prior_analysis(cohort, observed),)
    return [analysis for analysis in analyses if analysis]
