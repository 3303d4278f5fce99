"""Text from a question bank, as our Markdown or as a plain label."""

import re
from base64 import b64decode
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from html import escape
from typing import Any, Literal
from urllib.parse import unquote

from bs4 import BeautifulSoup, Tag
from django.utils.translation import gettext as _
from markdown_it import MarkdownIt
from markdownify import MarkdownConverter

from quizzes import limits
from quizzes.authoring.images import checked_image
from quizzes.errors import Refused
from quizzes.models import Image
from quizzes.text import richtext

# As GIFT names them. Moodle's own is HTML in which a line break counts.
Markup = Literal["moodle", "html", "markdown", "plain"]
# Takes the name of something that was lost.
Lose = Callable[[str], None]

# How Moodle addresses a file that comes with the question.
EMBEDDED = "@@PLUGINFILE@@/"
MOST_TAGS = 3000
MOST_CHARACTERS = 10 * limits.TEXT_CHARACTERS

_MEDIA = ["audio", "embed", "iframe", "math", "object", "svg", "video"]
_EMPHASIS = ["b", "del", "em", "i", "s", "strong"]
_OTHER_TAGS = (
    "a abbr big blockquote body br caption center cite code col colgroup dd div dl dt figcaption figure font h[1-6] "
    r"head hr html img ins kbd li mark ol p pre q script small span strike style sub sup t[dhrt] table tbody tfoot "
    r"thead u ul \w+:\w+"
)
_KNOWN_TAG = "|".join([*_OTHER_TAGS.split(), *_MEDIA, *_EMPHASIS])
# People write "<LLN" and "R&D" in HTML without escaping them.
_NOT_MARKUP = re.compile(
    rf"&(?!#?\w+;)|<(?!/[a-z]|!--|[a-z][\w:-]*\s+[\w:-]+\s*=|(?:{_KNOWN_TAG})\s*/?>)",
    re.IGNORECASE,
)
_INLINE_IMAGE = re.compile(r"(?<=data:image/)\w+;base64,[\w+/=\s]*")
_TEX = re.compile(r"\\\((.{1,1000}?)\\\)|\\\[(.{1,1000}?)\\\]|\$\$(.{1,1000}?)\$\$", re.DOTALL)
_MARKDOWN_SIGN = re.compile(r"[\\`*\[\]$~|]|&(?=#?\w+;)|<(?=[^\s<>]+>)")
_MARKDOWN_LINE = re.compile(r"^ *(?:\d{1,9}(?=[.)](?: |$))|(?=#+(?: |$)|\+(?: |$)|-(?![^\s:-])|:-|=+ *$))", re.M)
_SHIFTED = {
    "sup": (str.maketrans("0123456789+-−()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾"), "^"),
    "sub": (str.maketrans("0123456789+-−()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₍₎"), "_"),
}


@dataclass(frozen=True)
class Text:
    """Text as a bank holds it, with the `files` that it may address, in base64."""

    content: str = ""
    markup: Markup = "plain"
    files: Mapping[str, str] = field(default_factory=dict)

    @property
    def tags(self) -> int:
        """Estimate how many tags it has as HTML, which decides how long it takes to read."""
        content = _INLINE_IMAGE.sub("", self.content)
        return sum(map(content.count, "<\n*_`[|~" if self.markup == "markdown" else "<\n"))


def to_markdown(text: Text, lose: Lose) -> str:
    return _markdown(_soup(text, lose), text, lose)


def to_wording(text: Text, lose: Lose) -> tuple[str, Image | None, str]:
    """Convert text to Markdown, and give with it the first image that comes with the file, and its alt text."""
    soup = _soup(text, lose)
    for tag in soup.find_all("img")[:10]:
        if image := _image(str(tag.get("src", "")), text.files):
            alt = " ".join(str(tag.extract().get("alt", "")).split())[: limits.LABEL_CHARACTERS]
            if not alt:
                lose(_("A description of the image, which the file lacks (please write one)"))
            return _markdown(soup, text, lose), image, alt or _("An image that goes with this question")
    return _markdown(soup, text, lose), None, ""


def to_label(text: Text, lose: Lose) -> str:
    if text.markup == "plain":
        _check_length(text)
        return " ".join(line.strip() for line in text.content.split("\n")).strip()
    soup = _soup(text, lose, inline=True)
    _drop_images(soup, lose)
    if soup.find([*_EMPHASIS, "a", "table"]) or _TEX.search(soup.get_text()):
        lose(_("Formatting and formulas in options, which are plain text here"))
    for tag in soup.find_all(["br", "div", "li", "p", "td", "th"]):
        tag.insert_before(" ")
        tag.insert_after(" ")
    return re.sub(r"[ \t\n]+", " ", soup.get_text()).strip()


