"""Put the options in order. An answer is their ids, from first to last, and only the whole of a key is right."""

from __future__ import annotations

import math
import re
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from random import Random
from typing import TYPE_CHECKING, Any, Literal, Self

from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from analytics import parameters
from analytics.cohort.guessing import Guessing
from analytics.cohort.tallies.base import Counts, Tally, totals
from analytics.figures.bars import BarPanel, BarRow, OptionBars
from analytics.figures.chart import Chart, Table
from analytics.formatting import fixed, shortened
from analytics.grading import Verdict
from analytics.writeup.phrases import count_share, group_title, listed, quoted
from analytics.writeup.tally_writer import COLOURS, TallyWriter
from quizzes.errors import Refused
from quizzes.text.blanks import is_missing
from quizzes.text.folding import Words, squash, words
from quizzes.types.base import Answer, CellOf, Column, FeedbackRow, FormData, Option
from quizzes.types.cells.importer import AnswerColumn, Cells, FileColumn, Habit
from quizzes.types.cells.options import FROM_ONE, LABELS, OptionColumn, OptionListImporter, is_code, numbers_coded
from quizzes.types.cells.reading import Reading
from quizzes.types.editing import OptionsField
from quizzes.types.options import OptionListQuestion

if TYPE_CHECKING:
    from analytics.cohort.answers import Answers

# A figure with more bars than this leaves the groups to its table.
MOST_BARS = 60
MOST_NAMED = 3

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_RANK_WORD = "rank|ranking|rang|classement|choice|choix|place|position"
# As in `2`, `Rank 2`, `2nd` or `Second choice`, squashed.
_RANK = re.compile(rf"(?:{_RANK_WORD})?(?:(\d\d?)(?:st|nd|rd|th|ere?|eme|e)?|({'|'.join(_ORDINALS)}))(?:{_RANK_WORD})?")


def _named(options: Sequence[Option]) -> str:
    names = [quoted(shortened(option.label, 40)) for option in options]
    return listed(names) if len(names) <= MOST_NAMED else ", ".join(names[:MOST_NAMED]) + ", …"


def in_order(ranks: Mapping[Option, int | None]) -> list[int]:
    """Sort the options' ids by their ranks. Raises `ValueError`, naming a tie or an option with no rank."""
    free = [str(rank) for rank in range(1, len(ranks) + 1) if rank not in ranks.values()]
    unused = _("Not used yet: %(ranks)s.") % {"ranks": ", ".join(free)}
    for rank in range(1, len(ranks) + 1):
        if len(tied := [option for option in ranks if ranks[option] == rank]) > 1:
            message = _("%(options)s share rank %(rank)d. Give each a rank of its own.")
            raise ValueError(f"{message % {'options': _named(tied), 'rank': rank}} {unused}")
    if unranked := [option for option, rank in ranks.items() if not rank or rank > len(ranks)]:
        raise ValueError(f"{_('Give a rank to %(options)s too.') % {'options': _named(unranked)}} {unused}")
    return [option.id for option in sorted(ranks, key=lambda option: ranks[option] or 0)]


# Importing


def _rank_in(text: str) -> int | None:
    text = re.sub(r"[.,]0+$", "", text.strip())
    found = None if re.search(r"^-|\d\W+\d", text) else _RANK.fullmatch(squash(text))
    return found and (int(found[1]) if found[1] else _ORDINALS.index(found[2]) + 1)


