"""Stepping through a live round."""

from django.db import transaction
from django.utils.translation import gettext as _

from quizzes.errors import Refused
from quizzes.live.screens import screens_of
from quizzes.models import Round
from quizzes.rounds.actions import close_round
from quizzes.storage.locking import lock_round
from quizzes.storage.paper import paper_of


class StillOpen(Refused):
    """The step would close the round, and the presenter has not said to."""


@transaction.atomic
def show_step(*, round: Round, step: int, close: bool = False) -> None:
    """Put up a screen by its number, so that a repeat changes nothing. Any but the first needs the round closed."""
    if lock_round(round).feedback != Round.Feedback.LIVE:
        raise Refused(_("This round is not set to be presented live."))
    screens = screens_of(paper_of(round))
    if not 0 <= step < len(screens):
        raise Refused(_("There is no such screen."))
    if step and not round.has_closed:
        if not round.has_opened:
            raise Refused(_("This round has not opened yet."))
        if not close:
            raise StillOpen(_("Showing the answers closes the round."))
        close_round(round=round)
    round.live_step = step
    if screens[step].revealed > round.revealed:
        round.revealed = screens[step].revealed
        round.save(update_fields=["live_step", "revealed"])
    else:  # nothing changes for the phones, so what is cached for them can stay
        Round.objects.filter(pk=round.pk).update(live_step=step)


def reveal_all(*, round: Round) -> None:
    """Go to the last screen, so that phones show every answer of a talk that ended early."""
    show_step(round=round, step=len(screens_of(paper_of(round))) - 1)
