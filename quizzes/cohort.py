"""A round's responses as one DataFrame. Every report and export starts here, so the privacy rules are applied here."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

import numpy as np
import pandas as pd
from django.utils.translation import gettext as _
from numpy.typing import NDArray

from analytics.cohort.grouping import BLANK
from analytics.cohort.spreads.base import VERDICTS
from analytics.grading import Verdict
from quizzes.errors import Refused
from quizzes.models import Question, Response, Round
from quizzes.paper import Paper, paper_of
from quizzes.shown_groups import ShownGroup, round_groups
from quizzes.stored import answer_columns, raw_rows
from quizzes.types.base import Answer

_PERSON = {"name": "name", "email": "invitation__email"}
_KEYS = {"match_key": "match_key", "follows_key": "follows_key"}


class Withheld(Refused):
    """The round's answers may not be shown, to anyone."""


@dataclass(frozen=True, eq=False)
class Cohort:
    """`frame` has a row for each response, in random order, and these columns:

    - `group`: categorical, with the labels of `groups`;
    - each question's `field_name` and `confidence_name`: categorical, NaN where blank, sequences as tuples;
    - `name` and `email`, in a named round; `match_key` and `follows_key`, when asked for.
    """

    paper: Paper
    groups: tuple[ShownGroup, ...]
    frame: pd.DataFrame
    _verdicts: dict[Question, NDArray[np.int8]] = field(default_factory=dict, init=False, repr=False)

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
            grade = question.kind.grade
            self._verdicts[question] = self.per_answer(
                question, lambda answer: VERDICTS.index(grade(answer)), blank=BLANK, dtype=np.int8
            )
        return self._verdicts[question]

    def marks(self, question: Question) -> NDArray[np.int8]:
        """For each person: 1 if right, 0 if wrong, or `BLANK`."""
        marks = [*(verdict is Verdict.CORRECT for verdict in VERDICTS), BLANK]
        return np.array(marks, np.int8)[self.verdicts(question)]

    def regrouped(self, groups: tuple[ShownGroup, ...], places: NDArray[Any]) -> "Cohort":
        return replace(self, groups=groups, frame=self.frame.assign(group=_group_column(groups, places)))


def load_cohort(round: Round, *, with_keys: bool = False) -> Cohort:
    paper = paper_of(round)
    if paper.round.is_sealed:
        raise Withheld(_("Answers stay sealed until this round closes, so that the roster cannot tell whose they are."))
    extra = (_PERSON if paper.round.named else {}) | (_KEYS if with_keys else {})
    rows = raw_rows(Response.objects.filter(round=round).order_by("pk"), "group", *extra.values())
    if paper_of(round) is not paper:  # the quiz changed while the rows were read
        return load_cohort(round, with_keys=with_keys)
    if paper.round.withholds(len(rows)):
        raise Withheld(
            _("Fewer than %(minimum)d people answered, so the roster would tell whose answers these are.")
            % {"minimum": paper.round.minimum_group}
        )
    table = np.array(rows, dtype=object).reshape(len(rows), 2 + len(extra))
    groups, places = round_groups(paper, table[:, 1])
    people = {name: pd.Series(table[:, place], dtype=object).fillna("") for place, name in enumerate(extra, 2)}
    return Cohort(
        paper, groups, pd.DataFrame({"group": _group_column(groups, places), **_answers(paper, table[:, 0]), **people})
    )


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


def _categorical(codes: NDArray[Any], values: Sequence[Any]) -> "pd.Categorical[Any]":
    return pd.Categorical.from_codes(codes, pd.Index(np.fromiter(values, object, len(values)), dtype=np.dtype(object)))
