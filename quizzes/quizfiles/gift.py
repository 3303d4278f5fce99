"""GIFT, Moodle's text format: `::name:: wording {=right ~wrong ####feedback}`, with a blank line between questions."""

import re
from collections.abc import Iterator
from decimal import Decimal
from html import escape
from typing import cast, get_args

from django.conf import settings
from django.utils.translation import gettext as _

from analytics.probability.numbers import read_decimal
from quizzes.authoring.draft import Draft, Written
from quizzes.quizfiles.bank import FULL_CREDIT, Answer, Item, ItemType, draft_from, true_or_false
from quizzes.quizfiles.bank_export import Entry, category_of, entries_of, written
from quizzes.quizfiles.markup import Markup, Text
from quizzes.quizfiles.remarks import LeftOut

CATEGORY = "$CATEGORY:"
BLANK = "_____"
MOST_ANSWERS = 1000
ANSWERS = re.compile(r"\{\s*(?:[=~#]|(?:T|F|TRUE|FALSE)\s*[#}])")

# While a question is taken apart, each escaped sign is hidden as a surrogate, which no decoded text holds.
_HIDDEN = {sign: chr(0xD800 + ord(sign)) for sign in "\\~=#{}:n"}
_REVEALED = {ord(hidden): "\n" if sign == "n" else sign for sign, hidden in _HIDDEN.items()}
_ESCAPED = {ord(sign): f"\\{sign}" for sign in "\\~=#{}:"} | {ord("\n"): r"\n"}
_MARKUP = re.compile(rf"\s*\[({'|'.join(get_args(Markup))})\]")
_CREDIT = re.compile(r"\s*%(-?\d{1,3}(?:[.,]\d{1,10})?)%")
_LANGUAGE = re.compile(r"^// language: (\S+)", re.MULTILINE)
_TRUTHS = {"T": True, "TRUE": True, "F": False, "FALSE": False}


def read(text: str, name: str) -> Draft:
    language = _LANGUAGE.search(text)
    return draft_from(_items(text), name, language[1] if language else None)


def _items(text: str) -> Iterator[Item]:
    for line, block in _blocks(text):
        if block.startswith(CATEGORY):
            yield Item(line, ItemType.CATEGORY, block.removeprefix(CATEGORY).strip())
        else:
            yield _item(line, _hide_escapes(block))


def _hide_escapes(text: str) -> str:
    for sign, hidden in _HIDDEN.items():  # the backslash first
        text = text.replace("\\" + sign, hidden)
    return text


def _paragraphs(text: str) -> Iterator[tuple[int, str]]:
    """Split text into numbered runs of lines. A category, or a name after a closing brace, also starts one."""
    start, lines = 0, list[str]()
    for number, raw in enumerate([*text.split("\n"), ""], 1):
        if (line := raw.strip()).startswith("//"):
            continue
        if lines and (
            not line
            or line.startswith(CATEGORY)
            or lines[0].startswith(CATEGORY)
            or (line.startswith("::") and lines[-1].endswith("}"))
        ):
            yield start, "\n".join(lines)
            lines = []
        if line:
            start = start if lines else number
            lines.append(line)


def _blocks(text: str) -> Iterator[tuple[int, str]]:
    """Split text into numbered questions. A blank line between a question's braces, or just before, ends none."""
    start, parts, last_brace = 0, list[str](), ""
    for line, paragraph in _paragraphs(text):
        braces = re.sub("[^{}]+", "", _hide_escapes(paragraph))
        if last_brace:
            continues = last_brace == "{" and not braces.startswith("{")
        else:
            continues = paragraph.startswith("{") or (len(parts) == 1 and parts[0].endswith("::"))
        if parts and (not continues or paragraph.startswith(CATEGORY) or parts[0].startswith(CATEGORY)):
            yield start, "\n".join(parts)
            parts, last_brace = [], ""
        start, last_brace = start if parts else line, braces[-1:] or last_brace
        parts.append(paragraph)
    if parts:
        yield start, "\n".join(parts)


def _item(line: int, block: str) -> Item:
    name = ""
    if block.startswith("::") and "::" in block[2:]:
        name, block = block[2:].split("::", 1)
    item = Item(line, ItemType.DESCRIPTION, name.translate(_REVEALED).strip(), _text(block, "moodle"))
    if "{" in block or "}" in block:
        try:
            _read_question(item, block)
        except ValueError as error:
            item.problem = str(error)
    return item


def _read_question(item: Item, block: str) -> None:
    if block.count("{") > 1:
        raise ValueError(
            _("A question has one pair of braces. Leave a blank line between questions, and write \\{ in text.")
        )
    parts = re.fullmatch(r"([^{}]*)\{([^{}]*)\}([^{}]*)", block)
    if not parts:
        raise ValueError(_("A question needs one { and then one } round its answers. In text, write \\{ and \\}."))
    before, inside, after = parts.groups()
    item.wording = _text(before + BLANK + after if after else before, "moodle")
    if "####" in inside:
        inside, feedback = inside.rsplit("####", 1)
        item.explanation = _text(feedback, item.wording.markup)
    item.type, item.answers = _answers(inside, item.wording.markup)


def _text(text: str, inherited: Markup) -> Text:
    own = _MARKUP.match(text)
    content = text[own.end() if own else 0 :].translate(_REVEALED).strip()
    return Text(content, cast(Markup, own[1]) if own else inherited)