def escape_markdown(text: str) -> str:
    """Escape only what Markdown would act on, so that the result is still pleasant to edit."""

    def underscores(run: re.Match[str]) -> str:
        before, after = run.string[run.start() - 1 : run.start()], run.string[run.end() : run.end() + 1]
        inert = (before.isalnum() and after.isalnum()) or (before == after == " " and run.start() > 1)
        return run[0] if inert else run[0].replace("_", r"\_")

    return _MARKDOWN_LINE.sub(r"\g<0>\\", re.sub("_+", underscores, _MARKDOWN_SIGN.sub(r"\\\g<0>", text)))


def _check_length(text: Text) -> None:
    if len(_INLINE_IMAGE.sub("", text.content)) > MOST_CHARACTERS or text.tags > MOST_TAGS:
        raise Refused(_("Its text is too long."))


def _soup(text: Text, lose: Lose, *, inline: bool = False) -> BeautifulSoup:
    _check_length(text)
    # Wrapped, or Beautiful Soup warns about a text that looks like an address.
    soup = BeautifulSoup(f"<div>{_html(text, inline)}</div>", "html.parser")
    for tag in soup.find_all([*_MEDIA, "script", "style"]):
        if tag.extract().name in _MEDIA:
            lose(_("Video, sound, MathML and other embedded content"))
    for tag in soup.find_all("a", href=re.compile(EMBEDDED)):
        lose(_("Attached files"))
        tag.unwrap()
    if soup.find(rowspan=re.compile(r"[2-9]|\d\d")):
        lose(_("Table cells that span rows (please check the table)"))
    for tag in soup.find_all("blockquote"):
        tag.name = "div"
    for tag in soup.find_all(list(_SHIFTED)):
        tag.replace_with(_shifted(tag))
    soup.smooth()
    return soup


def _html(text: Text, inline: bool) -> str:
    if text.markup == "plain":
        return escape(text.content).replace("\n", "<br>")
    if text.markup == "markdown":
        markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("blockquote")
        html = markdown.renderInline(text.content) if inline else markdown.render(text.content)
    elif text.markup == "moodle":
        html = re.sub(r"(?<!>)\n(?!<[a-z/])", "<br>", text.content)
    else:
        html = text.content
    return _NOT_MARKUP.sub(lambda sign: escape(sign[0]), html)


def _shifted(tag: Tag) -> str:
    """Write a superscript or subscript in plain text, since 10<sup>9</sup> without its tag would read 109."""
    (signs, mark), content = _SHIFTED[tag.name], tag.get_text()
    if all(ord(sign) in signs for sign in content):
        return content.translate(signs)
    return content if content.strip() in ("", "st", "nd", "rd", "th", "e", "er", "®") else f"{mark}({content})"


def _image(address: str, files: Mapping[str, str]) -> Image | None:
    name = unquote(address.removeprefix(EMBEDDED).partition("?")[0])
    encoded = address.partition("base64,")[2] if address.startswith("data:") else files.get(name, "")
    try:
        return checked_image(b64decode(encoded))
    except ValueError:
        return None


def _drop_images(soup: BeautifulSoup, lose: Lose) -> None:
    for tag in soup.find_all("img"):
        lose(_("Images other than one PNG, JPEG, GIF or WebP that the file holds for the wording"))
        tag.replace_with(f"[{tag['alt']}]" if tag.get("alt") else "")


def _markdown(soup: BeautifulSoup, text: Text, lose: Lose) -> str:
    _drop_images(soup, lose)
    soup.smooth()
    options: dict[str, Any] = {"formulas": text.markup != "plain", "heading_style": "atx", "table_infer_header": True}
    markdown = _Converter(**options).convert_soup(soup)
    shown, written = richtext.to_plain(markdown[: limits.TEXT_CHARACTERS]), soup.get_text()
    if any(shown.count(sign) > written.count(sign) for sign in "*~"):  # Markdown cannot stress part of "a:b"
        markdown = _Converter(**options, strip=_EMPHASIS).convert_soup(soup)
    return re.sub(r"(?:  \n){2,}", "\n\n", markdown).strip()


class _Converter(MarkdownConverter):
    options: dict[str, Any]

    def escape(self, text: str, parent_tags: set[str]) -> str:
        pieces, position = [], 0
        for formula in _TEX.finditer(text) if self.options["formulas"] else ():
            latex = " ".join("".join(formula.groups("")).split())
            pieces += [escape_markdown(text[position : formula.start()]), latex and f"${latex}$"]
            position = formula.end()
        return "".join([*pieces, escape_markdown(text[position:])])
