"""How many people were allocated to each arm, where that can be told without giving away anyone's arm."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Count

from quizzes.models import Response, Stratum
from quizzes.models.response import Release
from quizzes.privacy.facts import RoundFacts
from quizzes.storage.paper import Paper


class Allocated(NamedTuple):
    """The people in each of the quiz's arms, or None if that is withheld, and how they came by their arms."""

    counts: tuple[int, ...] | None
    drawn_here: bool
    within_groups: bool
    from_elsewhere: bool


def allocated_by_arm(paper: Paper) -> Allocated | None:
    """Count those who opened the form, and those whose responses were imported. A quiz without arms gives None.

    A count that rose as one person opened the form would tell their arm. So an anonymous round withholds its counts
    until it closes, once it has been reopened, and if an arm is below the minimum.
    """
    if not paper.quiz.arms:
        return None
    round, minimum = paper.round, RoundFacts.of(paper).minimum_shown
    strata = list(Stratum.objects.filter(round=round.pk))
    imported = Response.objects.filter(round=round.pk, proof="", release=Release.UNPROTECTED)
    counts = Counter(dict(imported.order_by().values_list("arm").annotate(Count("pk"))))
    from_elsewhere = bool(counts)
    for stratum in strata:
        counts.update(stratum.allocated)
    is_watched = minimum > 1 and any(stratum.reopened or not round.has_closed for stratum in strata)
    is_withheld = is_watched or any(0 < count < minimum for count in counts.values())
    return Allocated(
        counts=None if is_withheld else tuple(counts[arm] for arm in paper.quiz.arms),
        drawn_here=bool(strata),
        within_groups=any(stratum.group_key for stratum in strata),
        from_elsewhere=from_elsewhere,
    )
