"""The parts of a report that only some quizzes have the questions for, under their keys in the JSON report."""

from typing import Any

from analytics.cohort.beliefs import measure_prior, measure_update
from analytics.cohort.calibration import measure_confidence
from analytics.cohort.coverage import measure_coverage
from analytics.cohort.items import measure_items
from analytics.writeup.analyses.base import Analysis
from analytics.writeup.analyses.beliefs import write_prior, write_update
from analytics.writeup.analyses.confidence import write_confidence
from analytics.writeup.analyses.coverage import write_coverage
from analytics.writeup.analyses.items import items_json, write_items

ANALYSES: dict[str, Analysis[Any]] = {
    "calibration": Analysis(measure_confidence, write_confidence),
    "coverage": Analysis(measure_coverage, write_coverage),
    "prior": Analysis(measure_prior, write_prior),
    "posterior": Analysis(measure_update, write_update),
    "items": Analysis(measure_items, write_items, items_json),
}
