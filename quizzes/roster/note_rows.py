"""Telling a note that holds an address, such as “Total: 24. Queries to …”, from a person's row."""

import re
from collections import Counter

from quizzes.tables.reading import Row
from quizzes.text.folding import folded

LOOKED_AT_CHARACTERS = 1_000
MOST_NAME_WORDS = 4

_NOTE_WORD = re.compile(
    r"\b(total|quer(y|ies)|questions?|[ei]nquir(y|ies)|corrections|contacte[rz]|please|updated|confidential"
    r"|(kept|maintained|prepared|compiled|printed) (by|on)|veuillez|renseignements|mise? a jour)\b|^(contact|notes?)\b"
)
_PARTICLES = {"al", "bin", "da", "de", "del", "den", "der", "di", "dos", "du", "el", "la", "le", "van", "von"}


def note_rows(rows: list[Row]) -> set[int]:
    """Give the numbers of the rows that read as notes. In a table, any sentence alone in its row is one."""
    addressed = {row.number: list(filter(None, row.cells)) for row in rows if "@" in "".join(row.cells)}
    shapes = Counter(len(cells) > 1 for cells in addressed.values())
    is_table = shapes[True] >= shapes[False]
    notes = {number for number, cells in addressed.items() if _is_note(cells, is_table)}
    return notes if len(notes) < len(addressed) else set()  # if every row reads so, it is how the list is kept


def _is_note(cells: list[str], is_table: bool) -> bool:
    beside = _words_beside_address(cells[0])  # later cells may be remarks about a person
    if _NOTE_WORD.search(folded(" ".join(beside))):
        return True
    return is_table and len(cells) == 1 and "<" not in cells[0] and not _is_like_a_name(beside)


def _words_beside_address(cell: str) -> list[str]:
    """List a cell's other words, except those in brackets, which may be a remark about a person."""
    return [word for word in re.sub(r"\([^()]*\)", " ", cell[:LOOKED_AT_CHARACTERS]).split() if "@" not in word]


def _is_like_a_name(words: list[str]) -> bool:
    proper = [word for word in words if word not in _PARTICLES]
    in_one_case = all(word[0].islower() for word in proper) or not any(word[0].islower() for word in proper)
    return len(proper) <= MOST_NAME_WORDS and in_one_case and not any(word.endswith(":") for word in proper[:-1])
