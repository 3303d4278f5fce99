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
# A stop before a capital, unless it ends an initial or a common abbreviation.
_SENTENCE_END = re.compile(
    r"(?<!\b[A-Z])(?<!\b(?:vs|cf|al|ex|Dr|Mr|Ms|St))(?<!\b(?:e\.g|i\.e|Mrs|Fig))(?<!\bProf)"
    r"[.!?][\"”’)]?(?=\s+[\"“«(]?\s?[A-ZÀ-Ý])"
)
_FEWEST_WORDS = 5  # "Not quite." gives no reason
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
    return _render(parse(text, values or {}))


def first_sentence_and_rest(text: str, values: Mapping[str, str]) -> tuple[SafeString, SafeString]:
    """Render prose in two parts. The first is empty if the prose opens with anything but a paragraph."""
    tokens = parse(text, values)
    if not tokens or tokens[0].type != "paragraph_open":
        return SafeString(), _render(tokens)
    opening, paragraph, closing, *later = tokens
    first, rest = (
        [opening, paragraph.copy(children=part), closing] if part else []
        for part in _split_at_sentence_end(paragraph.children or [])
    )
    return _render(first), _render(rest + later)


def _split_at_sentence_end(tokens: list[Token]) -> tuple[list[Token], list[Token]]:
    """Split a paragraph after its first sentence of a few words, never inside emphasis, a link or a formula."""
    tokens = [Token("text", "", 0, content="\n") if token.type == "softbreak" else token for token in tokens]
    # One string for the whole paragraph, with a stand-in for each character that is not plain text.
    pieces, depth = [], 0
    for token in tokens:
        depth += token.nesting
        pieces.append(token.content if token.type == "text" and not depth else re.sub(r"\S", "X", token.content))
    whole = "".join(pieces)
    ends = (found.end() for found in _SENTENCE_END.finditer(whole))
    left = next((end for end in ends if len(whole[:end].split()) >= _FEWEST_WORDS), len(whole) + 1)
    for index, token in enumerate(tokens):
        if left <= len(token.content):
            before, after = (token.copy(content=part) for part in (token.content[:left], token.content[left:]))
            return [*tokens[:index], before], [after, *tokens[index + 1 :]]
        left -= len(token.content)
    return tokens, []


def _render(tokens: list[Token]) -> SafeString:
    markdown = _markdown()
    return mark_safe(_cleaner.clean(markdown.renderer.render(tokens, markdown.options, {})))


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
