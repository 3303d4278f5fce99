"""Reading ticked options, from a list in one cell or from a column for each option."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from itertools import islice

from django.utils.translation import gettext as _

from analytics.formatting import shortened
from quizzes.text.blanks import is_missing
from quizzes.text.folding import Words, squash, words
from quizzes.text.plaintext import one_line
from quizzes.types.cells.importer import AnswerColumn, Cells, FileColumn, Habit, Readable
from quizzes.types.cells.marks import NO, OTHER, YES
from quizzes.types.cells.options import OptionListImporter, is_code, numbers_coded, option_coded
from quizzes.types.cells.reading import Reading
from quizzes.types.question import Answer, Option

_SEPARATOR = re.compile("[;,]")


class TickImporter(OptionListImporter):
    """Each part is an option, named by its number."""

    unseen_marks = ("0", "0.0", "Unchecked")  # REDCap's

    def column(self, cells: Cells) -> AnswerColumn:
        return TickColumns(self.behaviour, cells) if cells.parts else super().column(cells)

    def read_codes(self, codes: Mapping[str, int], cell: str) -> Answer | None:
        if _is_run_together(cell, len(self.behaviour.options)):
            ids = [option_coded(codes, code) for code in cell]
        else:
            ids = self.options_coded(codes, cell)
        return None if None in ids else sorted(set(filter(None, ids)))

    def read_labels_or_text(self, cell: str) -> Answer | None:
        """The text follows the longest run of labels that starts the cell."""
        if ticked := self.label_reader(cell):
            return ticked
        most = sum(len(_SEPARATOR.findall(option.label)) + 1 for option in self.behaviour.options)
        for cut in reversed(list(islice(_SEPARATOR.finditer(cell), most))):
            if ticked := self.label_reader(cell[: cut.start()]):
                return self.behaviour.with_text(ticked, one_line(cell[cut.end() :]))
        return super().read_labels_or_text(cell)

    @cached_property
    def parts(self) -> dict[str, str]:
        ticked = _("tick for “%(label)s”")
        return {str(each.number): ticked % {"label": shortened(each.label, 40)} for each in self.behaviour.options}

    @property
    def optional_parts(self) -> Collection[str]:
        return self.parts

    def match_parts(self, tails: Mapping[FileColumn, Words]) -> dict[FileColumn, str]:
        labels, other = [words(option.label) for option in self.behaviour.options], self.other_option
        by_label = {column: str(labels.index(tail) + 1) for column, tail in tails.items() if labels.count(tail) == 1}
        if len(set(by_label.values())) == len(labels):
            return by_label
        coded = {column: tail[0] for column, tail in tails.items() if is_code(tail)}
        if other and other.number == len(labels) == len(coded) + 1:
            # LimeSurvey gives the column of typed text no code.
            coded |= {column: f"sq{other.number:03}" for column, tail in tails.items() if tail == ("other",)}
        if numbers := numbers_coded(list(coded.values()), len(labels)):
            return dict(zip(coded, map(str, numbers), strict=True))
        if other and str(other.number) not in by_label.values():
            by_label |= {column: str(other.number) for column, tail in tails.items() if OTHER.fullmatch("".join(tail))}
        return by_label

    def join(self, cells: list[str]) -> tuple[str, ...]:
        return tuple(cells)


class TickColumns(AnswerColumn):
    knows_blanks = True

    def read(self, way: str, habits: Collection[Habit], blanks: Collection[str]) -> Reading:
        options = [self.behaviour.options[int(part) - 1] for part in self.cells.parts]
        return _read_ticks(self.behaviour, options, self.cells.distinct, self.cells.replacements)


def _is_run_together(cell: str, options: int) -> bool:
    """Whether a cell is codes with nothing between, as in `BCD` or `234`. With ten options, `12` could be one code."""
    if cell.isdigit():
        return options < 10 and cell[0] != "0" and list(cell) == sorted(set(cell))
    return cell.isalpha() and len(set(cell)) == len(cell) and squash(cell) not in YES | NO


def _read_ticks(
    behaviour: Readable, options: Sequence[Option], rows: Collection[tuple[str, ...]], values: Mapping[str, str]
) -> Reading:
    """Read a column for each option, which holds yes and no, or the option itself and blanks, or a typed “Other”."""
    reading = Reading()
    own = [{squash(option.label), str(option.number)} for option in options]
    seen = [
        {cell for cell in (values.get(one, one) for one in column) if not is_missing(cell)}
        for column in zip(*rows, strict=True)
    ]
    typed = {
        option
        for option, cells in zip(options, seen, strict=True)
        if (option == behaviour.write_in or OTHER.fullmatch(squash(option.label)))
        and not all(_said(cell) in YES | NO for cell in cells)
    }
    seen = [set() if option in typed else cells for option, cells in zip(options, seen, strict=True)]
    # Decided for all the columns together, because an option may itself be called "No".
    by_label = all(squash(cell) in names for names, cells in zip(own, seen, strict=True) for cell in cells)

    def is_ticked(option: Option, cell: str) -> bool:
        cell = values.get(cell, cell)
        if is_missing(cell):
            return cell == option.label and by_label
        said = _said(cell)
        if option in typed:
            return said != "0"
        if not by_label and said not in YES | NO and said != squash(option.label):
            message = _("“%(cell)s” does not say whether “%(label)s” was ticked.")
            reading.unreadable_ticks[cell] = None
            raise ValueError(message % {"cell": shortened(cell, 80), "label": shortened(option.label, 80)})
        return by_label or said not in NO

    def read(cells: tuple[str, ...]) -> Answer | None:
        ticked = {option: cell for option, cell in zip(options, cells, strict=True) if is_ticked(option, cell)}
        answer, other = sorted(option.id for option in ticked) or None, behaviour.write_in
        if other and other in typed and other in ticked:
            text = one_line(values.get(ticked[other], ticked[other]))
            is_only_a_tick = squash(text) in own[options.index(other)]
            return answer if is_only_a_tick or not text else behaviour.with_text(answer, text)
        return answer

    return reading.read(rows, read)


def _said(cell: str) -> str:
    return squash(re.sub(r"(?<=\d)[.,]0+$", "", cell))
