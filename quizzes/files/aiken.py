"""Aiken: a question, its options as `A. text` or `A) text`, and a line such as `ANSWER: B`. All of it is plain text."""

import re
from collections.abc import Iterator
from decimal import Decimal
from string import ascii_uppercase

from django.utils.translation import gettext as _

from quizzes.files.bank import FULL_CREDIT, Answer, Item, Kind, draft_from
from quizzes.files.draft import Draft
from quizzes.files.markup import Text
from quizzes.files.remarks import excerpt, fault

ANSWER_LINE = re.compile(r"^[^\S\n]*answer[^\S\n]*:(.*)", re.IGNORECASE | re.MULTILINE)
_OPTION = re.compile(r"([A-Za-z])[.)](.*)")


def read(text: str, name: str) -> Draft:
    return draft_from(_items(text), name)


def _items(text: str) -> Iterator[Item]:
    start, wording, options = 0, list[str](), dict[str, str]()
    for number, raw in enumerate(text.split("\n"), 1):
        if not (line := raw.strip()):
            continue
        option, next_letter = _OPTION.fullmatch(line), ascii_uppercase[len(options) : len(options) + 1]
        if answer := ANSWER_LINE.match(line):
            right = _right_letters(answer[1], options, number)
            answers = [Answer(Decimal(FULL_CREDIT * (key in right)), Text(label)) for key, label in options.items()]
            kind = Kind.SINGLE if len(right) == 1 else Kind.SEVERAL
            yield Item(start, kind, wording=Text("\n".join(wording)), answers=answers)
            wording, options = [], {}
        elif wording and option and option[1].upper() == next_letter:
            options[next_letter] = option[2]
        elif options:
            message = _("Expected option %(letter)s or a line such as “ANSWER: A”, but found “%(text)s”.")
            raise fault(number, message % {"letter": next_letter, "text": excerpt(line)})
        else:
            start = start if wording else number
            wording.append(line)
    if wording:
        raise fault(start, _("This question needs its options and then a line such as “ANSWER: A”."))


def _right_letters(typed: str, options: dict[str, str], line: int) -> set[str]:
    if not options:
        raise fault(line, _("This answer follows no options. Start them with “A.” or “A)”, one a line."))
    letters = set(re.findall(r"[^\s,;.)]+", typed.upper()))
    if not letters or not letters <= options.keys():
        raise fault(line, _("The answer must be one of the letters %(letters)s.") % {"letters": ", ".join(options)})
    return letters
