"""The one rule for which characters text may hold."""

import re

# Whatever `str.splitlines` or Unicode takes for the end of a line.
_LINE_END = re.compile(r"\r\n?|[\x0b\x0c\x1c-\x1e\x85\u2028\u2029]")
_NONCHARACTERS = r"\ufdd0-\ufdef" + "".join(rf"\U{plane:04x}fffe\U{plane:04x}ffff" for plane in range(17))
_UNPRINTABLE = re.compile(rf"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff{_NONCHARACTERS}]")


def printable(text: str) -> str:
    """Trim text, make every line end a plain one, and drop the characters that databases and documents refuse."""
    return _UNPRINTABLE.sub("", _LINE_END.sub("\n", text)).strip()


def one_line(text: str) -> str:
    """Make text printable, with a space wherever a line ended."""
    return re.sub(r"\s*[\n\t]\s*", " ", printable(text))
