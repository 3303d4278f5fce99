"""A round's responses as one DataFrame. Every report and export starts here, so the privacy rules are applied here."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

import numpy as np
import pandas as pd
from django.utils.translation import gettext as _
from numpy.typing import NDArray

from analytics.cohort.answers import VERDICTS
from analytics.cohort.grouping import BLANK
from analytics.grading import Verdict
from quizzes.errors import Refused
from quizzes.models import Question, Response, Round
from quizzes.models.response import Release
from quizzes.privacy.groups import ShownGroup, merged_groups, round_groups
from quizzes.privacy.progress import results_version
from quizzes.privacy.rare_answers import People, hidden_in_rows, too_few
from quizzes.privacy.release import with_final_step
from quizzes.storage.paper import Paper, paper_of
from quizzes.storage.queries import answer_columns, raw_rows
from quizzes.types.base import Answer

_PERSON = {"name": "name", "email": "invitation__email"}
_KEYS = {"match_key": "match_key", "follows_key": "follows_key"}


class Withheld(Refused):
    """The round's answers may not be shown, to anyone."""


@dataclass(frozen=True, eq=False)
class Cohort:
    """`frame` has a row for each released response, in random order, and these columns:

    - `group`: categorical, with the labels of `groups`;
    - each question's `field_name` and `confidence_name`: categorical, NaN where blank, sequences as tuples;
    - `name` and `email`, in a named round; `match_key` and `follows_key`, when asked for.

    `waiting` people have answered but are not in it. `hidden` counts the answers to each question that are left blank.
    """

    paper: Paper
    groups: tuple[ShownGroup, ...]
    frame: pd.DataFrame
    waiting: int
    hidden: Mapping[Question, int]
    _protected: People
    _whole_frame: pd.DataFrame
    _verdicts: dict[Question, NDArray[np.int8]] = field(default_factory=dict, init=False, repr=False)

    @property
    def version(self) -> str:
        """Names the quiz and the responses that this holds."""
        return results_version(self.paper, len(self.frame))

    def answered(self, question: Question) -> People:
        return self.frame[question.field_name].notna().to_numpy()

    def per_answer(
        self, question: Question, function: Callable[[Answer], Any], *, blank: Any = None, dtype: Any = object
    ) -> NDArray[Any]:
        """`function` of each person's answer, or `blank`. It is called once for each distinct answer."""
        column = self.frame[question.field_name].cat
        values = [*map(function, column.categories), blank]
        return np.fromiter(values, dtype, len(values))[column.codes.to_numpy()]

    def verdicts(self, question: Question) -> NDArray[np.int8]:
        """Each person's grade on a graded question, as its place in `VERDICTS`, or `BLANK`. It is worked out once."""
        if question not in self._verdicts:
            grade = question.behaviour.grade
            self._verdicts[question] = self.per_answer(
                question, lambda answer: VERDICTS.index(grade(answer)), blank=BLANK, dtype=np.int8
            )
        return self._verdicts[question]

    def marks(self, question: Question) -> NDArray[np.int8]:
        """For each person: 1 if right, 0 if wrong, or `BLANK`."""
        marks = [*(verdict is Verdict.CORRECT for verdict in VERDICTS), BLANK]
        return np.array(marks, np.int8)[self.verdicts(question)]

    def regrouped(
        self, known: Sequence[tuple[str, int | None]], codes: NDArray[Any], among: People | None = None
    ) -> "Cohort":
        """The same people in other groups, of which the small ones are merged; see `merged_groups`."""
        groups, places = merged_groups(known, codes, self.paper.round.minimum_shown, among)
        cohort = replace(self, groups=groups, frame=self.frame.assign(group=_group_column(groups, places)))
        cohort._verdicts.update(self._verdicts)
        return cohort

    def grouped_for(self, *questions: Question) -> "Cohort":
        """The same people, with a group merged if too few in it answered all these questions."""
        among = self._answered_all(questions)
        if among.all():
            return self
        known = [(group.label, group.invited) for group in self.groups]
        return self.regrouped(known, self.frame["group"].cat.codes.to_numpy(), among)

    def too_few_answered(self, *questions: Question) -> bool:
        """Whether some people answered all these questions, but too few to be reported."""
        return too_few(self._answered_all(questions), self._protected, self.paper.round.minimum_shown)

    def row_by_row(self) -> "Cohort":
        """The same people, with only the answers that may stand in a row beside their group."""
        groups, minimum = self._whole_frame["group"].cat.codes.to_numpy(), self.paper.round.minimum_shown
        return self._hiding(lambda answered: hidden_in_rows(answered, groups, self._protected, minimum))

    def _answered_all(self, questions: Sequence[Question]) -> People:
        return np.logical_and.reduce([self._whole_frame[each.field_name].notna().to_numpy() for each in questions])

    def _hiding(self, choose: Callable[[People], People]) -> "Cohort":
        frame, hidden = self._whole_frame.copy(deep=False), {}
        for question in self.paper.questions:
            people = choose(frame[question.field_name].notna().to_numpy())
            if people.any():
                hidden[question] = int(people.sum())
                for name in (question.field_name, question.confidence_name):
                    frame[name] = _without(frame[name], people)
        return replace(self, frame=frame, hidden=hidden)


