"""Removing deleted rounds from the database without holding up other quizzes."""

from quizzes.models import Round
from quizzes.storage.batches import delete_gradually
from quizzes.storage.responses import erase_responses


def finish_deletions() -> None:
    """Remove each round that is marked as being deleted, including any whose deletion was cut short."""
    for round in Round.objects.filter(being_deleted=True):
        rounds = Round.objects.filter(pk=round.pk)
        erase_responses(rounds)
        delete_gradually(round.invitations.all(), rounds)
        round.delete()