class RankingImporter(OptionListImporter):
    """Reads a list in one cell, a column for each option (parts `1`, `2`, …), or one for each rank (`rank1`, …)."""

    @property
    def offered_answers(self) -> list[str]:
        return []

    @cached_property
    def parts(self) -> dict[str, str]:
        options = self.behaviour.options
        of_option = {str(each.number): _("rank of “%s”") % shortened(each.label, 40) for each in options}
        return of_option | {f"rank{each.number}": _("option ranked %d") % each.number for each in options}

    def parts_lacking(self, found: Collection[str]) -> list[str]:
        return [part for part in self.parts if part not in found and part.isdigit() in map(str.isdigit, found)]

    def match_parts(self, tails: Mapping[FileColumn, Words]) -> dict[FileColumn, str]:
        count = len(self.behaviour.options)
        numbers = {words(option.label): str(option.number) for option in self.behaviour.options}
        by_label = {column: numbers[tail] for column, tail in tails.items() if tail in numbers}
        by_rank = {
            column: f"rank{rank}"
            for column, tail in tails.items()
            if not "".join(tail).isdigit() and 0 < (rank := _rank_in("".join(tail)) or 0) <= count
        }
        for found in (by_label, by_rank, self.claim_parts(list(tails))):
            if len(set(found.values())) == count:
                return found
        coded = {column: tail[0] for column, tail in tails.items() if is_code(tail)}
        places = dict(zip(coded, numbers_coded(list(coded.values()), count), strict=False))
        if places and not self._hold_ranks(places):
            return {column: f"rank{place}" for column, place in places.items()}
        # LimeSurvey's `Q1[2]` is the second rank in a ranking, but the second option in a grid of numbers.
        if places and not any(re.search(r"\[\d+\]", heading) for column in places for heading in column.headings):
            return {column: str(place) for column, place in places.items()}
        return by_label or by_rank

    def claim_parts(self, columns: Sequence[FileColumn]) -> dict[FileColumn, str]:
        """Find one column of ranks for each option, by a heading that ends in its label, as in a REDCap matrix."""
        found = {column: str(option.number) for column in columns if (option := self._option_over(column.headings))}
        is_whole = len(found) == len(set(found.values())) == len(self.behaviour.options)
        return found if is_whole and self._hold_ranks(found) else {}

    def _option_over(self, headings: Sequence[str]) -> Option | None:
        labels = {words(option.label): option for option in self.behaviour.options}
        endings = (heading[start:] for heading in map(words, reversed(headings)) for start in range(len(heading)))
        return next((labels[ending] for ending in endings if ending in labels), None)

    def _hold_ranks(self, columns: Collection[FileColumn]) -> bool:
        ranks = [_rank_in(cell) or 0 for column in columns for cell in column.values]
        return 2 * sum(0 < rank <= len(self.behaviour.options) for rank in ranks) >= len(ranks)

    def join(self, cells: list[str]) -> str:
        labels = [option.label for option in self.behaviour.options]
        given = [cell if cell in labels or not is_missing(cell) else "" for cell in cells]
        return "; ".join(given) if any(given) else ""

    def read_codes(self, codes: Mapping[str, int], cell: str) -> Answer | None:
        ids = self.options_coded(codes, cell)
        return ids if len(ids) == len(self.behaviour.options) == len(set(ids) - {None}) else None

    def column(self, cells: Cells) -> AnswerColumn:
        if cells.parts and cells.parts[0].isdigit():
            return RanksColumn(self.behaviour, cells, by_label=self._option_over(cells.headings) is not None)
        # What the organiser said of single codes holds inside every list that is made of them.
        said, lists = cells.replacements, {cell: re.findall(r"[^;,\s]+", cell) for cell in cells.distinct}
        explained = {
            cell: "; ".join(said[code] for code in codes)
            for cell, codes in lists.items()
            if codes and all(code in said for code in codes)
        }
        return OrderColumn(self, replace(cells, replacements={**explained, **said}))


class OrderColumn(OptionColumn):
    """Reads cells that list the options from first to last."""

    def is_plain(self, candidates: list[str]) -> bool:
        """A graded question lists its options as the key does, which another tool's form is unlikely to have done."""
        return super().is_plain(candidates) and (candidates[0] == LABELS or not self.behaviour.graded)

    def fault(self, cell: str) -> str:
        try:
            self.behaviour.read_cell(cell)
        except ValueError as error:
            return str(error)
        return _("“%s” is not written in the same way as the rest of the column.") % shortened(cell, 80)


