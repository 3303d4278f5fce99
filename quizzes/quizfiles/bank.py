"""A question bank as Moodle sees it, and the draft that it becomes. GIFT, Aiken and Moodle XML are read into this."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import Enum, auto
from pathlib import PurePath

from django.utils.translation import gettext as _

from quizzes import limits
from quizzes.authoring.draft import Draft
from quizzes.authoring.questions import check_fields, check_key_is_free, prepare_question
from quizzes.errors import Refused
from quizzes.language import offered_language
from quizzes.models import Question, Quiz
from quizzes.quizfiles import markup
from quizzes.quizfiles.bank_html import without_unit
from quizzes.quizfiles.bank_numbers import Range, estimate_settings
from quizzes.quizfiles.markup import Lose, Text
from quizzes.quizfiles.remarks import LeftOut, excerpt, too_many_questions
from quizzes.text.plaintext import printable
from quizzes.types.bank import FULL_CREDIT

# Questions of every kind, descriptions and categories.
MOST_ITEMS = 5 * limits.QUESTIONS
MOST_TAGS = 1000 * limits.QUESTIONS


class ItemType(Enum):
    CATEGORY = auto()
    DESCRIPTION = auto()
    SINGLE = auto()
    SEVERAL = auto()
    NUMBER = auto()
    SHORT_ANSWER = auto()
    ESSAY = auto()


@dataclass(frozen=True)
class Answer:
    """An option or an accepted answer. `credit` is in percent; a number has a `value` and no text."""

    credit: Decimal
    text: Text = field(default_factory=Text)
    has_feedback: bool = False
    value: Decimal | None = None
    tolerance: Decimal = Decimal(0)


@dataclass
class Item:
    """One entry of a bank. A `type` that Quizsite lacks is given by its name, and a category's `name` is its path."""

    line: int
    type: ItemType | str
    name: str = ""
    wording: Text = field(default_factory=Text)
    answers: list[Answer] = field(default_factory=list)
    explanation: Text = field(default_factory=Text)
    unit: str = ""
    # The names of things that only one format has.
    lost: list[str] = field(default_factory=list)
    # Why the item could not be read, if it could not.
    problem: str = ""


def true_or_false(truth: bool, has_feedback: bool) -> list[Answer]:
    options = ((_("True"), truth), (_("False"), not truth))
    return [Answer(Decimal(FULL_CREDIT * right), Text(label), has_feedback) for label, right in options]


def draft_from(items: Iterable[Item], file_name: str, language: str | None = None) -> Draft:
    """Make a quiz of the items that fit, with a list of the rest. `language` is the one that the file states."""
    bank = _Bank(offered_language(language))
    for item in list(_within_limits(items)):
        bank.add(item)
    return bank.draft(PurePath(file_name).name.partition(".")[0].replace("_", " "))


def _within_limits(items: Iterable[Item]) -> Iterator[Item]:
    tags = 0
    for count, item in enumerate(items):
        if count == MOST_ITEMS:
            raise too_many_questions(item.line)
        texts = (item.wording, item.explanation, *(answer.text for answer in item.answers))
        tags += sum(min(text.tags, markup.MOST_TAGS) for text in texts)  # a longer text is left out unread
        if tags > MOST_TAGS:
            message = _("A question bank can have at most %(most)d HTML tags. Split this one before line %(line)d.")
            raise Refused(message % {"most": MOST_TAGS, "line": item.line})
        yield item


