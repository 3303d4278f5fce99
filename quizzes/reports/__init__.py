"""The organiser's report on a round. Importing this imports NumPy and pandas."""

from quizzes.reports.building import Report, report_as_seen, report_of, report_on
from quizzes.reports.charts import question_chart

__all__ = ["Report", "question_chart", "report_as_seen", "report_of", "report_on"]
