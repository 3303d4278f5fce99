"""Finding the people in a list, as a department keeps it."""

import re
from dataclasses import dataclass, field
from itertools import chain, islice

from django.utils.translation import gettext as _

from quizzes import limits
from quizzes.errors import Refused
from quizzes.imports.extent import check_size
from quizzes.imports.tables import Row, Table, read_tables
from quizzes.imports.text import Spelling, spelling_of
from quizzes.roster.columns import Columns, find_columns
from quizzes.roster.people import Person, group_key, one_line, read_address

MOST_ROWS = 2 * limits.ROSTER_PEOPLE
CELL_CHARACTERS = 1_000
GROUP_CHARACTERS = 100
FIRST_SHEETS = 20

_NAME_AND_ADDRESS = re.compile(r"([^<>]*?)[<(\[]([^<>()\[\]]*)[>)\]][\s,;.]*")


@dataclass(frozen=True)
class Skipped:
    row: int
    text: str
    reason: str


@dataclass
class Reading:
    columns: Columns
    people: list[Person] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    repeats: int = 0
    spelling: Spelling | None = None


def file_table(content: bytes, name: str, code_page: str = "") -> Table:
    """Of a workbook, the sheet that holds addresses. Two such could be two groups, or this year and last."""
    check_size(len(content), name, limits.UPLOAD_BYTES)
    tables = read_tables(content, name, code_page, percentages=False)
    first = next(tables)
    lists = (table for table in islice(chain([first], tables), FIRST_SHEETS) if _holds_addresses(table))
    table = next(lists, first)
    if other := next(lists, None):
        message = _(
            "The sheets “%(one)s” and “%(other)s” both hold addresses. "
            "Copy and paste the people from each sheet that you want, or save one sheet as a file of its own."
        )
        raise Refused(message % {"one": table.sheet, "other": other.sheet})
    return table


def _holds_addresses(table: Table) -> bool:
    return any("@" in cell for row in table.rows for cell in row.cells)


def pasted_table(text: str) -> Table:
    """Cells copied from a spreadsheet, typed lines, or the To line of an email."""
    lines = list(enumerate(text.splitlines(), 1))
    like_a_to_line = any("<" in line or line.count("@") > 1 for _number, line in lines)
    if not like_a_to_line or not all(_lists_addresses(line) for _number, line in lines):
        return file_table(text.encode(), _("The list"))
    return Table([Row(number, [entry], 1) for number, line in lines for entry in _entries(line) if entry])


def _lists_addresses(line: str) -> bool:
    entries = [entry for entry in _entries(line) if entry]
    return all("@" in entry and "\t" not in entry for entry in entries)


def _entries(line: str) -> list[str]:
    """A comma ends an entry only after an address, since it may also follow a surname."""
    entries, parts = [], []
    for part in re.split(r"(?<=[,;>])", line):
        parts.append(part)
        if "@" in part and not (part.lstrip().startswith('"') and part.count('"') == 1):
            entries.append("".join(parts))
            parts = []
    entries.append("".join(parts))
    trimmed = [entry.strip(" ,;\t") for entry in entries]
    return [word for entry in trimmed for word in (entry.split() if _only_addresses(entry) else [entry])]


def _only_addresses(entry: str) -> bool:
    return all("@" in word and "<" not in word for word in entry.split())


def read_people(table: Table, groups: list[str], group_column: int | None = None) -> Reading:
    """`groups` are the round's. `group_column` overrules the choice of a column, and -1 takes none."""
    if len(rows := table.rows) > MOST_ROWS:
        raise Refused(_("A roster can hold at most %(most)d people.") % {"most": limits.ROSTER_PEOPLE})
    known = {group_key(label) for label in groups}
    columns = find_columns(rows, known, group_column)
    reading, section = Reading(columns), ""
    header = columns.header.cells if columns.header else None
    first_seen: dict[str, tuple[int, Person]] = {}
    for row in rows:
        filled = [cell for cell in row.cells if cell]
        if columns.group is None and len(filled) == 1 and "@" not in filled[0] and row.cells != header:
            # Any other lone word may be a heading too, so the people below it are not left in the last group.
            is_heading = group_key(filled[0]) in known or (bool(section) and filled[0].endswith(":"))
            section = filled[0].rstrip(": ") if is_heading else ""
            if is_heading:
                continue
        if not columns.is_furniture(row):
            try:
                person = _person(row.cells, columns, section)
                number, earlier = first_seen.setdefault(person.email, (row.number, person))
                first_seen[person.email] = number, _joined(earlier, person, number)
                reading.repeats += earlier is not person
            except Refused as refusal:
                reading.skipped.append(Skipped(row.number, one_line(", ".join(filled)), str(refusal)))
    reading.people = [person for _number, person in first_seen.values()]
    reading.spelling = spelling_of(chain.from_iterable(reading.people), table.code_page)
    return reading


def _person(cells: list[str], columns: Columns, section: str) -> Person:
    name, address = _name_and_address(columns.address_in(cells))
    parts = [cells[index] for index in columns.names if cells[index] and "@" not in cells[index]]
    if name and columns.header is None and parts:  # "Surname, Given <address>", split at its comma
        name = f"{parts[0]}, {name}" if columns.names[0] == columns.address - 1 and name not in parts[0] else name
    else:
        name = " ".join(parts) or name
    group = one_line(section if columns.group is None else cells[columns.group])
    if len(group) > GROUP_CHARACTERS:
        raise Refused(_("The group's name is too long."))
    return Person(address, one_line(name), group)


def _name_and_address(cell: str) -> tuple[str, str]:
    if not cell:
        raise Refused(_("There is no email address."))
    name, typed = "", cell[:CELL_CHARACTERS]
    if match := _NAME_AND_ADDRESS.fullmatch(typed):
        name, typed = match.groups() if "@" in match[2] else match.groups()[::-1]
    elif len(words := typed.split()) > 2 and "@" in words[-1]:  # one word before it may be part of the address
        name, typed = " ".join(words[:-1]), words[-1]
    address = read_address(typed)
    if "@" in name and read_address(name.strip('" ')) == address:
        name = ""
    if "@" in name or typed.count("@") > 1:
        raise Refused(_("There is more than one address. Keep one for each person."))
    if address is None:
        raise Refused(_("The email address cannot be read."))
    return name.strip("\"' ,;:-–"), address


def _joined(earlier: Person, later: Person, number: int) -> Person:
    """A repeat may fill in what was blank, but may not contradict it."""
    if earlier.group and later.group and group_key(earlier.group) != group_key(later.group):
        reason = _("Row %(row)d has the same address in the group “%(group)s”, and that row is used.")
        raise Refused(reason % {"row": number, "group": earlier.group})
    if earlier.name and later.name and _words(earlier.name).isdisjoint(_words(later.name)):
        reason = _("Row %(row)d has the same address for “%(name)s”. Each person needs their own.")
        raise Refused(reason % {"row": number, "name": earlier.name})
    return Person(earlier.email, earlier.name or later.name, earlier.group or later.group)


def _words(name: str) -> set[str]:
    return set(re.findall(r"\w+", name.casefold())) - {"dr", "dre", "prof"}