class RanksColumn(AnswerColumn):
    """Reads each option's rank. Unless the headings named the options `by_label`, they only numbered them."""

    knows_blanks = True

    def __init__(self, behaviour: Any, cells: Cells, *, by_label: bool) -> None:
        super().__init__(behaviour, cells)
        self.by_label = by_label

    @property
    def ways(self) -> dict[str, str]:
        return {} if self.by_label else {FROM_ONE: _("ranks, in columns numbered as the quiz lists the options")}

    def read(self, way: str, habits: Collection[Habit], blanks: Collection[str]) -> Reading:
        reading = Reading(ways=self.ways, way="" if self.by_label else FROM_ONE)
        if self.ways and self.behaviour.graded and not way:
            doubt = _("The headings only number the options. The quiz lists them in the right order, but did the form?")
            reading.way, reading.doubt = "", doubt
        return reading.read(self.cells.distinct, self._read_cell)

    def _read_cell(self, cell: str) -> Answer | None:
        options, replacements = self.behaviour.options, self.cells.replacements
        if cell in replacements:
            return self.behaviour.read_cell(replacements[cell]) if replacements[cell] else None
        typed = [replacements.get(rank.strip(), rank.strip()) for rank in cell.split(";")]
        if not any(typed):
            return None
        odd = next((rank for rank in typed if rank and not 0 < (_rank_in(rank) or 0) <= len(options)), "")
        if odd or len(typed) != len(options):
            message = _("“%(cell)s” is not a rank from 1 to %(last)d.")
            raise ValueError(message % {"cell": shortened(odd or cell, 80), "last": len(options)})
        return in_order(dict(zip(options, map(_rank_in, typed), strict=True)))


# Reporting


@dataclass(frozen=True, kw_only=True)
class RankSums(Tally):
    """For each group and option, the sum of its ranks and how many put it first. With `graded`, `labels` is the key."""

    labels: tuple[str, ...]
    graded: bool
    rank_sums: Counts
    firsts: Counts

    def as_json(self) -> dict[str, Any]:
        def means(sums: Sequence[int], people: int) -> list[float | None]:
            return [each / people if people else None for each in sums]

        return {
            "options": list(self.labels),
            "correct_order": list(range(1, len(self.labels) + 1)) if self.graded else None,
            "mean_rank": means(totals(self.rank_sums) or [0] * len(self.labels), self.total),
            "mean_rank_by_group": self.by_group(tuple(map(means, self.rank_sums, self.answered))),
            "first_choices": self.by_group(tuple(map(list, self.firsts))),
        }


