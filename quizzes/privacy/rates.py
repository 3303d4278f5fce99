"""How many of those invited have answered."""

from dataclasses import dataclass

from django.db.models import Count, Q
from django.utils.translation import gettext as _

from analytics.formatting import share
from quizzes.models import Round
from quizzes.models.response import Release
from quizzes.privacy.progress import progress_of
from quizzes.privacy.promises import too_few_for_roster
from quizzes.storage.paper import Paper


@dataclass(frozen=True)
class Rate:
    label: str
    responded: int
    invited: int | None

    @property
    def share(self) -> str:
        """Blank where the number invited is unknown, or must be wrong."""
        return share(self.responded, self.invited) if self.invited and self.responded <= self.invited else ""


def response_rates(round: Round) -> list[Rate]:
    """By group. A roster's come from its used links alone, so they say nothing about the stored answers."""
    if round.is_sealed or round.invitations.exists():
        groups = round.invitations.order_by("group__position", "group").values_list("group__label")
        counts = groups.annotate(responded=Count("pk", filter=Q(used=True)), invited=Count("pk"))
        rates = [Rate(label or _("no group given"), responded, invited) for label, responded, invited in counts]
        others = round.responses.filter(invitation=None).count() if round.named else 0
        return [*rates, Rate(_("without a personal link"), others, None)] if others else rates
    progress = progress_of(round)
    return progress.paper.remember(("rates", progress.answered), lambda: _shown_rates(progress.paper))


def overall(rates: list[Rate]) -> Rate:
    invited = [rate.invited for rate in rates if rate.invited is not None]
    return Rate(_("All"), sum(rate.responded for rate in rates), sum(invited) if len(invited) == len(rates) else None)


def _shown_rates(paper: Paper) -> list[Rate]:
    import numpy as np

    from quizzes.privacy.groups import round_groups

    responses = paper.round.responses.exclude(release=Release.WITHDRAWN)
    group_ids = np.fromiter(responses.values_list("group", flat=True), object)
    rates = [Rate(group.label, group.responded, group.invited) for group in round_groups(paper, group_ids)[0]]
    invited = paper.round.roster_size or overall(rates).invited
    if too_few_for_roster(paper.round, len(group_ids)) or invited != overall(rates).invited:
        return [Rate(_("everyone"), len(group_ids), invited)]
    return rates
