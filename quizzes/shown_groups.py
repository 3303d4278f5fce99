"""A round's groups as they may be shown. The minimum group size is applied here."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from django.utils.translation import gettext as _
from numpy.typing import NDArray

from analytics.cohort.privacy import merge_small_groups
from quizzes.models import Round
from quizzes.paper import Paper


@dataclass(frozen=True)
class ShownGroup:
    """A group as it may be shown, which in an anonymous round can be several merged."""

    label: str
    responded: int
    invited: int | None


# The groups, and each person's place among them.
Grouping = tuple[tuple[ShownGroup, ...], NDArray[Any]]


def round_groups(paper: Paper, group_ids: NDArray[Any]) -> Grouping:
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


def shown_groups(round: Round, known: Sequence[tuple[str, int | None]], codes: NDArray[Any]) -> Grouping:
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
    return tuple(shown.values()), shown_place[codes]