def load_cohort(round: Round, *, with_keys: bool = False) -> Cohort:
    paper = with_final_step(paper_of(round))
    if paper.round.is_sealed:
        raise Withheld(_("Answers stay sealed until this round closes, so that the roster cannot tell whose they are."))
    extra = (_PERSON if paper.round.named else {}) | (_KEYS if with_keys else {})
    rows = raw_rows(Response.objects.filter(round=round).order_by("pk"), "group", "release", *extra.values())
    if paper_of(round) is not paper:  # the quiz changed while the rows were read
        return load_cohort(round, with_keys=with_keys)
    if paper.round.withholds(len(rows)):
        raise Withheld(
            _("Fewer than %(minimum)d people answered, so the roster would tell whose answers these are.")
            % {"minimum": paper.round.minimum_group}
        )
    table = np.array(rows, dtype=object).reshape(len(rows), 3 + len(extra))
    table = table[table[:, 2] != Release.WAITING.value]
    groups, places = round_groups(paper, table[:, 1])
    people = {name: pd.Series(table[:, place], dtype=object).fillna("") for place, name in enumerate(extra, 3)}
    frame = pd.DataFrame({"group": _group_column(groups, places), **_answers(paper, table[:, 0]), **people})
    protected = table[:, 2] != Release.UNPROTECTED.value
    cohort = Cohort(paper, groups, frame, len(rows) - len(table), {}, protected, frame)
    return cohort._hiding(lambda answered: answered & too_few(answered, protected, paper.round.minimum_shown))


def _without(column: "pd.Series[Any]", people: People) -> "pd.Categorical[Any]":
    """The column with these people's answers blank, and gone from its categories."""
    codes = np.where(people, BLANK, column.cat.codes.to_numpy())
    kept = np.unique(codes[codes != BLANK])
    return _categorical(np.where(codes == BLANK, BLANK, np.searchsorted(kept, codes)), column.cat.categories[kept])


def _group_column(groups: Sequence[ShownGroup], places: NDArray[Any]) -> "pd.Categorical[Any]":
    return _categorical(places, [group.label for group in groups])


def _answers(paper: Paper, texts: NDArray[Any]) -> dict[str, "pd.Categorical[Any]"]:
    """Each distinct set of answers is parsed once."""
    rows, distinct = pd.factorize(texts)
    names = [name for question in paper.questions for name in (question.field_name, question.confidence_name)]
    # Looking an answer up gives it the next code if it is new.
    seen: dict[str, dict[Any, int]] = {name: defaultdict(count().__next__, {None: -1}) for name in names}
    codes = {name: array("i") for name in names}
    for name, values in answer_columns(distinct.tolist(), names):
        codes[name].extend(map(seen[name].__getitem__, values))
    return {name: _categorical(np.asarray(codes.pop(name))[rows], list(seen.pop(name))[1:]) for name in names}


def _categorical(codes: NDArray[Any], values: Collection[Any]) -> "pd.Categorical[Any]":
    return pd.Categorical.from_codes(codes, pd.Index(np.fromiter(values, object, len(values)), dtype=np.dtype(object)))
