"""Keeping a figure to the characters that its font can draw."""

import re
import unicodedata
from dataclasses import fields, is_dataclass, replace
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

# Known to be in the font, so that most charts need not open it.
_USUAL = re.compile(r"[\n -~\xa0-\u017f–—‘’“”…−≤≥\u202f]*")
_CONTROLS = ("Cc", "Zl", "Zp")


def font_file(bold: bool) -> Path:
    """The figures' font, found without importing matplotlib."""
    package = find_spec("matplotlib")
    assert package is not None
    fonts = Path(str(package.origin)).parent / "mpl-data" / "fonts" / "ttf"
    return fonts / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf")


def can_draw(character: str) -> bool:
    return bool(_USUAL.fullmatch(character)) or (ord(character) in _code_points() and not _is_control(character))


@cache
def _code_points() -> frozenset[int]:
    from fontTools.ttLib import TTFont

    with TTFont(font_file(bold=False)) as regular, TTFont(font_file(bold=True)) as bold:
        return frozenset(regular.getBestCmap().keys() & bold.getBestCmap().keys())


def _is_control(character: str) -> bool:
    return character != "\n" and unicodedata.category(character) in _CONTROLS


class StandIns:
    """Puts a number in brackets in place of text that the font lacks. `originals` has that text, in order."""

    def __init__(self, originals: tuple[str, ...] = ()) -> None:
        self.originals = list(originals)

    def drawable(self, value: Any) -> Any:
        """Make every text in the value drawable, however deep in tuples and dataclasses."""
        if isinstance(value, float | int):
            return value
        if isinstance(value, str):
            return value if _USUAL.fullmatch(value) else self._drawable_text(value)
        if isinstance(value, tuple):
            parts = tuple(map(self.drawable, value))
            return value if parts == value else getattr(type(value), "_make", tuple)(parts)
        if is_dataclass(value) and not isinstance(value, type):
            parts = tuple((field.name, getattr(value, field.name)) for field in fields(value))
            drawn = self.drawable(parts)
            return value if drawn is parts else replace(value, **dict(drawn))
        return value

    def _drawable_text(self, text: str) -> str:
        text = "".join(" " if _is_control(character) else character for character in text)
        lacking = [place for place, character in enumerate(text) if not can_draw(character)]
        if not lacking:
            return text
        start, end = lacking[0], lacking[-1] + 1
        # A joiner or a variation selector belongs to the emoji before it, as does whatever is joined to it.
        while end < len(text) and (unicodedata.category(text[end]) in ("Cf", "Mn") or text[end - 1] == "\u200d"):
            end += 1
        if text[start:end] not in self.originals:
            self.originals.append(text[start:end])
        return f"{text[:start]}[{self.originals.index(text[start:end]) + 1}]{text[end:]}"
