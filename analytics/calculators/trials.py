"""What the calculators about patients and events have in common."""

from typing import Self

from pydantic import model_validator

from analytics.calculators.base import WrongRoute
from analytics.formatting import number
from analytics.language import gettext as _
from analytics.parameters import ParameterError, Parameters, count

MOST_PATIENTS = 10_000_000


def check_events(events: int, n: int, name: str) -> None:
    if events > n:
        raise ParameterError(f"There cannot be more events ({number(events)}) than patients ({number(n)}).", name)


def prior_in_words(alpha: float, beta: float) -> str:
    """State a beta prior in a sentence for a question's wording, since its answer depends on the prior."""
    if alpha == beta == 1:
        return _("Beforehand, you thought every risk equally likely.")
    sentence = _("Beforehand, your belief about the risk was a beta curve with shapes {alpha} and {beta}.")
    return sentence.format(alpha=number(alpha, 6), beta=number(beta, 6))


def toss_up() -> WrongRoute:
    return WrongRoute(
        _("Calling it a toss-up"),
        _("you treat the comparison as a toss-up"),
        0.5,
        _("Even data that fall short of statistical significance move the probability away from 50%."),
    )


class Arms(Parameters):
    events_a: int = count("Events in arm A", "Patients who had the outcome.", le=MOST_PATIENTS)
    n_a: int = count("Patients in arm A", "Usually the new treatment.", ge=1, le=MOST_PATIENTS)
    events_b: int = count("Events in arm B", le=MOST_PATIENTS)
    n_b: int = count("Patients in arm B", "Usually the control.", ge=1, le=MOST_PATIENTS)

    @model_validator(mode="after")
    def _events_fit(self) -> Self:
        check_events(self.events_a, self.n_a, "events_a")
        check_events(self.events_b, self.n_b, "events_b")
        return self
