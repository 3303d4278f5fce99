"""One person on a roster, and the ways their address and group are written."""

import re
import unicodedata
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.core.validators import EmailValidator

from analytics.numbers import tidy
from quizzes import limits
from quizzes.plaintext import printable

ADDRESS_CHARACTERS = 254

_check_address = EmailValidator(allowlist=[])
# Legal, but only ever a slip or a trick: quoting, an address literal, or an encoded word that mail software expands.
_ODD_ADDRESS = re.compile(r'["\[]|=\?')
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u202a\u202c\u2060\ufeff"))


class Person(NamedTuple):
    email: str
    name: str = ""
    group: str = ""


def one_line(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", printable(text)).split())[: limits.NAME_CHARACTERS]


def read_address(text: str) -> str | None:
    """The address in lower case, or None if `text` is not exactly one."""
    address = text.translate(_INVISIBLE).strip().lower().removeprefix("mailto:").replace("’", "'").strip("'.,;")
    if len(address) > ADDRESS_CHARACTERS or _ODD_ADDRESS.search(address) or not address.isprintable():
        return None
    try:
        _check_address(address)
    except ValidationError:
        return None
    return address


def group_key(label: str) -> str:
    """The same for “Fellows”, “fellow” and “FELLOW:”."""
    word = tidy(label).rstrip(":. ")
    return word.removesuffix("s") if len(word) > 3 else word
