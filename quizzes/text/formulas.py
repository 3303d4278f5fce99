"""Placeholders inside a TeX formula, where braces also hold the arguments of commands.

`{risk}` is a placeholder where it stands free, as in `1-{risk}`. A formula with one such is about the question's
numbers, so its arguments (`^{n}`, `\\frac{events}{n}`) are filled in too. Any other formula is left as symbols.
"""

import re
from collections.abc import Mapping

_BRACES = re.compile(
    r"(?:(?P<label>_|\\(?:text[a-z]*|math[a-z]+|mbox|operatorname|begin|end))\s?"
    r"|(?P<argument>\^|\\(?:[cdt]?frac|[dt]?binom|sqrt|bar|(?:wide)?hat|tilde|vec|dot|(?:over|under)line)|(?<=[}\]]))\s?"
    r")?(?<!\\)\{(?P<name>[a-z][a-z0-9_.]*)\}"
)


def fill(latex: str, values: Mapping[str, str]) -> str:
    """Put the values of a formula's placeholders into it."""

    def filled(found: re.Match[str]) -> str:
        if found["label"] or found["name"] not in values:
            return found[0]
        value = _as_tex(values[found["name"]])
        return value if found["argument"] is None else f"{found['argument']}{{{value}}}"

    return _BRACES.sub(filled, latex) if _has_free_placeholder(latex, values) else latex


def unfilled(latex: str, values: Mapping[str, str]) -> list[str]:
    """List the names in `values` that the formula holds as arguments, and shows as letters."""
    if _has_free_placeholder(latex, values):
        return []
    return [found["name"] for found in _BRACES.finditer(latex) if found["name"] in values and not found["label"]]


def _has_free_placeholder(latex: str, values: Mapping[str, str]) -> bool:
    return any(
        found["name"] in values and not found["label"] and found["argument"] is None
        for found in _BRACES.finditer(latex)
    )


def _as_tex(value: str) -> str:
    words = re.sub(r"[{}$\\]", "", value)
    return value if re.fullmatch(r"[\d.]+%?", value) else rf"\text{{{words}}}"
