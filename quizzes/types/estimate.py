"""Type one number, which is right if it is near enough."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any, Literal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from analytics import parameters
from analytics.cohort.guessing import percent_stretches
from analytics.formatting import DIGITS, MOST_DIGITS, rounded_inwards
from analytics.grading import Verdict, accepted_range, verdict_on_range
from analytics.probability.bands import Band
from analytics.probability.numbers import is_ratio, read_number, write_number
from quizzes.errors import Refused
from quizzes.types.bank import BankForm, InBank
from quizzes.types.base import Answer, Column, FormData
from quizzes.types.numeric import NumericQuestion, UnitSettings, read_cell_quantity, read_quantity

if TYPE_CHECKING:
    from analytics.cohort.answers import Answers
    from analytics.cohort.tallies.base import Tally

WIDEST_LOG_ODDS = 5


class EstimateSettings(UnitSettings):
    tolerance_type: Literal["absolute", "relative", "log_odds"] = parameters.choice(
        "Near enough is measured",
        {"absolute": "in the answer's own unit", "relative": "in percent of the truth", "log_odds": "in log odds"},
        "Log odds suit probabilities near 0% or 100%: 0.4 allows odds about 1.5 times too high or too low.",
        default="relative",
    )
    tolerance: float = parameters.number("Tolerance", "How far either side of the truth is right.", default=10, ge=0)

    @classmethod
    def without_signs(cls, typed: Mapping[str, Any]) -> Mapping[str, Any]:
        """`±10%` is 10, unless the percent sign could mean another measure than the one chosen."""
        typed = super().without_signs(typed)
        tolerance, measure = typed.get("tolerance"), typed.get("tolerance_type") or "relative"
        if not isinstance(tolerance, str):
            return typed
        tolerance = tolerance.removeprefix("±").removeprefix("+/-")
        if measure == "relative":
            tolerance = tolerance.removesuffix("%")
        in_percent = measure == "relative" or (measure == "absolute" and typed.get("unit") == "%")
        if in_percent and is_ratio(tolerance) and any(map(str.isalpha, tolerance)):  # 1 in 100 is 1%; 1/2 is a half
            with suppress(ValueError):  # the field reports it
                tolerance = write_number(float(read_number(tolerance, percent=True)))
        return {**typed, "tolerance": tolerance}


class EstimateQuestion(NumericQuestion):
    title = gettext_lazy("Numeric estimate")
    template = "questions/estimate.html"
    Settings = EstimateSettings
    asked_as = "typed"
    example = {"settings": {"key": 13, "unit": "%", "tolerance_type": "absolute", "tolerance": 3}}

    def check(self) -> None:
        super().check()
        if self.settings.tolerance_type != "log_odds":
            return
        if self.unit != "%":
            raise Refused(_("A tolerance in log odds needs an answer that is a percentage."), "settings")
        if self.settings.tolerance > WIDEST_LOG_ODDS:
            raise Refused(_("That tolerance in log odds would accept almost anything. Try 0.4."), "settings")

    def cautions(self) -> list[str]:
        truth = self.question.truth
        return super().cautions() + [
            _("Another model gives an answer that would be marked wrong. %(model)s: %(value)s.")
            % {"model": other.label, "value": self.show_alternative(other.value)}
            for other in (truth.alternatives if truth else ())
            if self.grade(self.as_seen(other.value)) is not Verdict.CORRECT
        ]

    def read_form(self, data: FormData) -> Answer | None:
        typed = data.get(self.question.field_name, "").strip()
        return read_quantity(typed, self.unit) if typed else None

    def read_cell(self, text: str) -> Answer:
        return read_cell_quantity(text, self.unit)

    def describe(self, answer: Answer) -> str:
        return self.show(answer)

    def sample(self, random: Random) -> Answer:
        return round(random.uniform(0, 100 if self.unit == "%" else 2 * (self.key_value or 50)), 1)

    def telling_answers(self, random: Random) -> list[Answer]:
        return self.telling_values(random)

    def _near(self, value: float) -> tuple[float, float]:
        low, high = accepted_range(value, self.settings.tolerance, self.settings.tolerance_type)
        return (max(low, 0.0), min(high, 100.0)) if self.unit == "%" else (low, high)

    @cached_property
    def accepted(self) -> tuple[float, float] | None:
        return None if self.key_value is None else self._near(self.key_value)

    def standing(self, value: float) -> Hashable:
        return self.grade(value)

    @property
    def key_text(self) -> str:
        if not self.accepted or self.accepted[0] == self.accepted[1]:
            return self.truth_text
        low, high = rounded_inwards(*self.accepted, self.question.truth.digits if self.question.truth else DIGITS)
        return _("%(truth)s (%(low)s to %(high)s counts as right)") % {
            "truth": self.truth_text,
            "low": self.show_beside(low, MOST_DIGITS),
            "high": self.show(high, MOST_DIGITS),
        }

    def grade(self, answer: Answer) -> Verdict | None:
        return verdict_on_range(answer, answer, *self.accepted) if self.accepted else None

    def agrees_with(self, answer: Answer, value: float) -> bool:
        if self.unit == "%" and not 0 <= value <= 100:
            return False
        low, high = self._near(value)
        return low <= answer <= high

    def guesses(self, cuts: Sequence[float] = ()) -> Sequence[tuple[Answer, float]]:
        """Any percentage is as likely as another. With no tolerance, luck depends on how many digits people type."""
        if self.unit != "%" or (self.accepted and self.accepted[0] == self.accepted[1]):
            return []
        near_routes = [
            edge for _route, value in self._routes_as_seen if 0 <= value <= 100 for edge in self._near(value)
        ]
        return percent_stretches([*cuts, *(self.accepted or ()), *near_routes])

    def span(self, answer: Answer) -> Band:
        return Band(answer, answer)

    @property
    def key_span(self) -> Band | None:
        return None if self.key_value is None else self.span(self.key_value)

    def summarise(self, answers: Answers) -> Tally:
        from analytics.cohort.tallies.estimates import Estimates

        return Estimates.of(answers, self.unit, self.key_value, self.truth_text, self.accepted)

    def in_bank(self) -> InBank:
        self.check_bank_can_mark()
        return InBank(BankForm.NUMBER)

    def columns(self) -> list[Column]:
        return [Column("", f"Estimate ({self.unit})" if self.unit else "Estimate", float, numeric=True)]
