"""One person on a roster, and the ways in which their name and address are written."""

import re
import unicodedata
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.core.validators import EmailValidator

from quizzes import limits
from quizzes.text.folding import folded
from quizzes.text.plaintext import printable

ADDRESS_CHARACTERS = 254

_check_address = EmailValidator(allowlist=[])
# Legal, but only ever a slip or a trick: quoting, an address literal, or an encoded word that mail software expands.
_ODD_ADDRESS = re.compile(r'["\[]|=\?')
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u202a\u202c\u2060\ufeff"))
_TITLES = {"dr", "dre", "prof", "pr", "mr", "mrs", "ms", "mme"}


class Person(NamedTuple):
    email: str
    name: str = ""
    group: str = ""


def one_line(text: str) -> str:
    """Tidy text into one line that is no longer than a name may be."""
    return " ".join(unicodedata.normalize("NFC", printable(text)).split())[: limits.NAME_CHARACTERS]


def name_words(name: str) -> tuple[str, ...]:
    """Sort a name's words, less any title, so that “Roy, Émile” and “Dr Emile Roy” give the same."""
    words = re.split(r"[\s,.;()-]+", folded(name).replace("'", ""))
    return tuple(sorted(word for word in words if word and word not in _TITLES))


def are_different_names(one: str, other: str) -> bool:
    """Tell whether two names are both given, and have no word in common."""
    return bool(one and other) and set(name_words(one)).isdisjoint(name_words(other))


def read_address(text: str) -> str | None:
    """Read an email address in lower case, or give None if `text` is not exactly one."""
    address = text.translate(_INVISIBLE).strip().lower().removeprefix("mailto:").replace("’", "'").strip("'.,;")
    if len(address) > ADDRESS_CHARACTERS or _ODD_ADDRESS.search(address) or not address.isprintable():
        return None
    try:
        _check_address(address)
    except ValidationError:
        return None
    return address
