"""Answers that are one typed number, drawn as a dot for each person or, for many, as a histogram."""

from dataclasses import astuple, dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from analytics.cohort.grouping import Codes, Counts
from analytics.cohort.spreads.base import COLOURS, VERDICTS, Answers, verdict_at
from analytics.cohort.spreads.numbers import NumberSpread, Quartiles, quartiles_json
from analytics.figures import theme
from analytics.figures.chart import Chart, Table
from analytics.figures.rows import DotRow, HistogramRow, Row, RowChart
from analytics.figures.ruler import Ruler
from analytics.figures.sheet import Key, Title
from analytics.formatting import number
from analytics.grading import Verdict, settle
from analytics.language import gettext as _
from analytics.writeup.phrases import NOTHING, group_title

MOST_DOTS = 80
BINS_PER_TICK = 10
GRADES = len(VERDICTS) + 1


@dataclass(frozen=True)
class EstimateGroup:
    """Either `dots`, each a value and its grade, or `bins` along the ruler, each with a count for every grade."""

    quartiles: Quartiles | None
    absolute_error: float | None
    dots: tuple[tuple[float, Verdict | None], ...]
    bins: Counts


@dataclass(frozen=True, kw_only=True)
class Estimates(NumberSpread):
    accepted: tuple[float, float] | None
    everyone: EstimateGroup
    each_group: tuple[EstimateGroup, ...]

    @classmethod
    def of(cls, answers: Answers, unit: str, truth: float | None, accepted: tuple[float, float] | None) -> Self:
        truth, accepted = (truth, accepted) if answers.marked else (None, None)
        values, grades = answers.given.each(), answers.given_verdicts()
        marked = [] if truth is None else [truth, *filter(None, accepted or ())]
        ruler = Ruler.around(values, unit, including=marked)
        everyone, *each_group = (
            _group(values[chosen], grades[chosen], truth, None if len(values) <= MOST_DOTS else ruler)
            for chosen in answers.selections()
        )
        return cls(
            groups=tuple(answers.groups.values),
            answered=answers.answered,
            unit=unit,
            truth=truth,
            ruler=ruler,
            mistake=next(iter(answers.mistakes), None),
            accepted=accepted,
            everyone=everyone,
            each_group=tuple(each_group),
        )

    def as_json(self) -> dict[str, Any]:
        return {
            "unit": self.unit,
            "accepted": self.accepted and list(self.accepted),
            "estimate": quartiles_json(self.everyone.quartiles),
            "estimates": self.by_group(tuple(quartiles_json(group.quartiles) for group in self.each_group)),
            "median_error": self._median_error(self.everyone),
            "median_absolute_error": self.everyone.absolute_error,
        }

    def _median_error(self, group: EstimateGroup) -> float | None:
        return settle(group.quartiles.median - self.truth) if group.quartiles and self.truth is not None else None

    def sentences(self) -> list[str]:
        if not self.everyone.quartiles:
            return []
        lower, median, upper = astuple(self.everyone.quartiles)
        values = {"median": self.show(median), "error": self.against_truth(median)}
        if self.total == 1:
            return [_("The estimate given was {median}{error}.").format(**values)]
        sentence = _("The median estimate was {median} (interquartile range {range}){error}.")
        sentences = [sentence.format(range=self.show_range(lower, upper), **values)]
        if error := self.everyone.absolute_error:
            sentences.append(_("The median absolute error was {error}.").format(error=self.show_gap(error)))
        return sentences

    def method(self) -> str:
        if self.truth is None:
            return _("Numeric estimates were summarised by their median and interquartile range.")
        return _(
            "Numeric estimates were correct if they lay within a set range around the true value, and were summarised "
            "by their median and interquartile range."
        )

    def chart(self, subject: str) -> Chart:
        keys = [Key(_("Median and quartiles"), theme.INK, "s")]
        if self.total <= MOST_DOTS:
            caption = _("{subject}: each dot is one person's estimate.").format(subject=subject)
        else:
            caption = _("{subject}: the distribution of estimates, each row drawn to its own height.").format(
                subject=subject
            )
        shaded = None
        if self.accepted and self.accepted[0] < self.accepted[1]:
            shaded = self.place(self.accepted[0]), self.place(self.accepted[1])
            caption += " " + _("The shaded range counts as right.")
        drawn = self.drawn(self.everyone, self.each_group)
        return RowChart(
            caption=caption,
            alt=_("Plot of estimates. {finding}").format(finding=self.first_sentence()),
            table=self._table(),
            rows=tuple(self._row(group_title(name, people), group) for name, people, group in drawn),
            shaded=shaded,
            **self.frame(keys),
        )

    def _row(self, title: Title, group: EstimateGroup) -> Row:
        quartiles = tuple(map(self.place, astuple(group.quartiles))) if group.quartiles else ()
        if group.bins:
            return HistogramRow(
                title, quartiles, group.bins, tuple(COLOURS[verdict_at(code)] for code in range(GRADES))
            )
        return DotRow(title, quartiles, tuple((self.place(value), COLOURS[grade]) for value, grade in group.dots))

    def _table(self) -> Table:
        header = [_("Group"), _("Answered"), _("Median (interquartile range)")]
        if self.truth is not None:
            header += [_("Median error"), _("Median absolute error")]
        rows = []
        for name, people, group in self.shown(self.everyone, self.each_group):
            errors = (self._median_error(group), group.absolute_error)
            cells = [NOTHING if error is None else self.show_gap(error) for error in errors]
            rows.append((name, number(people), self.median_cell(group.quartiles), *cells)[: len(header)])
        return Table(tuple(header), tuple(rows))


def _group(values: NDArray[np.float64], grades: Codes, truth: float | None, binned: Ruler | None) -> EstimateGroup:
    error = settle(float(np.median(abs(values - truth)))) if truth is not None and len(values) else None
    if binned is None:
        dots = sorted(zip(values.tolist(), grades.tolist(), strict=True))
        return EstimateGroup(Quartiles.of(values), error, tuple((value, verdict_at(code)) for value, code in dots), ())
    size = BINS_PER_TICK * (len(binned.marks) - 1)
    bins = np.minimum((binned.place(values) * size + 1e-9).astype(int), size - 1)
    counts = np.bincount(bins * GRADES + grades, minlength=size * GRADES).reshape(size, GRADES)
    return EstimateGroup(Quartiles.of(values), error, (), tuple(map(tuple, counts.tolist())))
