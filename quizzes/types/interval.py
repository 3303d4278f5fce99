"""Give the 5th, 50th and 95th percentiles of a belief, which is right if it holds the truth."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import combinations_with_replacement, permutations
from math import prod
from operator import itemgetter
from random import Random
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from analytics.cohort.guessing import stretches
from analytics.figures.belief import belief_chart
from analytics.figures.chart import Chart
from analytics.formatting import rounded
from analytics.grading import Verdict, verdict_on_range
from analytics.probability.bands import Band
from analytics.probability.numbers import write_number
from quizzes.types.bank import InBank
from quizzes.types.base import Answer, Belief, CellOf, Column, FormData
from quizzes.types.cells.numbers import IntervalImporter
from quizzes.types.numeric import NumericQuestion, UnitSettings, read_cell_quantity, read_quantity
from quizzes.types.outcome import Outcome

if TYPE_CHECKING:
    from analytics.cohort.answers import Answers
    from analytics.cohort.tallies.base import Tally

PARTS = {
    "low": gettext_lazy("Low: only a 1 in 20 chance that it is less"),
    "best": gettext_lazy("Best guess: as likely to be too high as too low"),
    "high": gettext_lazy("High: only a 1 in 20 chance that it is more"),
}
PERCENTILES = (5, 50, 95)
# A wrong route explains an interval if the best guess is within this share of its value.
NEAR_WRONG_ROUTE = 0.1


class IntervalQuestion(NumericQuestion):
    title = gettext_lazy("Interval: low, best and high")
    template = "questions/interval.html"
    Settings = UnitSettings
    importer_class = IntervalImporter
    example = {"settings": {"key": 13, "unit": "%"}}

    @property
    def field_names(self) -> list[str]:
        return [f"{self.question.field_name}-{part}" for part in PARTS]

    def widget(self, data: FormData) -> dict[str, Any]:
        labelled = zip(self.field_names, PARTS.values(), strict=True)
        return {"parts": [(name, label, data.get(name, "")) for name, label in labelled]}

    def read_form(self, data: FormData) -> Answer | None:
        typed = [data.get(name, "").strip() for name in self.field_names]
        return self._read(typed, read_quantity) if any(typed) else None

    def read_cell(self, text: str) -> Answer:
        return self._read([part.strip() for part in text.split(";", len(PARTS))], read_cell_quantity)

    def _read(self, typed: list[str], read: Callable[[str, str], float]) -> list[float]:
        if len(typed) != len(PARTS) or not all(typed):
            raise ValueError(_("Give all three numbers: low, best guess and high."))
        low, best, high = (read(part, self.unit) for part in typed)
        if not low <= best <= high or low == high:
            raise ValueError(_("Low must be below high, with your best guess between them."))
        return [low, best, high]

    def describe(self, answer: Answer) -> str:
        low, best, high = answer
        shown = {"best": self.show(best), "low": self.show_beside(low), "high": self.show_beside(high)}
        return _("%(best)s (from %(low)s to %(high)s)") % shown

    def sample(self, random: Random) -> Answer:
        return sorted(float(value) for value in random.sample(range(1, 100), len(PARTS)))

    def telling_answers(self, random: Random) -> list[Answer]:
        answers = []
        for best in self.telling_values(random):
            reach = random.uniform(0.15, 0.6) * (abs(best) or 1)
            low, high = (rounded(end, 2) for end in (best - reach, best + reach))
            answers.append([max(low, 0.0), best, min(high, 100.0)] if self.unit == "%" else [low, best, high])
        return answers

    def form_data(self, answer: Answer) -> dict[str, list[str]]:
        return {name: [write_number(value)] for name, value in zip(self.field_names, answer, strict=True)}

    @property
    def key_text(self) -> str:
        return self.truth_text

    def grade(self, answer: Answer) -> Verdict | None:
        truth = self.key_value
        return None if truth is None else verdict_on_range(answer[0], answer[2], truth, truth)

    def agrees_with(self, answer: Answer, value: float) -> bool:
        return abs(answer[1] - value) <= NEAR_WRONG_ROUTE * abs(value)

    def guesses(self, cuts: Sequence[float] = ()) -> Sequence[tuple[Answer, float]]:
        """Three percentages drawn evenly from 0 to 100, and put in order."""
        if self.unit != "%":
            return []
        reach = (1 - NEAR_WRONG_ROUTE, 1 + NEAR_WRONG_ROUTE)
        near_routes = [value * side for _route, value in self._routes_as_seen for side in reach]
        parts = stretches([*cuts, self.key_value or 0, *near_routes], 0, 100)
        return [
            ([middle for middle, _share in drawn], len(set(permutations(drawn))) * prod(share for _at, share in drawn))
            for drawn in combinations_with_replacement(parts, len(PARTS))
        ]

    def answer_chart(self, answer: Answer) -> Chart:
        low, best, high = answer
        return belief_chart(low, best, high, self.unit, self.key_value, self.truth_text)

    def outcomes(self) -> list[Outcome]:
        typed = Outcome("best guess", lambda answer: self.span(answer).low, is_number=True, unit=self.unit)
        return [*super().outcomes(), typed]

    def span(self, answer: Answer) -> Band:
        return Band(answer[1], answer[1])

    @property
    def key_span(self) -> Band | None:
        return None if self.key_value is None else Band(self.key_value, self.key_value)

    def summarise(self, answers: Answers) -> Tally:
        from analytics.cohort.tallies.intervals import Intervals

        return Intervals.of(answers, self.unit, self.key_value, self.truth_text)

    @property
    def belief(self) -> Belief:
        return Belief(self.unit, self.key_value, self.truth_text)

    def in_bank(self) -> InBank:
        self.check_bank_can_mark()
        return super().in_bank()

    def long_columns(self) -> dict[str, CellOf]:
        return super().long_columns() | {part: itemgetter(index) for index, part in enumerate(PARTS)}

    def columns(self) -> list[Column]:
        return [
            Column("", "Low; best; high", lambda answer: "; ".join(map(write_number, answer))),
            *(
                Column(f"_{part}", f"{percentile}th percentile", itemgetter(index), numeric=True)
                for index, (part, percentile) in enumerate(zip(PARTS, PERCENTILES, strict=True))
            ),
        ]
