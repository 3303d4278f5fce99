"""A round's groups as they may be shown, with small ones merged."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from django.utils.translation import gettext as _
from numpy.typing import NDArray

from analytics.cohort.privacy import joined_sets, merge_small_cells, merge_small_groups
from quizzes.models.round import MERGED, MERGED_MARK
from quizzes.privacy.facts import RoundFacts
from quizzes.storage.paper import Paper


@dataclass(frozen=True)
class ShownGroup:
    """A group as it may be shown, which can be several merged."""

    label: str
    responded: int
    invited: int | None


# The groups, and each person's place among them.
Grouping = tuple[tuple[ShownGroup, ...], NDArray[Any]]


def round_groups(paper: Paper, group_ids: NDArray[Any], arms: NDArray[Any] | None = None) -> Grouping:
    """Sort people into the groups that may be shown, given the id of each person's own group and their arm's place."""
    known: dict[int | None, tuple[str, int | None]] = {
        group.pk: (group.label, group.invited) for group in paper.offered_groups
    }
    if not known or any(None in group.shown_with for group in paper.groups) or None in group_ids:
        known[None] = (_("no group given") if known else _("everyone"), None)
    ids = [*known, *(group.pk for group in paper.groups if group.is_merger)]
    sets = joined_sets(ids, ([group.pk, *group.shown_with] for group in paper.groups))
    places = {pk: place for place, members in enumerate(sets) for pk in members}
    mergers = {group.pk: (group.label, None) for group in paper.groups}
    parts = [[known[pk] for pk in members if pk in known] or [mergers[members[0] or 0]] for members in sets]
    codes = np.fromiter(map(places.__getitem__, group_ids), int, len(group_ids))
    minimum = RoundFacts.of(paper).minimum_shown
    if arms is None:
        return merged_groups(_labelled(parts), codes, minimum)
    cells = np.zeros((len(parts), len(paper.quiz.arms)), int)
    np.add.at(cells, (codes, arms), 1)
    return _grouping(_labelled(parts), codes, merge_small_cells(cells.tolist(), minimum))


def merged_groups(
    known: Sequence[tuple[str, int | None]], codes: NDArray[Any], minimum: int, among: NDArray[np.bool_] | None = None
) -> Grouping:
    """Merge each group that has fewer than `minimum` people, counting only those `among` if it is given.

    `known` has each group's label and number invited, and `codes` has each person's place in it.
    """
    counted = np.bincount(codes if among is None else codes[among], minlength=len(known))
    return _grouping(known, codes, merge_small_groups(counted.tolist(), minimum))


def _grouping(
    known: Sequence[tuple[str, int | None]], codes: NDArray[Any], merged: Sequence[tuple[int, ...]]
) -> Grouping:
    places = np.zeros(len(known), int)
    for place, members in enumerate(merged):
        places[list(members)] = place
    sizes = np.bincount(places[codes], minlength=len(merged)).tolist()
    labelled = _labelled([[known[member] for member in members] for members in merged])
    groups = (ShownGroup(label, size, invited) for (label, invited), size in zip(labelled, sizes, strict=True))
    return tuple(groups), places[codes]


def _labelled(sets: Sequence[Sequence[tuple[str, int | None]]]) -> list[tuple[str, int | None]]:
    """One label and number invited for each set of groups. A merged label never takes that of a real group."""
    taken = {members[0][0] for members in sets if len(members) == 1}
    labelled: dict[str, int | None] = {}
    for members in sets:
        label = MERGED.join(label for label, _invited in members)
        while label in labelled or (len(members) > 1 and label in taken):
            label += MERGED_MARK
        labelled[label] = _total(invited for _label, invited in members)
    return list(labelled.items())


def _total(numbers: Iterable[int | None]) -> int | None:
    listed = list(numbers)
    return None if None in listed else sum(filter(None, listed))
