"""Words and bars for answers chosen from a list: one option, or several."""

from collections.abc import Sequence
from typing import TypeVar

from analytics.cohort.tallies.options import OptionCounts, TickCounts
from analytics.figures.bars import BarPanel, BarRow, OptionBars
from analytics.figures.chart import Chart, Table
from analytics.figures.overview import Column, Columns
from analytics.figures.sheet import Key
from analytics.formatting import number, share, shortened
from analytics.grading import Verdict
from analytics.language import gettext as _
from analytics.language import ngettext
from analytics.writeup.document import Block, Paragraph
from analytics.writeup.phrases import count_share, group_title, listed, out_of, quoted, verdict_names
from analytics.writeup.tallies.texts import TextsWriter
from analytics.writeup.tally_writer import COLOURS, MOST_PANELS, TallyWriter

SomeCounts = TypeVar("SomeCounts", bound=OptionCounts)

MOST_BARS = 160
MOST_TIES_NAMED = 3


class OptionsWriter(TallyWriter[SomeCounts], writes=OptionCounts):
    def sentences(self) -> list[str]:
        if self.tally.total == 1:
            return [
                _("The answer given was {answer}.").format(
                    answer=listed(self._named(self._commonest(self.tally.overall)))
                )
            ]
        sentences = [self._describe_commonest()]
        wrong = [0 if place in self.tally.right else count for place, count in enumerate(self.tally.overall)]
        if self.tally.right and 0 < max(wrong) < max(self.tally.overall) and len(places := self._commonest(wrong)) == 1:
            sentence = _("The commonest wrong choice was {answer} ({count}).")
            sentences.append(sentence.format(answer=self._named(places)[0], count=self._of_all(max(wrong))))
        return sentences

    def _describe_commonest(self) -> str:
        places = self._commonest(self.tally.overall)
        if len(places) > MOST_TIES_NAMED:
            return _("No option stood out: {options} were tied as the commonest.").format(options=number(len(places)))
        return ngettext(
            "The commonest choice was {answers} ({count}).",
            "The commonest choices were {answers} (each {count}).",
            len(places),
        ).format(answers=listed(self._named(places)), count=self._of_all(max(self.tally.overall)))

    @staticmethod
    def _commonest(counts: Sequence[int]) -> list[int]:
        return [place for place, count in enumerate(counts) if count == max(counts)]

    def _named(self, places: Sequence[int]) -> list[str]:
        return [quoted(shortened(self.tally.labels[place])) for place in places]

    def _of_all(self, count: int) -> str:
        return f"{out_of(count, self.tally.total)}; {share(count, self.tally.total)}"

    def method(self) -> str:
        return "A single choice was correct if it matched the key." if self.tally.right else ""

    def blocks(self) -> list[Block]:
        """List what people wrote beside an option."""
        if not (written := self.tally.written) or not (chose := self.tally.overall[written.place]):
            return []
        (option,) = self._named([written.place])
        if not written.texts.total:
            return [Paragraph(f"Nobody wrote beside {option}, or too few did for their words to be shown.", note=True)]
        lead = f"Of the {number(chose)} who chose {option}, {number(written.texts.total)} wrote:"
        return [Paragraph(lead), *TextsWriter(written.texts).blocks()]

    def chart(self, subject: str) -> Chart:
        drawn = self.figure_rows(
            self.tally.overall, self.tally.counts, min(MOST_PANELS, MOST_BARS // len(self.tally.labels))
        )
        names = verdict_names()
        if self.tally.truth:
            names[Verdict.CORRECT] = _("Right (truth {truth})").format(truth=self.tally.truth)
        return OptionBars(
            caption=self.caption().format(subject=subject) + (" " + self.truth_note() if self.tally.right else ""),
            alt=self.alt(),
            table=self.table(),
            keys=tuple(
                Key(name, COLOURS[verdict]) for verdict, name in names.items() if verdict in self.tally.verdicts
            ),
            rows=tuple(
                BarRow(label, COLOURS[verdict], verdict is Verdict.CORRECT)
                for label, verdict in zip(self.tally.labels, self.tally.verdicts, strict=True)
            ),
            panels=tuple(
                BarPanel(
                    group_title(name, people),
                    tuple(count / (people or 1) for count in counts),
                    tuple(count_share(count, people) if count else "0" for count in counts),
                )
                for name, people, counts in drawn
            ),
        )

    def overview(self, published: tuple[int, ...]) -> Columns:
        tally = self.tally
        others = (
            [count / sum(published) for count in published]
            if published and tally.one_each
            else [None] * len(tally.labels)
        )
        return Columns(
            tuple(
                Column(label, count / tally.total, number(count), COLOURS[verdict], verdict is Verdict.CORRECT, other)
                for label, count, verdict, other in zip(
                    tally.labels, tally.overall, tally.verdicts, others, strict=True
                )
            )
        )

    def beside(self, published: tuple[int, ...]) -> Table:
        def cells(counts: Sequence[int], total: int) -> list[str]:
            return [count_share(count, total) if self.tally.one_each else number(count) for count in counts]

        columns = cells(self.tally.overall, self.tally.total), cells(published, sum(published))
        names = (row[0] for row in self.table().rows)
        return Table(("Answer", "This cohort", "Published"), tuple(zip(names, *columns, strict=True)))

    def typical(self) -> str:
        places = self._commonest(self.tally.overall)
        if len(places) > MOST_TIES_NAMED:
            return f"{number(len(places))} options tied"
        names = listed(quoted(shortened(self.tally.labels[place], 40)) for place in places)
        each = "each " if len(places) > 1 else ""
        return f"{names} ({each}{self._of_all(max(self.tally.overall))})"

    def caption(self) -> str:
        return _("{subject}: how many people chose each option. Bars show shares of those who answered.")

    def truth_note(self) -> str:
        return ngettext("The shaded row is right.", "The shaded rows are right.", len(self.tally.right))

    def alt(self) -> str:
        return _("Bar chart. {finding}").format(finding=self.first_sentence())

    def table(self) -> Table:
        shown = self.table_rows(self.tally.overall, self.tally.counts)
        return Table(
            (_("Answer"), *(f"{name} (n = {number(people)})" for name, people, _counts in shown)),
            tuple(
                (
                    _("{option} (right)").format(option=label) if place in self.tally.right else label,
                    *(count_share(counts[place], people) for _name, people, counts in shown),
                )
                for place, label in enumerate(self.tally.labels)
            ),
        )


class TicksWriter(OptionsWriter[TickCounts], writes=TickCounts):
    def sentences(self) -> list[str]:
        sentences = super().sentences()
        missed = [
            self.tally.total - count if place in self.tally.right else 0
            for place, count in enumerate(self.tally.overall)
        ]
        if self.tally.total > 1 and max(missed) and len(places := self._commonest(missed)) == 1:
            sentence = _("The right option most often missed was {answer} ({count}).")
            sentences.append(sentence.format(answer=self._named(places)[0], count=self._of_all(max(missed))))
        return sentences

    def method(self) -> str:
        if not self.tally.right:
            return ""
        return "Where several options could be ticked, only the complete set of right options counted as correct."

    def caption(self) -> str:
        return _("{subject}: how many people ticked each option. Each person could tick several.")
