"""The primer's worked examples. Each is a calculator's result, so its prose, figure and link cannot disagree."""

from dataclasses import dataclass
from typing import Any

from analytics import parameters
from analytics.calculators import compute
from analytics.calculators.base import Result
from analytics.figures.chart import Chart
from analytics.language import gettext, gettext_noop


@dataclass(frozen=True)
class Example:
    calculator: str
    output: str
    numbers: dict[str, Any]
    quantity: str = ""

    @property
    def values(self) -> dict[str, Any]:
        return self.numbers | ({"quantity": gettext(self.quantity)} if self.quantity else {})

    @property
    def result(self) -> Result:
        return compute(self.calculator, **self.values)

    def chart(self) -> Chart:
        return self.result.lesson(self.output).charts[0]

    def shown(self) -> dict[str, str]:
        """Every parameter and output, as a reader sees it."""
        result = self.result
        outputs = {name: result.shown(name) for name in result.outputs}
        return parameters.placeholders(result.parameters) | outputs

    def typed(self) -> dict[str, str]:
        """The parameters as they would be typed on the calculator's page."""
        return parameters.write(self.result.calculator.parameters, self.values, bare_percent=True)


# Keyed by the anchor of each section, which `Calculator.primer` names.
EXAMPLES = {
    "normal": Example(
        "area_under_curve",
        "inside",
        {"centre": 130, "spread": 15, "low": 100, "high": 160},
        gettext_noop("Systolic pressure (mmHg)"),
    ),
    "t": Example(
        "area_under_curve",
        "inside",
        {"shape": "t", "degrees_of_freedom": 3, "low": -1.96, "high": 1.96},
        gettext_noop("Standard errors from the estimate"),
    ),
    "uniform": Example(
        "area_under_curve",
        "inside",
        {"shape": "uniform", "minimum": 0, "maximum": 60, "low": 45},
        gettext_noop("Minutes until the next check"),
    ),
    "binomial": Example("event_count", "at_least", {"n": 20, "risk": 0.3, "events": 9}),
    "poisson": Example("event_count", "exactly", {"n": 10_000, "risk": 0.0003, "model": "poisson"}),
    "beta": Example(
        "area_under_curve", "inside", {"shape": "beta", "alpha": 4, "beta": 18, "low": 0.25}, gettext_noop("True risk")
    ),
    "odds": Example("odds", "odds", {"probability": 0.25, "odds_ratio": 3}),
    "likelihood-ratios": Example(
        "diagnostic_test", "after_positive", {"prevalence": 0.1, "sensitivity": 0.9, "specificity": 0.85}
    ),
    "chance-and-ignorance": Example("uncertain_count", "sd", {"events_seen": 3, "patients_seen": 20, "n": 60}),
}
