"""Which columns of a list hold the addresses, the names and the groups."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass

from django.utils.translation import gettext as _

from quizzes import limits
from quizzes.errors import Refused
from quizzes.imports.tables import Row
from quizzes.roster.people import group_key

TITLE_ROWS = 50
HEADING_CHARACTERS = 60

# The first pattern to match a whole heading gives its meaning. Groups are listed from the likeliest heading down.
_HEADINGS = {
    "other address": r".*\b(assistant|secretar|alternat|secondar|personal|personnel|home|supervisor|manager).*"
    r"(mail|courriel).*|.*(mail|courriel).*\b(assistant|secreta|alternat|seconda|person|home|2).*",
    "address": r".*\b(e ?mails?|mail|courriels?|mel)\b.*|e ?mail ?address|address|adresse( electronique)?|contact",
    "given": r"(first|given|fore) ?names?|first|prenoms?",
    "family": r"(last|family|sur) ?names?|last|nom de famille",
    "name": r"((full|display|staff|employee|physician) ?)?names?|noms?( complet| (et )?prenom)?|person|participant",
    "group": r"(staff )?groupe?s?( name)?",
    "role": r"roles?|grade|rank|position|categor(y|ie)|level|niveau|fonction|poste|cohorte?|job title|profession",
}


@dataclass(frozen=True)
class Columns:
    header: Row | None
    address: int
    names: tuple[int, ...]
    group: int | None
    group_choices: dict[int, str]  # columns with few enough values to be groups, each with a name to show

    def is_furniture(self, row: Row) -> bool:
        """A title above the header, or the header itself, which a long list may repeat."""
        if self.header is None:
            return False
        is_title = row.number < self.header.number and "@" not in row.cells[self.address]
        return is_title or row.cells == self.header.cells

    def address_in(self, cells: list[str]) -> str:
        """Without a header, lines may differ in shape, and nothing says which of two addresses to prefer."""
        return cells[self.address] if self.header else "; ".join(cell for cell in cells if "@" in cell)


def find_columns(rows: list[Row], known_groups: set[str], group: int | None) -> Columns:
    header = _header(rows)
    body = [row.cells for row in rows if row.number > (header.number if header else 0) and "@" in "".join(row.cells)]
    if not body:
        raise Refused(_("There are no email addresses in this list. Each person needs one."))
    values = [Counter(filter(None, column)) for column in zip(*body, strict=True)]
    meanings = [_meaning(cell) for cell in header.cells] if header else [""] * len(values)
    addresses = [sum(times for cell, times in column.items() if "@" in cell) for column in values]
    address = max(
        (index for index, count in enumerate(addresses) if count),
        key=lambda index: (meanings[index] != "other address", meanings[index] == "address", addresses[index]),
    )
    if header:
        _refuse_two_lists([cell for cell, count in zip(header.cells, addresses, strict=True) if count], known_groups)
    texts = [index for index, column in enumerate(values) if index != address and _is_text(column)]
    names = _headed_names(meanings)
    spellings = {index: set(map(group_key, values[index])) for index in texts if index not in names}
    choices = {
        index: (header and header.cells[index]) or _("Column %(number)d") % {"number": index + 1}
        for index, keys in spellings.items()
        if len(keys) <= limits.GROUPS
    }
    if group is None:
        group = _group_column({index: spellings[index] for index in choices}, meanings, known_groups)
    if header is None:
        names = _unheaded_names([index for index in texts if index != group], values)
    return Columns(header, address, names, group if group in choices else None, choices)


def _refuse_two_lists(address_headings: list[str], known_groups: set[str]) -> None:
    """A second column of addresses is otherwise taken for the same people's, and passed over."""
    headings = [heading.casefold() for heading in address_headings if heading]
    of_groups = [heading for heading in headings if known_groups & set(map(group_key, heading.split()))]
    if len(set(headings)) < len(headings) or len(of_groups) > 1:
        raise Refused(
            _("There seem to be two lists side by side. Put one below the other, with a row for each person.")
        )


def _header(rows: list[Row]) -> Row | None:
    """The row with the most headings. Below an address, which a title may hold, one heading is not enough."""
    best, most = None, 1
    for row in rows[:TITLE_ROWS]:
        if "@" in "".join(row.cells):
            if best and sum(map(bool, best.cells)) > 1 and most > 1:
                break
            most = max(most, 2)
        elif (headings := len({_meaning(cell) for cell in row.cells} - {""})) >= most:
            best, most = row, headings
    return best


def _meaning(heading: str) -> str:
    plain = unicodedata.normalize("NFKD", heading[:HEADING_CHARACTERS]).encode("ascii", "ignore").decode().lower()
    words = " ".join(re.findall("[a-z0-9]+", plain.replace("(s)", "")))
    return next((meaning for meaning, pattern in _HEADINGS.items() if words and re.fullmatch(pattern, words)), "")


def _is_text(column: Counter[str]) -> bool:
    return any(any(map(str.isalpha, cell)) and "@" not in cell for cell in column)


def _headed_names(meanings: list[str]) -> tuple[int, ...]:
    """Beside a given name, a column headed “Name” or “Nom” holds the family name."""
    for wanted in (("given", "family"), ("given", "name"), ("name", "family"), ("name",), ("family",), ("given",)):
        if all(meaning in meanings for meaning in wanted):
            return tuple(map(meanings.index, wanted))
    return ()


def _unheaded_names(texts: list[int], values: list[Counter[str]]) -> tuple[int, ...]:
    """The first column of varied words, and the next if it is one too."""
    varied = [index for index in texts if 2 * len(values[index]) > values[index].total()]
    return tuple(index for index in varied[:2] if index <= varied[0] + 1)


def _group_column(spellings: dict[int, set[str]], meanings: list[str], known: set[str]) -> int | None:
    """The one that names the round's groups, or else the one headed like a group."""
    ranks = {
        index: (meanings[index] == "group", len(keys & known), meanings[index] == "role")
        for index, keys in spellings.items()
    }
    return max((index for index, rank in ranks.items() if any(rank)), key=ranks.__getitem__, default=None)
