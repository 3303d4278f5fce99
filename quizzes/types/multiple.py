"""Tick any number of options. With a key, only exactly the right ones are right."""

from __future__ import annotations

import re
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy

from analytics.grading import Verdict
from quizzes.types.base import Answer, Column, FormData, Option
from quizzes.types.options import OptionsQuestion

if TYPE_CHECKING:
    from analytics.cohort.answers import Answers
    from analytics.cohort.tallies.base import Tally

_SEPARATORS = (r"(;)", r"([;,|\n])")


class MultipleChoiceQuestion(OptionsQuestion):
    title = gettext_lazy("Multiple choice: tick all that apply")
    author_marks_key = True
    takes_several = True
    example = {
        "options": [
            {"label": "Prevalence", "correct": True},
            {"label": "Specificity", "correct": True},
            {"label": "Sample size"},
        ]
    }

    def read_form(self, data: FormData) -> Answer | None:
        return self.posted_options(data) or None

    def read_cell(self, text: str) -> Answer:
        try:
            return self._read_list(text, _SEPARATORS[0])
        except ValueError:
            return self._read_list(text, _SEPARATORS[1])

    def _read_list(self, text: str, separator: str) -> list[int]:
        """A label may hold the separator itself, so the longest run of pieces that names an option wins."""
        if whole := [option.id for option in self.options if option.label == text.strip()]:
            return whole
        pieces = re.split(separator, text.strip(), maxsplit=20 * len(self.options))
        longest = max(len(re.split(separator, option.label)) for option in self.options)
        chosen = set()
        while pieces:
            runs = range(min(longest, len(pieces)), 1, -2)
            length = next((run for run in runs if self.options_like("".join(pieces[:run]))), 1)
            if label := "".join(pieces[:length]).strip():
                chosen.add(self.find_option(label).id)
            pieces = pieces[length + 1 :]
        return sorted(chosen) or [self.find_option(text).id]

    def describe(self, answer: Answer) -> str:
        return "; ".join(option.label for option in self.options if option.id in answer)

    def sample(self, random: Random) -> Answer:
        return sorted(random.sample(list(self.by_id), random.randint(1, len(self.options))))

    def form_data(self, answer: Answer) -> dict[str, list[str]]:
        return {self.question.field_name: [str(option) for option in answer]}

    def options_in(self, answer: Answer) -> tuple[int, ...]:
        return tuple(answer)

    def grade(self, answer: Answer) -> Verdict | None:
        if not self.graded:
            return None
        right = all(option.correct == (option.id in answer) for option in self.options)
        return Verdict.CORRECT if right else Verdict.WRONG

    def grade_of_option(self, option: Option) -> Verdict | None:
        return Verdict.CORRECT if option.correct else Verdict.WRONG

    def summarise(self, answers: Answers) -> Tally:
        from analytics.cohort.tallies.options import TickCounts

        return self.counted(TickCounts, answers)

    def columns(self) -> list[Column]:
        def ticked(option: int, answer: Answer) -> int:
            return int(option in answer)

        labels = {0: "Not ticked", 1: "Ticked"}
        return [
            Column("", "Options ticked, separated by semicolons", self.describe),
            *(
                Column(f"_{option.number}", option.label, partial(ticked, option.id), numeric=True, labels=labels)
                for option in self.options
            ),
        ]
