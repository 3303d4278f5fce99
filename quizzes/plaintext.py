import re

_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Trimmed, with plain line ends and without the control characters that databases and documents refuse."""
    return _UNPRINTABLE.sub("", re.sub(r"\r\n?|[\x0b\x0c]", "\n", text)).strip()
