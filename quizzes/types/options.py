"""What the types that offer a list of options share."""

from __future__ import annotations

import re
import secrets
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext as _

from analytics.grading import Verdict
from analytics.probability.bands import Band
from analytics.probability.numbers import tidy
from quizzes import limits
from quizzes.errors import Refused
from quizzes.types.base import Answer, Column, FormData, Option, QuestionType

if TYPE_CHECKING:
    from analytics.cohort.answers import Answers
    from analytics.cohort.tallies.options import OptionCounts


def label_key(label: str) -> str:
    """A label however it is spaced, dashed or punctuated, keeping whatever changes its meaning (`<`, `1.5`, `1:10`)."""
    text = re.sub(r"(?<=\d),(?=\d)", ".", tidy(label)).replace("<=", "≤").replace(">=", "≥")
    text = re.sub(r"(?<=[^\W\d])-(?=[^\W\d])| - (?=[^\W\d])", " ", text)
    return re.sub(r"[\s'’‘\"“”«»!?()_]|[.,:;](?!\s?\d)", "", text) or text


class OptionsQuestion(QuestionType):
    template = "questions/options.html"
    has_options = True

    def identity(self, label: str) -> Any:
        """What makes an option the one that was stored before, when it comes without an id."""
        return label

    def arrange_options(self, previous: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
        options = [{**option, "label": option["label"].strip()} for option in self.question.options]
        self._check_labels([option["label"] for option in options])
        if not self.author_marks_key and any(option.get("correct") for option in options):
            raise Refused(_("Options of this type of question cannot be marked right."), "options")
        unclaimed = {option["id"] for option in previous}
        for option in options:
            option["id"] = option.get("id") if option.get("id") in unclaimed else None
            unclaimed.discard(option["id"])
        known = {self.identity(option["label"]): option["id"] for option in previous if option["id"] in unclaimed}
        return [
            {
                # Random, so that a form left open can never name an option that has since been replaced.
                "id": option["id"] or known.pop(self.identity(option["label"]), None) or 1 + secrets.randbelow(10**9),
                "label": option["label"],
                "correct": bool(option.get("correct")),
            }
            for option in options
        ]

    def _check_labels(self, labels: list[str]) -> None:
        if not (1 if self.takes_several else 2) <= len(labels) <= limits.OPTIONS:
            raise Refused(_("Give between 2 and %(most)d options.") % {"most": limits.OPTIONS}, "options")
        if not all(0 < len(label) <= limits.LABEL_CHARACTERS for label in labels):
            raise Refused(
                _("Each option needs 1 to %(most)d characters.") % {"most": limits.LABEL_CHARACTERS}, "options"
            )
        if repeated := [label for label, times in Counter(labels).items() if times > 1]:
            raise Refused(_("The option “%(label)s” is given twice.") % {"label": repeated[0]}, "options")

    @cached_property
    def options(self) -> Sequence[Option]:
        return tuple(
            Option(option["id"], number, option["label"], self.is_key(option))
            for number, option in enumerate(self.question.options, 1)
        )

    def is_key(self, option: Mapping[str, Any]) -> bool:
        return option["correct"]

    @cached_property
    def by_id(self) -> dict[int, Option]:
        return {option.id: option for option in self.options}

    def widget(self, data: FormData) -> dict[str, Any]:
        chosen = data.getlist(self.question.field_name)
        return {"choices": [(str(option.id), option.label, str(option.id) in chosen) for option in self.options]}

    def read_form(self, data: FormData) -> Answer | None:
        chosen = self.posted_options(data)
        if len(chosen) > 1:
            raise ValueError(_("Choose one answer."))
        return chosen[0] if chosen else None

    def posted_options(self, data: FormData) -> list[int]:
        posted = set(data.getlist(self.question.field_name)) - {""}
        chosen = sorted(option.id for option in self.options if str(option.id) in posted)
        if len(chosen) < len(posted):
            raise ValueError(_("The options have changed since you opened this page. Choose again."))
        return chosen

    def read_cell(self, text: str) -> Answer:
        return self.find_option(text).id

    def find_option(self, text: str) -> Option:
        """By label, and failing that by option number."""
        text = text.strip()
        matches = [option for option in self.options if option.label == text] or self.options_like(text)
        if not matches and (number := re.fullmatch(r"(\d{1,3})(?:[.,]0+)?", text)):
            matches = [option for option in self.options if option.number == int(number[1])]
        if len(matches) != 1:
            raise ValueError(
                _("“%(text)s” does not name one of the options: %(options)s.")
                % {"text": text[:80], "options": "; ".join(option.label for option in self.options)}
            )
        return matches[0]

    def options_like(self, text: str) -> list[Option]:
        key = label_key(text)
        return [option for option in self.options if label_key(option.label) == key]

    def describe(self, answer: Answer) -> str:
        return self.by_id[answer].label

    def sample(self, random: Random) -> Answer:
        return random.choice(self.options).id

    def options_in(self, answer: Answer) -> Sequence[int]:
        return (answer,)

    @cached_property
    def graded(self) -> bool:
        return any(option.correct for option in self.options)

    @property
    def key_text(self) -> str:
        return "; ".join(option.label for option in self.options if option.correct)

    def span(self, answer: Answer) -> Band:
        number = self.by_id[answer].number
        return Band(number, number)

    def grade_of_option(self, option: Option) -> Verdict | None:
        return self.grade(option.id)

    def counted(self, tally: type[OptionCounts], answers: Answers, truth: str = "") -> OptionCounts:
        def chosen(answer: Answer) -> set[int]:
            return {self.by_id[each].number - 1 for each in self.options_in(answer)}

        labels = [option.label for option in self.options]
        return tally.of(answers, labels, [self.grade_of_option(option) for option in self.options], chosen, truth)

    def columns(self) -> list[Column]:
        labels = {option.number: option.label for option in self.options}
        return [
            Column("", "Option chosen", self.describe),
            Column("_option", "Option number", lambda answer: self.by_id[answer].number, numeric=True, labels=labels),
        ]
