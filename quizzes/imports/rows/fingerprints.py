"""Knowing a row again by its id or time, without keeping either.

An import keeps only sorted, salted hashes of them. No hash covers an answer or sits beside a response.
"""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from quizzes.imports.columns.matcher import Matcher
from quizzes.imports.columns.targets import FINISHED, ID
from quizzes.imports.vocabulary import TIME
from quizzes.tables.reading import Row
from quizzes.text.blanks import is_missing

HASH_CHARACTERS = 16

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


class Identity(NamedTuple):
    """A row's id and time, or empty texts. A spreadsheet may drop the seconds when it saves a file again."""

    id: str = ""
    minute: str = ""
    second: str = ""

    @property
    def id_at_minute(self) -> str:
        return self.id and self.minute and f"{self.id} {self.minute}"


COMPARED_BY = ("id", "id_at_minute", "minute", "second")


def identities(matcher: Matcher, rows: list[Row]) -> list[Identity]:
    """Read each row's id and time. The ids in Quizsite's own export are drawn afresh, and identify nobody."""
    ids = [] if matcher.is_our_export else matcher.columns_of(None, ID)
    candidates = sorted([*matcher.free, *matcher.columns_of(None, FINISHED)], key=lambda column: column.index)
    times = [column for column in candidates if column.holds_times]

    def identity(row: Row) -> Identity:
        id = row.cells[ids[0].index] if ids else ""
        id = "" if is_missing(id) else id.removesuffix(".0").lstrip("0").lower() or "0"
        return Identity(id, *_moment(row.cells[times[0].index] if times else ""))

    return list(map(identity, rows)) if ids or times else [Identity()] * len(rows)


def _moment(cell: str) -> tuple[str, str]:
    """Write a time to the minute and to the second, alike for any order of day, month and year, and either clock."""
    if not (time := TIME.fullmatch(cell)):
        return "", ""
    named = [number for number, month in enumerate(_MONTHS, 1) if month in time["day"].lower()]
    day = sorted(named + [int(number) % 100 for number in re.findall(r"\d+", time["day"])])
    minute = f"{day} {int(time['hour']) % 12}:{time['minute']}"
    return minute, f"{minute}:{time['second']}" if time["second"] not in (None, "00") else ""


def hashed(salt: str, text: str) -> str:
    return text and hashlib.blake2b(text.encode(), key=salt.encode(), digest_size=HASH_CHARACTERS // 2).hexdigest()


def fingerprints_of(rows: Iterable[Identity], salt: str) -> dict[str, str]:
    """Hash each of the rows' COMPARED_BY, and run the hashes together in sorted order."""
    rows = list(rows)
    return {
        attribute: "".join(sorted(hashed(salt, getattr(row, attribute)) for row in rows)) for attribute in COMPARED_BY
    }


def hashes_in(fingerprints: dict[str, str], attribute: str) -> Counter[str]:
    run = fingerprints.get(attribute, "")
    return Counter(run[start : start + HASH_CHARACTERS] for start in range(0, len(run), HASH_CHARACTERS))