class RankSumsWriter(TallyWriter[RankSums], writes=RankSums):
    @cached_property
    def order(self) -> list[int]:
        """The options' places, by mean rank. Ties go by label, since the order of `labels` may be a hidden key."""
        sums, labels = totals(self.tally.rank_sums) or [0] * len(self.tally.labels), self.tally.labels
        return sorted(range(len(labels)), key=lambda place: (sums[place], labels[place]))

    def sentences(self) -> list[str]:
        sums, firsts, people = totals(self.tally.rank_sums), totals(self.tally.firsts), self.tally.total
        if min(sums) == max(sums):
            return [_("All the options had the same mean rank.")]
        top, most_first = self._names_with(sums, min(sums)), self._names_with(firsts, max(firsts))
        return [
            _("Ranked highest on average: %(options)s (mean rank %(mean)s of %(last)d).")
            % {"options": top, "mean": fixed(min(sums) / people, 1), "last": len(sums)},
            _("Most often put first: %(options)s, by %(people)s.")
            % {"options": most_first, "people": count_share(max(firsts), people)},
        ]

    def typical(self) -> str:
        sums = totals(self.tally.rank_sums)
        return f"{self._names_with(sums, min(sums))} ranked highest" if min(sums) < max(sums) else "all ranked alike"

    def _names_with(self, values: Sequence[int], value: int) -> str:
        return listed(quoted(shortened(self.tally.labels[place])) for place in self.order if values[place] == value)

    def method(self) -> str:
        summary = _("Rankings were summarised by each option's mean rank, with 1 for first, and its first choices.")
        return f"{summary} {_('Only the complete right order counted as correct.')}" if self.tally.graded else summary

    def chart(self, subject: str) -> Chart:
        tally, count = self.tally, len(self.tally.labels)
        numbers = (
            (totals(tally.rank_sums), totals(tally.firsts)),
            tuple(zip(tally.rank_sums, tally.firsts, strict=True)),
        )
        caption = _("%s: each option's mean rank, where 1 is first. A longer bar is nearer the top.") % subject
        return OptionBars(
            caption=caption + (" " + _("The numbers before the options give the right order.") if tally.graded else ""),
            alt=f"{_('Bar chart.')} {self.first_sentence()}",
            table=self._table(self.table_rows(*numbers)),
            rows=tuple(BarRow(self._label(place), COLOURS[None], False) for place in self.order),
            panels=tuple(
                BarPanel(
                    group_title(name, people),
                    tuple((count + 1 - sums[place] / people) / count if people else 0 for place in self.order),
                    tuple(_mean(sums, place, people) for place in self.order),
                )
                for name, people, (sums, _firsts) in self.figure_rows(*numbers, most=min(12, MOST_BARS // count))
            ),
        )

    def _label(self, place: int) -> str:
        return f"{place + 1}. {self.tally.labels[place]}" if self.tally.graded else self.tally.labels[place]

    def _table(self, groups: list[tuple[str, int, Any]]) -> Table:
        header, rows = [_("Answer")], [[self._label(place)] for place in self.order]
        for name, people, (sums, firsts) in groups:
            header += [_("%s: mean rank") % f"{name} (n = {fixed(people, 0)})", _("%s: put first") % name]
            for row, place in zip(rows, self.order, strict=True):
                row += [_mean(sums, place, people), count_share(firsts[place], people) if people else "–"]
        return Table(tuple(header), tuple(map(tuple, rows)))


def _mean(sums: Sequence[int], place: int, people: int) -> str:
    return fixed(sums[place] / people, 1) if people else "–"


# The type


class RankingSettings(parameters.Parameters):
    key: Literal["none", "listed"] = parameters.choice(
        "Right order",
        {"none": "There is none", "listed": "As the options are listed here"},
        "With a right order, people see the options shuffled.",
        default="none",
    )


class RankingQuestion(OptionListQuestion):
    title = gettext_lazy("Ranking: put in order")
    template = "questions/ranking.html"
    Settings = RankingSettings
    options_field = OptionsField(
        gettext_lazy("One a line. Say in the wording what comes first, such as the commonest."),
        help_once_answered=gettext_lazy(
            "Reword in place, or change the numbers to correct the order. Adding or removing one needs a copy of the "
            "quiz, which saving will offer."
        ),
    )
    importer_class = RankingImporter
    example = {
        "options": [{"label": label} for label in ("Heart disease", "Stroke", "Lung cancer", "Road injury")],
        "settings": {"key": "listed"},
    }

    def check(self) -> None:
        labels = {option.label for option in self.options}
        for label in labels:
            if any(label[: mark.start()].strip() in labels for mark in re.finditer(";", label)):
                message = _("In an export, “%(label)s” would read as two options. Take out its semicolon.")
                raise Refused(message % {"label": label}, "options")

    def keeps_meaning_of(self, stored: Self) -> bool:
        """A rank is a place among all the options, so none can be added or removed."""
        return self.by_id.keys() == stored.by_id.keys()

    @cached_property
    def shown_options(self) -> Sequence[Option]:
        """With a key, shuffle by the site's secret. Two options may stay in order, or their order would tell."""
        if self.question.seed or not self.graded:
            return super().shown_options
        shuffled = tuple(sorted(self.options, key=lambda option: salted_hmac("ranking", option.label).digest()))
        return (*shuffled[1:], shuffled[0]) if shuffled == self.options and len(shuffled) > 2 else shuffled

    def _field_name(self, option_id: int) -> str:
        return f"{self.question.field_name}-{option_id}"

    def widget(self, data: FormData) -> dict[str, Any]:
        named = {self._field_name(option.id): option.label for option in self.shown_options}
        return {
            "ranks": [str(option.number) for option in self.options],
            "rows": [(name, label, data.get(name, "")) for name, label in named.items()],
        }

    def read_form(self, data: FormData) -> Answer | None:
        posted = {option: data.get(self._field_name(option.id), "") for option in self.shown_options}
        ranks = {str(option.number): option.number for option in self.options}
        return in_order({option: ranks.get(rank) for option, rank in posted.items()}) if any(posted.values()) else None

    def form_data(self, answer: Answer) -> dict[str, list[str]]:
        return {self._field_name(option_id): [str(rank)] for rank, option_id in enumerate(answer, 1)}

    def read_cell(self, text: str) -> Answer:
        ids = [option.id for option in self.find_options(text)]
        if repeated := [option for option in self.options if ids.count(option.id) > 1]:
            raise ValueError(_("The ranking repeats %(options)s.") % {"options": _named(repeated)})
        if left_out := [option for option in self.options if option.id not in ids]:
            raise ValueError(_("The ranking leaves out %(options)s.") % {"options": _named(left_out)})
        return ids

    def describe(self, answer: Answer) -> str:
        return "; ".join(self.by_id[option_id].label for option_id in answer)

    def sample(self, random: Random) -> Answer:
        """Drawn from the labels' order, so that simulated answers owe nothing to the key."""
        options = sorted(self.options, key=lambda option: option.label)
        return [option.id for option in random.sample(options, len(options))]

    def telling_answers(self, random: Random) -> list[Answer]:
        return [list(self.by_id)] if self.graded else []

    @property
    def graded(self) -> bool:
        return self.settings.key == "listed"

    @property
    def key_text(self) -> str:
        return self.describe(self.by_id) if self.graded else ""

    @property
    def marking(self) -> Hashable:
        return tuple(self.by_id) if self.graded else None

    def grade(self, answer: Answer) -> Verdict | None:
        if not self.graded:
            return None
        return Verdict.CORRECT if tuple(answer) == self.marking else Verdict.WRONG

    @cached_property
    def guessing(self) -> Guessing | None:
        return Guessing.one_in(math.factorial(len(self.options))) if self.graded else None

    def options_in(self, answer: Answer) -> Sequence[int]:
        """The first choice, which is what feedback compares."""
        return (answer[0],)

    def feedback_rows(self) -> list[FeedbackRow]:
        return [
            FeedbackRow(option.id, _("Put first: %s") % option.label, self.graded and option.number == 1)
            for option in self.options
        ]

    def summarise(self, answers: Answers) -> Tally:
        ids = list(self.by_id)
        return RankSums(
            groups=tuple(answers.groups.values),
            answered=answers.answered,
            labels=tuple(option.label for option in self.options),
            graded=answers.graded,
            rank_sums=answers.sums_by_group(lambda answer: [_rank_of(each, answer) for each in ids], len(ids)),
            firsts=answers.sums_by_group(lambda answer: [each == answer[0] for each in ids], len(ids)),
        )

    def columns(self) -> list[Column]:
        return [
            Column("", "Options from first to last, separated by semicolons", self.describe),
            *(
                Column(f"_{option.number}", f"Rank of {option.label}", partial(_rank_of, option.id), numeric=True)
                for option in self.options
            ),
        ]

    def long_columns(self) -> dict[str, CellOf]:
        return super().long_columns() | {
            "option": lambda answer: self.by_id[answer[0]].number,
            "ticked": lambda answer: "; ".join(str(self.by_id[each].number) for each in answer),
        }


def _rank_of(option_id: int, answer: Answer) -> int:
    return answer.index(option_id) + 1
