"""Reducing text to what people mean by it, so that two spellings of a name, heading or label compare equal."""

import re
import unicodedata
from functools import lru_cache

from analytics.probability.numbers import tidy

Words = tuple[str, ...]

_ACCENT = re.compile("[\u0300-\u036f]")
# Letters and marks that Unicode does not take apart into a plain one and an accent.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "’": "'"})
_WORD = re.compile(r"[^\W_]+|[<>≤≥%+]")


def folded(text: str) -> str:
    """Remove capitals, accents and extra spaces. Punctuation stays."""
    return _ACCENT.sub("", unicodedata.normalize("NFKD", tidy(text))).translate(_PLAIN)


@lru_cache(maxsize=4096)
def words(text: str) -> Words:
    """Split folded text into its words and the signs that change a meaning, dropping other punctuation."""
    return tuple(_WORD.findall(folded(text)))


def squash(text: str) -> str:
    """Run a text's words together: `Response ID`, `ResponseId` and `response_id` all give `responseid`."""
    return "".join(words(text))