def _answers(inside: str, markup: Markup) -> tuple[ItemType | str, list[Answer]]:
    """Read what is between the braces, taking the question's type from its signs in the order that Moodle does."""
    laid_out = re.sub(r"~[^\S\n]*=", "=", inside)  # some write a right option as ~=
    body = laid_out.strip()
    if body.count("~") + body.count("=") > MOST_ANSWERS:
        raise ValueError(_("This question has too many answers."))
    if not body:
        return ItemType.ESSAY, []
    if body.startswith("#"):
        return ItemType.NUMBER, [_number(piece) for piece in _pieces(body[1:])]
    if "~" in inside:
        answers = [_answer(piece, markup) for piece in _pieces(body)]
        _check_signs(laid_out, several_right=sum(answer.credit > 0 for answer in answers) > 1)
        return ItemType.SINGLE if "=" in body else ItemType.SEVERAL, answers
    if "=" in body and "->" in body:
        return "matching", []
    word, _hash, feedback = (part.strip() for part in body.partition("#"))
    if word.upper() in _TRUTHS:
        return ItemType.SINGLE, true_or_false(_TRUTHS[word.upper()], bool(feedback.strip("# \n")))
    return ItemType.SHORT_ANSWER, [_answer(piece, "plain") for piece in _pieces(body)]


def _check_signs(inside: str, *, several_right: bool) -> None:
    """Refuse a sign that seems part of an option's text: Moodle takes "n = 5" for two options, the second one right."""
    body, lines = inside.strip(), inside.split("\n")[1:]
    if not body.startswith(("=", "~")):
        raise ValueError(_("Start each option with = if it is right, or with ~ if it is wrong."))
    one_a_line = sum(line.startswith(("=", "~")) for line in lines) > 1
    if one_a_line:
        stray = any(re.search("[=~]", line[1:]) for line in lines)
    else:  # a stray = shows by its spacing, and by making a second option right
        spacings = {(before.isspace(), after.isspace()) for before, after in re.findall(r"(?s)(?=(.)[=~](.))", body)}
        stray = several_right and "=" in body and len(spacings) > 1
    if stray:
        raise ValueError(_("An option or its feedback has = or ~ inside it. Write \\= or \\~."))


def _pieces(body: str) -> list[str]:
    return [piece for piece in re.split("(?=[=~])", body) if piece.strip()]


def _answer(piece: str, markup: Markup) -> Answer:
    credit, typed, feedback = _split_answer(piece)
    return Answer(credit, _text(typed, markup), feedback)


def _split_answer(piece: str) -> tuple[Decimal, str, bool]:
    typed, _hash, feedback = piece[piece.startswith(("=", "~")) :].partition("#")
    has_feedback = bool(_text(feedback, "plain").content)
    if stated := _CREDIT.match(typed):
        return Decimal(stated[1].replace(",", ".")), typed[stated.end() :], has_feedback
    return Decimal(0 if piece.startswith("~") else FULL_CREDIT), typed, has_feedback


def _number(piece: str) -> Answer:
    credit, typed, has_feedback = _split_answer(piece)
    typed = typed.translate(_REVEALED).strip()
    if typed in ("", "*"):
        return Answer(credit, has_feedback=has_feedback)
    if ".." in typed:
        low, high = map(read_decimal, typed.split("..", 1))
        value, tolerance = (low + high) / 2, (high - low) / 2
    else:
        centre, _colon, margin = typed.partition(":")
        value, tolerance = read_decimal(centre), read_decimal(margin or "0")
    return Answer(credit, has_feedback=has_feedback, value=value, tolerance=abs(tolerance))


def write(draft: Draft) -> Written:
    left_out = LeftOut()
    entries = entries_of(draft, left_out)
    for entry in entries:
        if entry.image:
            left_out.add(_("Images, which Moodle XML can hold and GIFT cannot"), entry.name)
        if entry.ordered:
            left_out.add(_("The order of bands, which Moodle XML keeps (turn off shuffling in Moodle)"), entry.name)
    language = draft.quiz.language
    comment = "" if language == settings.LANGUAGE_CODE else f"// language: {language}\n"
    blocks = [f"{comment}{CATEGORY} {category_of(draft)}", *map(_block, entries)]
    return Written(("\n\n".join(blocks) + "\n").encode(), left_out.sentences())


def _block(entry: Entry) -> str:
    wording = entry.wording + (f"<p>[{escape(entry.image_alt)}]</p>" if entry.image else "")
    head = f"::{entry.name.translate(_ESCAPED)}::[html]{wording.translate(_ESCAPED)}"
    if entry.type is ItemType.DESCRIPTION:
        return head
    lines = [_option(entry, answer) for answer in entry.answers]
    if entry.feedback:
        lines.append("####" + entry.feedback.translate(_ESCAPED))
    return head + ("{#" if entry.type is ItemType.NUMBER else "{") + "".join(f"\n  {line}" for line in lines) + "\n}"


def _option(entry: Entry, answer: Answer) -> str:
    """Write an option. One = makes a single choice; further right ones take ~%100%, or it would be a short answer."""
    if entry.type is ItemType.NUMBER:
        return f"={written(answer.value)}:{written(answer.tolerance)}"
    first_right = next(other for other in entry.answers if other.credit > 0)
    if entry.type is ItemType.SINGLE and answer is first_right:
        sign = "="
    else:
        sign = f"~%{written(answer.credit)}%" if answer.credit else "~"
    return f"{sign}[plain]{answer.text.content.translate(_ESCAPED)}"
