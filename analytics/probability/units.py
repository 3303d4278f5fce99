"""Telling a new spelling of a unit from another unit."""

import re
import unicodedata
from difflib import SequenceMatcher

# With other capitals these are other units: mU and MU, mm and mM.
_CASE_MATTERS = {"mu", "miu", "mbq", "mm", "nm", "pm", "um"}
# Shorter words are symbols, in which every letter counts.
_SHORTEST_WITH_A_SLIP = 6
_LIKENESS = 0.85


def unit_key(unit: str) -> tuple[str, ...]:
    """Reduce a unit to its parts, without regard to capitals, spaces, plurals or the way that micro is written."""
    text = re.sub(r"\s(?:per|par)\s", "/", unicodedata.normalize("NFKC", unit), flags=re.IGNORECASE)
    text = re.sub(r"\s|\.(?!\d)|(?<=\d),(?=\d{3})", "", text).replace("μ", "u")
    return tuple(map(_part_key, re.findall(r"[^\W\d]+|\d+|.", text)))


def _part_key(part: str) -> str:
    folded = part.casefold()
    if folded in _CASE_MATTERS:
        return part
    return "ug" if folded == "mcg" else folded.removesuffix("s") if len(folded) > 3 else folded


def same_unit(one: str, other: str) -> bool:
    """Whether two texts name one unit, allowing for a slip of the keys in a long word."""
    first, second = unit_key(one), unit_key(other)
    return len(first) == len(second) and all(map(_same_part, first, second))


def _same_part(one: str, other: str) -> bool:
    may_slip = one.isalpha() and one[0] == other[0] and min(len(one), len(other)) >= _SHORTEST_WITH_A_SLIP
    return one == other or (may_slip and SequenceMatcher(None, one, other).ratio() >= _LIKENESS)
