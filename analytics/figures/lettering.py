"""How wide text will be in a figure, and where to break it, found without importing matplotlib."""

from functools import cache, lru_cache

from PIL import ImageFont

from analytics.figures.glyphs import can_draw, font_file

POINTS_PER_INCH = 72
SIZE = 9.0
SMALL = 8.0

_MEASURED_AT = 200
_LINE_SPACING = 1.25


@cache
def _font(bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_file(bold), _MEASURED_AT)


@lru_cache(maxsize=4096)
def _advance(character: str, bold: bool) -> float:
    """Give a character's width in ems. One that this font lacks is about a square in the font that a slide uses."""
    return _font(bold).getlength(character) / _MEASURED_AT if can_draw(character) else 1.1


def width_of(text: str, size: float = SIZE, bold: bool = False) -> float:
    """Measure the longest line, in inches."""
    longest = max(sum(_advance(character, bold) for character in line) for line in text.split("\n"))
    return longest * size / POINTS_PER_INCH


def height_of(text: str, size: float = SIZE) -> float:
    return (text.count("\n") + 1) * _LINE_SPACING * size / POINTS_PER_INCH


def wrap(text: str, width: float, size: float = SIZE, bold: bool = False, most_lines: int = 4) -> str:
    """Break text to fit `width` inches. Past `most_lines` it loses its middle, as labels often differ at the end."""
    lines: list[str] = []
    rest = " ".join(filter(None, text.replace("\n", " ").replace("\t", " ").split(" ")))
    while (fits := _fitting(rest, width, size, bold)) < len(rest):
        if len(lines) == most_lines - 1:
            rest = "…" + rest[-_fitting(rest[::-1], width - width_of("…", size, bold), size, bold) :].lstrip()
            break
        space = rest.rfind(" ", 0, fits + 1)
        cut = space if space > 0 else fits
        lines.append(rest[:cut])
        rest = rest[cut:].lstrip(" ")
    return "\n".join([*lines, rest])


def _fitting(text: str, width: float, size: float, bold: bool) -> int:
    """Count the characters that fit, which is at least one."""
    room = width * POINTS_PER_INCH / size + 1e-6
    for count, character in enumerate(text):
        room -= _advance(character, bold)
        if room < 0:
            return max(count, 1)
    return len(text)
