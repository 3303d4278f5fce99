"""Answers chosen from a list: one option, or several."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from analytics.cohort.grouping import Counts, count_by_group, totals
from analytics.cohort.spreads.base import COLOURS, MOST_PANELS, Answers, Spread
from analytics.figures.bars import BarPanel, BarRow, OptionBars
from analytics.figures.chart import Chart, Table
from analytics.figures.sheet import Key
from analytics.formatting import number, share, shortened
from analytics.grading import Verdict
from analytics.language import gettext as _
from analytics.language import ngettext
from analytics.writeup.phrases import (
    count_share,
    group_title,
    listed,
    out_of,
    quoted,
    verdict_names,
)

MOST_BARS = 160
MOST_TIES_NAMED = 3


@dataclass(frozen=True, kw_only=True)
class OptionCounts(Spread):
    """`counts` has a row for each group and a column for each option. `verdicts` has each option's grade, or None."""

    labels: tuple[str, ...]
    verdicts: tuple[Verdict | None, ...]
    counts: Counts
    truth: str  # the true value as shown, where it is a number

    @classmethod
    def of(
        cls,
        answers: Answers,
        labels: Sequence[str],
        verdicts: Sequence[Verdict | None],
        chosen: Sequence[Sequence[int]],
        truth: str,
    ) -> Self:
        """`chosen` gives, for each distinct answer, the places of the options in it."""
        ticks = np.zeros((len(chosen), len(labels)), np.int64)
        for row, places in enumerate(chosen):
            ticks[row, places] = 1
        people = np.array(count_by_group(answers.groups, answers.given.codes, len(chosen)), np.int64)
        return cls(
            groups=tuple(answers.groups.values),
            answered=answers.answered,
            labels=tuple(labels),
            truth=truth if answers.marked else "",
            verdicts=tuple(verdict if answers.marked else None for verdict in verdicts),
            counts=tuple(map(tuple, (people @ ticks).tolist())),
        )

    @property
    def overall(self) -> tuple[int, ...]:
        return totals(self.counts)

    @property
    def right(self) -> list[int]:
        return [place for place, verdict in enumerate(self.verdicts) if verdict is Verdict.CORRECT]

    def as_json(self) -> dict[str, Any]:
        right = [place + 1 for place in self.right]
        return {
            "options": list(self.labels),
            "correct_option": right[0] if len(right) == 1 else None,
            "correct_options": right,
            "counts": {group: list(row) for group, row in self.by_group(self.counts).items()},
        }

    def sentences(self) -> list[str]:
        if self.total == 1:
            return [
                _("The answer given was {answer}.").format(answer=listed(self._named(self._commonest(self.overall))))
            ]
        sentences = [self._describe_commonest()]
        wrong = [0 if place in self.right else count for place, count in enumerate(self.overall)]
        if self.right and 0 < max(wrong) < max(self.overall) and len(places := self._commonest(wrong)) == 1:
            sentence = _("The commonest wrong choice was {answer} ({count}).")
            sentences.append(sentence.format(answer=self._named(places)[0], count=self._of_all(max(wrong))))
        return sentences

    def _describe_commonest(self) -> str:
        places = self._commonest(self.overall)
        if len(places) > MOST_TIES_NAMED:
            return _("No option stood out: {options} were tied as the commonest.").format(options=number(len(places)))
        return ngettext(
            "The commonest choice was {answers} ({count}).",
            "The commonest choices were {answers} (each {count}).",
            len(places),
        ).format(answers=listed(self._named(places)), count=self._of_all(max(self.overall)))

    @staticmethod
    def _commonest(counts: Sequence[int]) -> list[int]:
        return [place for place, count in enumerate(counts) if count == max(counts)]

    def _named(self, places: Sequence[int]) -> list[str]:
        return [quoted(shortened(self.labels[place])) for place in places]

    def _of_all(self, count: int) -> str:
        return f"{out_of(count, self.total)}; {share(count, self.total)}"

    def method(self) -> str:
        return _("A single choice was correct if it matched the key.") if self.right else ""

    def median_places(self) -> tuple[int, int]:
        """The options of the two middle people, who are one person when the number is odd."""
        lower, upper = np.searchsorted(np.cumsum(self.overall), [(self.total + 1) // 2, self.total // 2 + 1])
        return int(lower), int(upper)

    def chart(self, subject: str) -> Chart:
        drawn = self.drawn(self.overall, self.counts, min(MOST_PANELS, MOST_BARS // len(self.labels)))
        names = verdict_names()
        if self.truth:
            names[Verdict.CORRECT] = _("Right (truth {truth})").format(truth=self.truth)
        return OptionBars(
            caption=self.caption().format(subject=subject) + (" " + self.truth_note() if self.right else ""),
            alt=self.alt(),
            table=self.table(),
            keys=tuple(Key(name, COLOURS[verdict]) for verdict, name in names.items() if verdict in self.verdicts),
            rows=tuple(
                BarRow(label, COLOURS[verdict], verdict is Verdict.CORRECT)
                for label, verdict in zip(self.labels, self.verdicts, strict=True)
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

    def caption(self) -> str:
        return _("{subject}: how many people chose each option. Bars show shares of those who answered.")

    def truth_note(self) -> str:
        return ngettext("The shaded row is right.", "The shaded rows are right.", len(self.right))

    def alt(self) -> str:
        return _("Bar chart. {finding}").format(finding=self.first_sentence())

    def table(self) -> Table:
        shown = self.shown(self.overall, self.counts)
        return Table(
            (_("Answer"), *(f"{name} (n = {number(people)})" for name, people, _counts in shown)),
            tuple(
                (
                    _("{option} (right)").format(option=label) if place in self.right else label,
                    *(count_share(counts[place], people) for _name, people, counts in shown),
                )
                for place, label in enumerate(self.labels)
            ),
        )


@dataclass(frozen=True, kw_only=True)
class TickCounts(OptionCounts):
    """Each person may tick several options, so a row of `counts` can add up to more than its people."""

    def sentences(self) -> list[str]:
        sentences = super().sentences()
        missed = [self.total - count if place in self.right else 0 for place, count in enumerate(self.overall)]
        if self.total > 1 and max(missed) and len(places := self._commonest(missed)) == 1:
            sentence = _("The right option most often missed was {answer} ({count}).")
            sentences.append(sentence.format(answer=self._named(places)[0], count=self._of_all(max(missed))))
        return sentences

    def method(self) -> str:
        if not self.right:
            return ""
        return _("Where several options could be ticked, only the complete set of right options counted as correct.")

    def caption(self) -> str:
        return _("{subject}: how many people ticked each option. Each person could tick several.")
