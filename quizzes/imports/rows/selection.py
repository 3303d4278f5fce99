"""Leaving out the rows that are not responses, each with its reason in the tally."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from quizzes.imports import vocabulary
from quizzes.imports.cells.fields import Field
from quizzes.imports.choices import Choices, Problem
from quizzes.imports.columns.matcher import Matcher
from quizzes.imports.columns.targets import IGNORE
from quizzes.imports.layout.sheet import Column
from quizzes.imports.rows.finished import read_marks, unfinished_rows
from quizzes.imports.rows.same_person import Visits
from quizzes.imports.rows.tally import RowTally, spans
from quizzes.tables.reading import Row
from quizzes.text.folding import squash
from quizzes.text.listing import listed

Test = Callable[[Row], bool]

# Qualtrics's Status, as a code or a label: a preview, a test, or spam of either.
_TRIALS = re.compile(r"1|2|8|9|12|17|\w*(preview|vorschau|apercu|previa|anteprima|voorbeeld|test|prueba|spam)\w*")


class RowFilter:
    """Narrows the tally's rows to one finished response each, or adds to `problems` what must be settled first."""

    def __init__(self, matcher: Matcher, choices: Choices) -> None:
        self.matcher, self.sheet, self.choices = matcher, matcher.sheet, choices
        self.tally = RowTally(self.sheet.rows)
        self.visits = Visits(matcher, self.tally, choices)
        # The columns that say whether a row is finished, and how many rows with answers are not.
        self.marks: list[Field] = []
        self.unfinished = 0
        self.problems: list[Problem] = self.visits.problems
        self._drop_furniture()
        self.hidden = {row.number for row in self.tally.rows if row.number in self.sheet.hidden}
        if not choices.hidden_rows:
            self.tally.drop(_("as hidden in the sheet"), lambda row: row.number in self.hidden)
        for is_trial in self._trial_tests():
            self.tally.drop(_("as previews, tests or spam"), is_trial)
        if matcher.answering:
            for step in (self.visits.choose_event, self._drop_unfinished, self.visits.one_row_each):
                if not self.problems:
                    step()

    def hidden_problems(self) -> Iterator[Problem]:
        """Ask about hidden rows, since a filter that was left on would otherwise lose responses."""
        if self.hidden and self.choices.hidden_rows is None:
            message = _("The sheet hides some rows, which are left out unless you include them: row %s.")
            yield Problem(
                message % spans(self.hidden, 10), "--hidden-rows or --no-hidden-rows", needs_only_consent=True
            )

    def _drop_furniture(self) -> None:
        headings = {tuple(row.cells) for row in self.sheet.header}
        starts = {cells[0] for cells in headings}
        self.tally.drop(_("as repeated headings"), lambda row: row.cells[0] in starts and tuple(row.cells) in headings)
        if (first := self.sheet.columns[0]) not in self.matcher.answering:
            last_rows = {row.number for row in self.tally.rows[-10:]}
            self.tally.drop(
                _("as totals"),
                lambda row: row.number in last_rows and squash(row.cells[first.index]) in vocabulary.SUMMARIES,
            )

    def _headed(self, pattern: str) -> Column | None:
        return next((column for column in self.matcher.free if column.is_headed(pattern)), None)

    def _trial_tests(self) -> Iterator[Test]:
        if status := self._headed("status|responsetype"):
            yield _holds(status, _TRIALS if self.sheet.is_qualtrics else "surveypreview")
        if channel := self._headed("distributionchannel"):
            yield _holds(channel, "preview|test")

    def _drop_unfinished(self) -> None:
        """Leave out unfinished rows, but ask if they are most: staff may have typed them in and set no status."""
        rows, wanted, questions_answered = self.tally.rows, self.choices.unfinished, self.matcher.questions_answered
        self.marks = read_marks(self.matcher, rows, self.choices.values)
        numbers = unfinished_rows(self.matcher, rows, self.marks)
        self.unfinished = sum(1 for row in rows if row.number in numbers and questions_answered(row))
        if wanted:
            return
        for mark in self.marks:
            if problem := mark.problem(rows):
                ignoring = self.sheet.option(mark.columns[0], IGNORE)
                self.problems.append(replace(problem, option=f"{problem.option} or {ignoring}"))
        finished = (
            sum(1 for row in rows if row.number not in numbers and questions_answered(row)) if self.unfinished else 0
        )
        if self.unfinished > finished and not (finished and wanted is False):
            message = _("Of the %(rows)d rows with answers, %(count)d are marked as unfinished in column %(columns)s.")
            columns = listed([mark.columns[0] for mark in self.marks])
            message %= {"rows": self.unfinished + finished, "count": self.unfinished, "columns": columns}
            self.problems.append(Problem(message, "--unfinished" + " or --no-unfinished" * bool(finished)))
        else:
            self.tally.drop(_("as unfinished"), lambda row: row.number in numbers)


def _holds(column: Column, pattern: re.Pattern[str] | str) -> Test:
    cells = {cell for cell in column.counts if re.fullmatch(pattern, squash(cell))}
    return lambda row: row.cells[column.index] in cells
