"""Words for answers that are one typed number, and a dot for each person or, for many, a histogram."""

from dataclasses import astuple

from analytics.cohort.answers import verdict_at
from analytics.cohort.tallies.estimates import GRADES, MOST_DOTS, EstimateGroup, Estimates
from analytics.figures import theme
from analytics.figures.chart import Chart, Table
from analytics.figures.overview import Spread
from analytics.figures.rows import DotRow, HistogramRow, Row, RowChart
from analytics.figures.sheet import Key, Title
from analytics.formatting import number
from analytics.language import gettext as _
from analytics.writeup.grades import LOW_OR_HIGH
from analytics.writeup.phrases import NOTHING, group_title
from analytics.writeup.tallies.numbers import NumbersWriter
from analytics.writeup.tally_writer import COLOURS


class EstimatesWriter(NumbersWriter[Estimates], writes=Estimates):
    grade_words = LOW_OR_HIGH

    def sentences(self) -> list[str]:
        if not self.tally.everyone.quartiles:
            return []
        lower, median, upper = astuple(self.tally.everyone.quartiles)
        values = {"median": self.show(median), "error": self.against_truth(median)}
        if self.tally.total == 1:
            return [_("The estimate given was {median}{error}.").format(**values)]
        sentence = _("The median estimate was {median} (interquartile range {range}){error}.")
        sentences = [sentence.format(range=self.show_range(lower, upper), **values)]
        if error := self.tally.everyone.absolute_error:
            sentences.append(_("The median absolute error was {error}.").format(error=self.show_gap(error)))
        return sentences

    def method(self) -> str:
        if not self.tally.graded:
            return "Numeric estimates were summarised by their median and interquartile range (IQR)."
        if self.tally.truth is None:
            return (
                "Where the reference was a range, numeric estimates were correct if they lay within it, and were "
                "summarised by their median and interquartile range (IQR)."
            )
        return (
            "Numeric estimates were correct if they lay within a set range around the reference value, and were "
            "summarised by their median and interquartile range (IQR)."
        )

    def overview(self, published: tuple[int, ...]) -> Spread | None:
        return self.spread(self.tally.everyone.quartiles, self.tally.accepted or ())

    def typical(self) -> str:
        return self.median_in_brief(self.tally.everyone.quartiles)

    def chart(self, subject: str) -> Chart:
        keys = [Key(_("Median and quartiles"), theme.INK, "s")]
        if self.tally.total <= MOST_DOTS:
            caption = _("{subject}: each dot is one person's estimate.").format(subject=subject)
        else:
            caption = _("{subject}: the distribution of estimates, each row drawn to its own height.").format(
                subject=subject
            )
        shaded = None
        if self.tally.accepted and self.tally.accepted[0] < self.tally.accepted[1]:
            shaded = self.place(self.tally.accepted[0]), self.place(self.tally.accepted[1])
            caption += " " + _("The shaded range counts as right.")
        drawn = self.figure_rows(self.tally.everyone, self.tally.each_group)
        return RowChart(
            caption=caption,
            alt=_("Plot of estimates. {finding}").format(finding=self.first_sentence()),
            table=self._table(),
            rows=tuple(self._row(group_title(name, people), group) for name, people, group in drawn),
            shaded=shaded,
            **self.axis_and_legend(keys),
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
        if self.tally.truth is not None:
            header += [_("Median error"), _("Median absolute error")]
        rows = []
        for name, people, group in self.table_rows(self.tally.everyone, self.tally.each_group):
            errors = (self.tally.median_error(group), group.absolute_error)
            cells = [NOTHING if error is None else self.show_gap(error) for error in errors]
            rows.append((name, number(people), self.median_cell(group.quartiles), *cells)[: len(header)])
        return Table(tuple(header), tuple(rows))
