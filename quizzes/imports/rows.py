"""Which rows are responses. The others are left out, and each kind gets a sentence that says so."""

import re
from collections.abc import Callable, Collection, Iterator

from django.utils.translation import gettext as _

from quizzes.imports import vocabulary
from quizzes.imports.sheet import Column, Sheet, listed
from quizzes.imports.tables import Row
from quizzes.imports.vocabulary import squash

Test = Callable[[Row], bool]

# Qualtrics's Status, as a code or a label: a preview, a test, or spam of either.
_TRIALS = re.compile("1|2|8|9|12|17|surveypreview|surveytest|(survey|imported)?(preview)?spam|offlinesurveypreview")


def left_out_note(reason: str, rows: list[Row]) -> str:
    return _("Left out, %(reason)s: %(count)d (row %(rows)s).") % {
        "reason": reason,
        "count": len(rows),
        "rows": listed([row.number for row in rows], 5),
    }


class RowFilter:
    """`answering` are the columns that hold answers, and `used` all that are read."""

    def __init__(self, sheet: Sheet, answering: Collection[Column], used: Collection[Column]) -> None:
        self.sheet, self.answering = sheet, answering
        self.unused = [column for column in sheet.columns if column not in used]
        self.rows = sheet.rows
        self.notes: list[str] = []
        self.unfinished = 0

    def apply(self, *, keep_unfinished: bool) -> None:
        headings = {tuple(row.cells) for row in self.sheet.header}
        starts = {cells[0] for cells in headings}
        self._drop(_("as repeated headings"), lambda row: row.cells[0] in starts and tuple(row.cells) in headings)
        if self.unused and (first := self.unused[0]) is self.sheet.columns[0]:
            last_rows = {row.number for row in self.rows[-10:]}
            self._drop(
                _("as totals"),
                lambda row: row.number in last_rows and squash(row.cells[first.index]) in vocabulary.SUMMARIES,
            )
        for is_trial in self._trial_tests():
            self._drop(_("as previews, tests or spam"), is_trial)
        if is_unfinished := self._unfinished_test():
            self.unfinished = sum(map(is_unfinished, self.rows))
            if not keep_unfinished:
                self._drop(_("as unfinished"), is_unfinished)
        self._drop_copies()

    def _drop(self, reason: str, test: Test) -> None:
        if dropped := list(filter(test, self.rows)):
            numbers = {row.number for row in dropped}
            self.rows = [row for row in self.rows if row.number not in numbers]
            self.notes.append(left_out_note(reason, dropped))

    def _headed(self, pattern: re.Pattern[str] | str) -> Column | None:
        return next((column for column in self.unused if column.is_headed(pattern)), None)

    @property
    def _is_qualtrics(self) -> bool:
        return bool(self._headed("responseid") and self._headed("startdate|recordeddate|finished|distributionchannel"))

    def _trial_tests(self) -> Iterator[Test]:
        if status := self._headed("status|responsetype"):
            yield _holds(status, _TRIALS if self._is_qualtrics else "surveypreview")
        if channel := self._headed("distributionchannel"):
            yield _holds(channel, "preview|test")

    def _unfinished_test(self) -> Test | None:
        if self._is_qualtrics and (finished := self._headed("finished")):
            return _holds(finished, "0|false|faux")
        if submitted := self._headed("datesubmitted|submitdate|datedesoumission"):
            return _holds(submitted, "|na|n")
        # REDCap ends each form with its status. Finishing any form that holds our questions counts.
        ends = [column for column in self.unused if any(map(_ends_a_form, column.headings))]
        forms = {next((end for end in ends if end.index > column.index), None) for column in self.answering}
        is_done = [_holds(form, "20?|complete") for form in forms if form]
        # Staff who type forms in often mark none as complete, and then the status says nothing.
        if None in forms or not any(any(map(test, self.rows)) for test in is_done):
            return None
        return lambda row: not any(test(row) for test in is_done)

    def _drop_copies(self) -> None:
        """Equal rows are one response only if a column gives each response an id."""
        if not (record := self._headed(vocabulary.RECORD)):
            return
        first: dict[str, Row] = {}
        for row in self.rows:
            if (id := row.cells[record.index]) and first.setdefault(id, row).cells != row.cells:
                return
        self._drop(
            _("as copies of a row with the same id"), lambda row: first.get(row.cells[record.index], row) is not row
        )


def _ends_a_form(heading: str) -> bool:
    return heading.lower().endswith("_complete") or heading.lower() == "complete?"


def _holds(column: Column, pattern: re.Pattern[str] | str) -> Test:
    compiled = re.compile(pattern)
    return lambda row: bool(compiled.fullmatch(squash(row.cells[column.index])))
