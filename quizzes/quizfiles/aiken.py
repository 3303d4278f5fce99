"""Aiken: a question, its options as `A. text` or `A) text`, and a line such as `ANSWER: B`. All of it is plain text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from string import ascii_uppercase

from django.utils.translation import gettext as _

from analytics.probability.numbers import tidy
from quizzes.authoring.draft import Draft
from quizzes.quizfiles.bank import FULL_CREDIT, Answer, Item, ItemType, draft_from
from quizzes.quizfiles.markup import Text
from quizzes.quizfiles.remarks import excerpt

ANSWER_LINE = re.compile(r"^[^\S\n]*answer[^\S\n]*:(.*)", re.IGNORECASE | re.MULTILINE)
_OPTION = re.compile(r"([A-Za-z])[.)](.*)")
_LETTER_AND_TEXT = re.compile(r"\(?([A-Za-z])(?:\s*([.):(–—-])|[\s,;])\s*(.+)")
_BETWEEN_LETTERS = re.compile(r"(?:[\s,;&]|\bAND\b)+")
_EXPLANATION = re.compile(r"(?:explanation|feedback|rationale)\s*:(.*)", re.IGNORECASE)


@dataclass
class _Question:
    """The lines of one question. `stray` holds the numbered lines after its options that are not the next option."""

    start: int
    wording: list[str] = field(default_factory=list)
    options: dict[str, str] = field(default_factory=dict)
    stray: list[tuple[int, str]] = field(default_factory=list)
    answer: str | None = None
    explanation: str = ""

    @property
    def next_letter(self) -> str:
        return ascii_uppercase[len(self.options) : len(self.options) + 1]


def read(text: str, name: str) -> Draft:
    return draft_from(map(_item, _questions(text)), name)


def _questions(text: str) -> Iterator[_Question]:
    """Split the text into questions. One that lacks its answer line ends where the wording of another starts."""
    question = None
    for number, raw in enumerate(text.split("\n"), 1):
        if not (line := raw.strip()):
            continue
        if question and question.answer is not None:
            if not question.explanation and (explanation := _EXPLANATION.fullmatch(line)):
                question.explanation = explanation[1].strip()
                continue
            yield question
            question = None
        question, option = question or _Question(number), _OPTION.fullmatch(line)
        letter = option[1].upper() if option else None
        if letter == "A" and question.stray and not _OPTION.fullmatch(question.stray[-1][1]):
            following = _split_off_wording(question)
            yield question
            question = following
        if answer := ANSWER_LINE.match(line):
            question.answer = answer[1].strip()
        elif option and question.wording and not question.stray and letter == question.next_letter:
            question.options[letter] = option[2].strip()
        elif question.options:
            question.stray.append((number, line))
        else:
            question.wording.append(line)
    if question:
        yield question


def _split_off_wording(question: _Question) -> _Question:
    """Move the last paragraph of stray lines to a new question."""
    taken = [question.stray.pop()]
    while question.stray and question.stray[-1][0] == taken[-1][0] - 1 and not _OPTION.fullmatch(question.stray[-1][1]):
        taken.append(question.stray.pop())
    return _Question(taken[-1][0], [line for _number, line in reversed(taken)])


def _item(question: _Question) -> Item:
    item = Item(question.start, ItemType.SINGLE, wording=Text("\n".join(question.wording)))
    try:
        right = _right_letters(question)
    except ValueError as error:
        item.problem = str(error)
        return item
    item.type, item.explanation = ItemType.SINGLE if len(right) == 1 else ItemType.SEVERAL, Text(question.explanation)
    for letter, label in question.options.items():
        item.answers.append(Answer(Decimal(FULL_CREDIT * (letter in right)), Text(label)))
    return item


def _right_letters(question: _Question) -> set[str]:
    """Read an answer such as `B`, `A, C` or `B. Its own text`. Raises `ValueError` if the question is not sound."""
    options, typed = question.options, question.answer
    if question.stray:
        message = _("Expected option %(letter)s or a line such as “ANSWER: A”, but found “%(text)s”.")
        raise ValueError(message % {"letter": question.next_letter, "text": excerpt(question.stray[0][1])})
    if typed is None:
        raise ValueError(_("This question needs its options and then a line such as “ANSWER: A”."))
    if not options:
        raise ValueError(_("This answer follows no options. Start them with “A.” or “A)”, one a line."))
    letters = {word.strip("().") for word in _BETWEEN_LETTERS.split(typed.upper()) if word}
    readings = [letters] if letters and letters <= options.keys() else []
    if with_text := _LETTER_AND_TEXT.fullmatch(typed):
        letter, mark, text = with_text[1].upper(), with_text[2], with_text[3]
        if mark and text[0].isalnum():  # what follows "B." is text, even if it is one letter
            readings = []
        if letter in options and _bare(text) == _bare(options[letter]):
            readings.append({letter})
    if not readings or readings[0] != readings[-1]:
        message = _("“%(answer)s” does not clearly name an answer. Give one of the letters %(letters)s.")
        raise ValueError(message % {"answer": excerpt(typed), "letters": ", ".join(options)})
    return readings[0]


def _bare(label: str) -> str:
    return tidy(label).strip("(). ")
