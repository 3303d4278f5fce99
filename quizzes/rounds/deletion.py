"""Removing deleted rounds from the database without holding up other quizzes."""

import time

from django.db import connection, transaction
from django.db.models import Model, QuerySet

from quizzes.models import Round

ROWS_AT_ONCE = 3_000
# SQLite has one writer at a time, and one that is waiting looks again every tenth of a second.
PAUSE_SECONDS = 0.15


def finish_deletions() -> None:
    """Remove each round that is marked as being deleted, including any whose deletion was cut short."""
    for round in Round.objects.filter(being_deleted=True):
        delete_gradually(round.responses.all())
        delete_gradually(round.invitations.all())
        round.delete()


def delete_gradually(rows: QuerySet[Model]) -> None:
    """Delete in short transactions, between which others can write."""
    while batch := list(rows.order_by("pk").values_list("pk", flat=True)[:ROWS_AT_ONCE]):
        with transaction.atomic():
            rows.filter(pk__range=(batch[0], batch[-1])).delete()
        if len(batch) == ROWS_AT_ONCE:
            _let_others_write()


def _let_others_write() -> None:
    if connection.vendor == "sqlite":
        time.sleep(PAUSE_SECONDS)
