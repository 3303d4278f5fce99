"""A round's responses as one DataFrame. Every report and export starts here, so the privacy rules are applied here."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
import pandas as pd
from django.utils.translation import gettext as _
from numpy.typing import NDArray

from analytics.cohort.privacy import merge_small_groups
from quizzes.errors import Refused
from quizzes.models import Question, Response, Round
from quizzes.paper import Paper, paper_of
from quizzes.stored import answer_columns, raw_rows
from quizzes.types.base import Answer

_PERSON = {"name": "name", "email": "invitation__email"}
_KEYS = {"match_key": "match_key", "follows_key": "follows_key"}


class Withheld(Refused):
    """The round's answers may not be shown, to anyone."""


@dataclass(frozen=True)
class ShownGroup:
    """A group as it may be shown, which in an anonymous round can be several merged."""

    label: str
    responded: int
    invited: int | None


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

    def per_answer(
        self, question: Question, function: Callable[[Answer], Any], *, blank: Any = None, dtype: Any = object
    ) -> NDArray[Any]:
        """`function` of each person's answer, or `blank`. It is called once for each distinct answer."""
        column = self.frame[question.field_name].cat
        values = [*map(function, column.categories), blank]
        return np.fromiter(values, dtype, len(values))[column.codes.to_numpy()]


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
    groups, group_column = _groups(paper, table[:, 1])
    people = {name: pd.Series(table[:, place], dtype=object).fillna("") for place, name in enumerate(extra, 2)}
    return Cohort(paper, groups, pd.DataFrame({"group": group_column, **_answers(paper, table[:, 0]), **people}))


def _groups(paper: Paper, group_ids: NDArray[Any]) -> tuple[tuple[ShownGroup, ...], "pd.Categorical[Any]"]:
    places = {group.pk: place for place, group in enumerate(paper.groups)}
    codes = np.fromiter((places.get(group_id, len(places)) for group_id in group_ids), int, len(group_ids))
    known = [(group.label, group.invited) for group in paper.groups]
    if not known or (codes == len(places)).any():
        known.append((_("no group given") if known else _("everyone"), None))
    return shown_groups(paper.round, *_with_members_folded(known, codes))


def _with_members_folded(
    known: list[tuple[str, int | None]], codes: NDArray[Any]
) -> tuple[list[tuple[str, int | None]], NDArray[Any]]:
    """An imported group such as "staff + fellow" cannot be split again, so it stands in for the groups it names."""
    labels = [label for label, _invited in known]
    for merged, label in enumerate(labels):
        parts = label.split(" + ")
        members = [labels.index(part) for part in parts if part in labels]
        if len(parts) > 1 and members and set(parts) <= {*labels, _("no group given")} and known[merged][1] is None:
            invited = [number for member in members if (number := known[member][1]) is not None]
            first, gone = min(members), {merged, *members} - {min(members)}
            kept = [place for place in range(len(known)) if place not in gone]
            moved = np.array([kept.index(first if place in gone else place) for place in range(len(known))])
            together = (label, sum(invited) if len(invited) == len(parts) else None)
            return _with_members_folded([together if place == first else known[place] for place in kept], moved[codes])
    return known, codes


def shown_groups(
    round: Round, known: Sequence[tuple[str, int | None]], codes: NDArray[Any]
) -> tuple[tuple[ShownGroup, ...], "pd.Categorical[Any]"]:
    """Apply the minimum group size. `known` gives each group's label and number invited; `codes` index it."""
    sizes = np.bincount(codes, minlength=len(known)).tolist()
    merged = merge_small_groups(sizes, 0 if round.named else round.minimum_group)
    shown: dict[str, ShownGroup] = {}
    shown_place = np.zeros(len(known), int)
    for place, members in enumerate(merged):
        label = " + ".join(known[member][0] for member in members)
        while label in shown:
            label += "′"
        invited = [number for member in members if (number := known[member][1]) is not None]
        responded = sum(sizes[member] for member in members)
        shown[label] = ShownGroup(label, responded, sum(invited) if len(invited) == len(members) else None)
        shown_place[list(members)] = place
    return tuple(shown.values()), _categorical(shown_place[codes], list(shown))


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
