"""Answers that are a low value, a best guess and a high value, drawn as a line for each person."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from analytics.cohort.grouping import Codes
from analytics.cohort.spreads.base import COLOURS, Answers, verdict_at
from analytics.cohort.spreads.numbers import NumberSpread, Quartiles, quartiles_json
from analytics.figures.chart import Chart, Table
from analytics.figures.rows import RangesRow, RowChart
from analytics.figures.ruler import Ruler
from analytics.formatting import number
from analytics.grading import Verdict
from analytics.language import gettext as _
from analytics.writeup.phrases import NOTHING, group_title

# The lines of the whole figure are shared among its groups, within these limits for each.
MOST_LINES = 100
LINES_PER_GROUP = (9, 30)
# A group too large to draw whole is shown by at most so many.
MOST_SAMPLED = 20


@dataclass(frozen=True)
class IntervalGroup:
    """`lines` are in order of best guess: everyone's, or those of people evenly spaced in that order."""

    low: Quartiles | None
    best: Quartiles | None
    high: Quartiles | None
    width: Quartiles | None
    lines: tuple[tuple[float, float, float, Verdict | None], ...]


@dataclass(frozen=True, kw_only=True)
class Intervals(NumberSpread):
    is_range = True

    everyone: IntervalGroup
    each_group: tuple[IntervalGroup, ...]

    @classmethod
    def of(cls, answers: Answers, unit: str, truth: float | None) -> Self:
        truth = truth if answers.marked else None
        values, grades = answers.given.each().reshape(-1, 3), answers.given_verdicts()
        order = np.lexsort((values[:, 2], values[:, 0], values[:, 1]))
        values, grades = values[order], grades[order]
        room = int(np.clip(MOST_LINES // max(sum(map(bool, answers.answered)), 1), *LINES_PER_GROUP))
        everyone, *each_group = (
            _group(values[chosen[order]], grades[chosen[order]], room) for chosen in answers.selections()
        )
        return cls(
            groups=tuple(answers.groups.values),
            answered=answers.answered,
            unit=unit,
            truth=truth,
            ruler=Ruler.around(values, unit, including=[] if truth is None else [truth]),
            mistake=next(iter(answers.mistakes), None),
            everyone=everyone,
            each_group=tuple(each_group),
        )

    def as_json(self) -> dict[str, Any]:
        def parts(group: IntervalGroup) -> dict[str, Any]:
            return {part: quartiles_json(getattr(group, part)) for part in ("low", "best", "high", "width")}

        return {
            "unit": self.unit,
            "interval": parts(self.everyone),
            "intervals": self.by_group(tuple(map(parts, self.each_group))),
        }

    def sentences(self) -> list[str]:
        low, best, high, width = self.everyone.low, self.everyone.best, self.everyone.high, self.everyone.width
        if not (low and best and high and width):
            return []
        values = {"best": self.show(best.median), "error": self.against_truth(best.median)}
        if self.total == 1:
            sentence = _("The best guess was {best} (90% interval {range}){error}.")
            return [sentence.format(range=self.show_range(low.median, high.median), **values)]
        sentence = _("The median best guess was {best} (interquartile range {range}){error}.")
        return [
            sentence.format(range=self.show_range(best.lower, best.upper), **values),
            _("The median width of the intervals was {width}.").format(width=self.show_gap(width.median)),
        ]

    def method(self) -> str:
        if self.truth is None:
            return _("Beliefs were stated as 5th, 50th and 95th percentiles.")
        return _(
            "A belief stated as 5th, 50th and 95th percentiles was correct if that 90% interval held the true value."
        )

    def chart(self, subject: str) -> Chart:
        drawn = self.drawn(self.everyone, self.each_group)
        drawn = drawn[1:] or drawn
        caption = _("{subject}: each line is one person's 90% interval, with a dot at their best guess.")
        caption = caption.format(subject=subject)
        if any(len(group.lines) < people for _name, people, group in drawn):
            caption += " " + _(
                "A large group is shown by {lines} people, evenly spaced in order of best guess."
            ).format(lines=max(len(group.lines) for _name, people, group in drawn if len(group.lines) < people))
        return RowChart(
            caption=caption,
            alt=_("Plot of intervals. {finding}").format(finding=self.first_sentence()),
            table=self._table(),
            rows=tuple(
                RangesRow(
                    group_title(name, people),
                    tuple(
                        (self.place(low), self.place(best), self.place(high), COLOURS[grade])
                        for low, best, high, grade in group.lines
                    ),
                )
                for name, people, group in drawn
            ),
            **self.frame([]),
        )

    def _table(self) -> Table:
        return Table(
            (
                _("Group"),
                _("Answered"),
                _("Median low"),
                _("Median best guess (interquartile range)"),
                _("Median high"),
            ),
            tuple(
                (name, number(people), self._median(group.low), self.median_cell(group.best), self._median(group.high))
                for name, people, group in self.shown(self.everyone, self.each_group)
            ),
        )

    def _median(self, quartiles: Quartiles | None) -> str:
        return self.show(quartiles.median) if quartiles else NOTHING


def _group(values: NDArray[np.float64], grades: Codes, room: int) -> IntervalGroup:
    low, best, high = values.T
    lines = len(values) if len(values) <= room else min(room, MOST_SAMPLED)
    # The middle person of each of so many equal slices.
    chosen = ((np.arange(lines) + 0.5) * len(values) / max(lines, 1)).astype(int).tolist()
    return IntervalGroup(
        Quartiles.of(low),
        Quartiles.of(best),
        Quartiles.of(high),
        Quartiles.of(high - low),
        tuple((float(low[row]), float(best[row]), float(high[row]), verdict_at(grades[row])) for row in chosen),
    )