class _Bank:
    def __init__(self, language: str) -> None:
        self.quiz = Quiz(language=language)
        self.questions: list[tuple[Question, Item, list[str]]] = []
        self.categories: list[str] = []
        self.left_out = LeftOut()

    def add(self, item: Item) -> None:
        lost = list(item.lost)
        try:
            if item.problem:
                raise Refused(item.problem)
            if isinstance(item.type, str):
                self.left_out.add(_("Questions of the kind “%(kind)s”") % {"kind": excerpt(item.type)}, _place(item))
            elif item.type is ItemType.CATEGORY:
                self._add_category(item.name)
            elif item.type is ItemType.DESCRIPTION:
                self._add_description(item)
            else:
                self.questions.append((_question(item, self.quiz.language, lost.append), item, lost))
        except (ValueError, RecursionError) as error:  # markdownify trips on odd attributes and deep nesting
            cause = str(error) if isinstance(error, Refused) else _("Its HTML cannot be read.")
            self.left_out.add(_("Questions that do not fit (%(cause)s)") % {"cause": cause.rstrip(".")}, _place(item))
        if len(self.questions) > limits.QUESTIONS:
            raise too_many_questions(item.line)

    def _add_category(self, path: str) -> None:
        """Note a category's name, unless it is Moodle's own. A slash within a name is written twice."""
        name = printable(re.split(r"(?<!/)/(?!/)", path)[-1].replace("//", "/"))
        if name and name != "top" and not name.startswith(("$", "Default for ")) and name not in self.categories:
            self.categories.append(name)

    def _add_description(self, item: Item) -> None:
        if self.questions:
            self.left_out.add(_("Descriptions between questions"), _place(item))
            return
        text = markup.to_markdown(item.wording, lambda what: self.left_out.add(what, _place(item)))
        introduction = printable(f"{self.quiz.introduction}\n\n{text}")
        check_fields(Quiz(introduction=introduction), exclude=["owner", "slug", "title"])
        self.quiz.introduction = introduction

    def draft(self, file_title: str) -> Draft:
        if not self.questions:
            message = _("This file holds no question that can be imported from GIFT, Aiken or Moodle XML.")
            raise Refused(" ".join([message, *self.left_out.sentences()]))
        title = self.categories[0] if len(self.categories) == 1 else printable(file_title)
        self.quiz.title = title[: limits.NAME_CHARACTERS].strip() or _("Imported quiz")
        for name in self.categories if len(self.categories) > 1 else ():
            self.left_out.add(_("The division into categories"), f"“{excerpt(name)}”")
        keys = _names_as_keys([item.name for _question, item, _lost in self.questions])
        for number, (question, item, lost) in enumerate(self.questions):
            question.key = keys[number] if keys else f"q{number + 1}"
            for what in lost:
                self.left_out.add(what, _("%(key)s (line %(line)d)") % {"key": question.key, "line": item.line})
            if item.name and item.name.lower() != question.key:
                self.left_out.add(_("Question names, which became keys"), f"“{excerpt(item.name)}” → {question.key}")
        return Draft(self.quiz, [entry[0] for entry in self.questions], left_out=self.left_out.sentences())


def _place(item: Item) -> str:
    name = item.name or re.sub(r"</?[a-z][^<>]*>", " ", item.wording.content[:1000])
    return _("“%(name)s” (line %(line)d)") % {"name": excerpt(printable(name)), "line": item.line}


def _names_as_keys(names: list[str]) -> list[str] | None:
    """Give the items' names as keys, or None unless every one of them can be a key."""
    keys = [name.lower() for name in names]
    try:
        for position, key in enumerate(keys):
            prepare_question(question=Question(key=key, type="text", wording="?"), language="en")
            check_key_is_free(key=key, others=keys[:position])
    except Refused:
        return None
    return keys


def _question(item: Item, language: str, lose: Lose) -> Question:
    if len(item.answers) > limits.OPTIONS:
        raise Refused(_("It has more than %(most)d answers.") % {"most": limits.OPTIONS})
    content, stated_unit = (
        without_unit(item.wording.content) if item.type is ItemType.NUMBER else (item.wording.content, "")
    )
    wording, image, alt = markup.to_wording(replace(item.wording, content=content), lose)
    question = Question(key="q", type="text", wording=wording or markup.escape_markdown(alt), image=image)
    question.image_alt, question.explanation = printable(alt), markup.to_markdown(item.explanation, lose)
    if any(0 < answer.credit < FULL_CREDIT for answer in item.answers):
        lose(_("Partial credit, since an answer is either right or wrong here"))
    elif any(answer.credit < 0 for answer in item.answers) and item.type is not ItemType.SEVERAL:
        lose(_("Negative marks"))
    if any(answer.has_feedback for answer in item.answers):
        lose(_("Feedback on particular answers"))

    best = max((answer.credit for answer in item.answers), default=0)
    right = [answer for answer in item.answers if answer.credit == best > 0]
    if item.type in (ItemType.SINGLE, ItemType.SEVERAL):
        question.type = "choice" if item.type is ItemType.SINGLE else "multiple"
        right = right if item.type is ItemType.SINGLE else [answer for answer in item.answers if answer.credit > 0]
        question.options = [
            {"label": markup.to_label(answer.text, lose), "correct": answer in right} for answer in item.answers
        ]
    elif item.type is ItemType.NUMBER:
        ranges = [Range(answer.value, answer.tolerance, answer in right) for answer in item.answers]
        question.type, question.settings = "estimate", estimate_settings(ranges, stated_unit or item.unit, lose)
    elif item.type is ItemType.SHORT_ANSWER:
        lose(_("The marking of short answers, which became free text with the right answer in the explanation"))
        answers = "; ".join(markup.to_label(answer.text, lose) for answer in right)
        key = _("Right answer: %(answers)s") % {"answers": answers} if right else ""
        question.explanation = f"{markup.escape_markdown(key)}\n\n{question.explanation}"
    prepare_question(question=question, language=language)
    if item.type not in (ItemType.SHORT_ANSWER, ItemType.ESSAY) and not question.behaviour.graded:
        lose(_("Marking, since the file names no right answer"))
    return question
