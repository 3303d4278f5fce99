"""Authors' prose: Markdown with `$formulas$` and `{placeholders}`, as safe HTML or as plain text."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from html import escape
from typing import Any

import nh3
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from quizzes.text import formulas

_PLACEHOLDER = re.compile(r"\{([a-z][a-z0-9_.]*)\}")
_STAR_IN_WORD = re.compile(r"(?<=[^\W_]|[)}])\*(?=[^\W_]|[({])")
_PROSE_TAGS = "a br code em h3 hr li ol p pre s strong table tbody td th thead tr ul"
_MATH_TAGS = (
    "math menclose mfrac mi mn mo mover mpadded mphantom mroot mrow mspace msqrt mstyle msub msubsup msup "
    "mtable mtd mtext mtr munder munderover"
)
_cleaner = nh3.Cleaner(
    tags={*_PROSE_TAGS.split(), *_MATH_TAGS.split()},
    attributes={
        "a": {"href"},
        "ol": {"start"},
        "*": {"accent", "display", "displaystyle", "fence", "linethickness", "mathvariant", "stretchy", "width"},
    },
)


def to_html(text: str, values: Mapping[str, str] | None = None) -> SafeString:
    markdown = _markdown()
    return mark_safe(_cleaner.clean(markdown.renderer.render(parse(text, values or {}), markdown.options, {})))


def to_plain(text: str, values: Mapping[str, str] | None = None) -> str:
    """Render prose as one line, without markup."""
    pieces = (
        token.content or ("" if token.nesting and not token.block else " ")
        for token in _leaves(parse(text, values or {}))
    )
    return " ".join("".join(pieces).split())


def placeholders_in(text: str) -> list[str]:
    """List the names in braces in the prose, leaving aside formulas and code."""
    prose = (token.content for token in _leaves(parse(text, {})) if token.type == "text")
    return [name for piece in prose for name in _PLACEHOLDER.findall(piece)]


def unfilled_in_formulas(text: str, values: Mapping[str, str]) -> list[str]:
    """List the placeholders that a formula shows as letters, since their braces may be TeX's own."""
    found = (token.content for token in _leaves(parse(text, {})) if token.type.startswith("math_"))
    return [name for latex in found for name in formulas.unfilled(latex, values)]


def parse(text: str, values: Mapping[str, str]) -> list[Token]:
    tokens = _markdown().parse(text)
    for token in _leaves(tokens):
        if token.type == "text":
            token.content = _PLACEHOLDER.sub(lambda found: values.get(found[1], found[0]), token.content)
        elif token.type.startswith("math_"):
            token.content = formulas.fill(token.content, values)
        elif token.type.startswith("heading_"):
            token.tag = "h3"  # the page owns the levels above
    return tokens


def _leaves(tokens: list[Token]) -> Iterator[Token]:
    for token in tokens:
        yield from token.children or [token]


@cache
def _markdown() -> MarkdownIt:
    # No block quotes, since a line may well start ">15%". No images, which would load from other sites.
    markdown = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    markdown.disable(["blockquote", "image"])
    markdown.inline.ruler.before("emphasis", "star_in_word", _star_in_word)
    return markdown.use(dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False, renderer=_formula)


def _star_in_word(state: StateInline, silent: bool) -> bool:
    """Take a star inside a word as text, so that 2*3*4 and CYP2C19*2 start no italics."""
    if not _STAR_IN_WORD.match(state.src, state.pos):
        return False
    state.pending += "" if silent else "*"
    state.pos += 1
    return True


def _formula(latex: str, options: dict[str, Any]) -> str:
    from latex2mathml.converter import convert

    try:
        # To LaTeX a bare % starts a comment; to a clinician it never does.
        return convert(re.sub(r"(?<!\\)%", r"\\%", latex), display="block" if options["display_mode"] else "inline")
    except Exception:  # the converter's errors share no base class
        return f"<code>{escape(latex)}</code>"
