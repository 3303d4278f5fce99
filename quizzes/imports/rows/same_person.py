"""Making one row of each person, where a file has a row for each visit, form or attempt."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from shlex import quote

from django.utils.translation import gettext as _

from quizzes.imports import vocabulary
from quizzes.imports.choices import FIRST, LAST, SEPARATE, Choices, Problem
from quizzes.imports.columns.matcher import Matcher
from quizzes.imports.columns.targets import EMAIL, GROUP, ID, NAME
from quizzes.imports.layout.sheet import Column
from quizzes.imports.rows.tally import RowTally, spans
from quizzes.tables.reading import Row
from quizzes.text.blanks import is_missing
from quizzes.text.listing import listed

MOST_EVENTS = 50

# The arms of a REDCap project hold different people at the same point in time.
_ARM = re.compile(r"_arm_\d+[a-z]?$|\s*\(Arm \d+:.*\)$", re.IGNORECASE)


class Visits:
    """Leaves a person's surplus rows out of the `tally`, or adds to `problems` what the organiser must say first."""

    def __init__(self, matcher: Matcher, tally: RowTally, choices: Choices) -> None:
        self.matcher, self.tally, self.choices = matcher, tally, choices
        self.id = next(iter(matcher.columns_of(None, ID)), None)
        # Whether the tool itself spreads a record over rows, so that they are surely one person's.
        self.is_spread = bool(self.id and matcher.sheet.headed(vocabulary.REDCAP_VISIT))
        self.events: list[str] = []
        self.has_doubles = False
        self.problems: list[Problem] = []
        self._instances = matcher.sheet.headed(vocabulary.REDCAP_INSTANCE)
        # The columns that were used to tell visits apart.
        self.columns = matcher.sheet.headed(vocabulary.REDCAP_VISIT)

    def choose_event(self) -> None:
        if self.is_spread:
            self._share_details()
            self.tally.drop(_("as holding no answer"), lambda row: not self.matcher.questions_answered(row))
        column, chosen = self._event_column(), self.choices.event
        events = {row.number: _ARM.sub("", row.cells[column.index]) for row in self.tally.rows} if column else {}
        sizes = Counter(filter(None, events.values()))
        self.events = list(sizes)[:MOST_EVENTS]
        self.columns += [column] if column else []
        option = " or ".join(f"--event {quote(event)}" for event in self.events)
        if chosen:
            if (event := _ARM.sub("", chosen)) not in sizes:
                self.problems.append(Problem(_("No answers are from the event “%s”.") % chosen, option))
            else:
                self.tally.drop(_("as being from another event"), lambda row: events[row.number] != event)
        elif len(sizes) > 1 and (not self.is_spread or self._is_asked_twice(events)):
            message = _("Column %(column)s shows answers from several events: %(events)s. Choose one.")
            counted = listed([f"{event} ({size})" for event, size in sizes.items()], MOST_EVENTS)
            self.problems.append(Problem(message % {"column": column, "events": counted}, option))

    def _event_column(self) -> Column | None:
        pattern = vocabulary.REDCAP_EVENT if self.is_spread else vocabulary.EVENT
        column = next((column for column in self.matcher.free if column.is_headed(pattern)), None)
        if column and (self.is_spread or any(self._doubles(key) for _column, key in self._identities())):
            return column
        return None

    def _is_asked_twice(self, events: dict[int, str]) -> bool:
        asked = {
            (question, events[row.number])
            for row in self.tally.rows
            for question in self.matcher.questions_answered(row)
        }
        return len(asked) > len({question for question, _event in asked})

    def _share_details(self) -> None:
        """Copy a person's group and name to all their rows, as REDCap writes them on only one."""
        details = [column.index for role in (GROUP, NAME, EMAIL) for column in self.matcher.columns_of(None, role)]
        for rows in self._doubles(_cell_of(self.id)) if self.id else ():
            for index in details:
                known = next((row.cells[index] for row in rows if not is_missing(row.cells[index])), "")
                for row in rows:
                    row.cells[index] = known if is_missing(row.cells[index]) else row.cells[index]

    def one_row_each(self) -> None:
        if self.id:
            copies = {row.number for rows in self._doubles(_cell_of(self.id)) for row in _copies(rows)}
            self.tally.drop(_("as copies of a row with the same id"), lambda row: row.number in copies)
        for column, key in self._identities():
            if not self.problems:
                self._settle(column, self._doubles(key), join=self.is_spread and column is self.id)

    def _identities(self) -> Iterator[tuple[Column, Callable[[Row], str]]]:
        """Give each column that tells people apart, with how to read it."""
        matcher = self.matcher
        if matcher.is_our_export:
            return
        # One value all the way down is the id of the study, and not of a person.
        others = [column for column in matcher.free if column.is_headed(vocabulary.RECORD) and len(column.counts) > 1]
        emails = matcher.columns_of(None, EMAIL) or [
            one for one in matcher.free if one.holds_addresses or one.is_headed(vocabulary.LOGIN)
        ]
        for column in (*matcher.columns_of(None, ID), *others):
            yield column, _cell_of(column)
        for column in emails:
            yield column, _name_in([column])
        if names := matcher.columns_of(None, NAME):
            yield names[0], _name_in([*names, *emails])

    def _doubles(self, key: Callable[[Row], str]) -> list[list[Row]]:
        keys = list(map(key, self.tally.rows))
        counts, people = Counter(keys), defaultdict(list)
        for person, row in zip(keys, self.tally.rows, strict=True):
            if counts[person] > 1 and not is_missing(person):
                people[person].append(row)
        return list(people.values())

    def _settle(self, column: Column, people: list[list[Row]], *, join: bool) -> None:
        """Keep one row of each person, or ask which. With `join`, rows that answer different questions become one."""
        choice, surplus, joined, doubled = self.choices.same_person, set[int](), set[int](), []
        for rows in people:
            rows = sorted(filter(self.matcher.questions_answered, rows), key=self._instance)
            rows = rows[::-1] if choice == LAST else rows
            for row in rows[1:]:
                first = rows[0]
                if join and self.matcher.questions_answered(first).isdisjoint(self.matcher.questions_answered(row)):
                    self._join(first, row)
                    joined.add(row.number)
                else:
                    surplus.add(row.number)
                    doubled += [first.number, row.number]
        self.tally.join(lambda row: row.number in joined)
        self.has_doubles |= bool(surplus)
        if choice in (FIRST, LAST):
            self.tally.drop(_("as further answers from the same person"), lambda row: row.number in surplus)
        elif surplus and not choice:
            message = _("Going by column %(column)s, some people have answered more than once: rows %(rows)s.")
            option = " or ".join(f"--same-person {way}" for way in (FIRST, LAST, *[SEPARATE] * (not join)))
            self.problems.append(Problem(message % {"column": column, "rows": spans(doubled, 10)}, option))

    def _instance(self, row: Row) -> int:
        cells = (row.cells[column.index] for column in self._instances)
        return next((int(cell) for cell in cells if cell.isdecimal() and len(cell) < 9), 0)

    def _join(self, row: Row, other: Row) -> None:
        questions_answered = self.matcher.questions_answered(other)
        for column in self.matcher.answering:
            if self.matcher.matches[column].target.question in questions_answered:
                row.cells[column.index] = other.cells[column.index]


def _cell_of(column: Column) -> Callable[[Row], str]:
    return lambda row: row.cells[column.index]


def _name_in(columns: list[Column]) -> Callable[[Row], str]:
    return lambda row: " ".join(filter(vocabulary.names_someone, (row.cells[one.index] for one in columns))).casefold()


def _copies(rows: list[Row]) -> Iterator[Row]:
    first: dict[tuple[str, ...], Row] = {}
    return (row for row in rows if first.setdefault(tuple(row.cells), row) is not row)
