"""Letting one process at a time, on any of the site's servers, talk to the mail server."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from quizzes.models import MailTurn
from quizzes.models.round import new_token

# If the holder dies, another process takes over after this long.
LEASE = timedelta(seconds=30)
RENEWED_AFTER = timedelta(seconds=5)


class Turn:
    def __init__(self) -> None:
        self._holder = new_token()

    def take(self) -> bool:
        """Take the turn, or keep it for longer. False if another process has it."""
        now = timezone.now()
        turn, _created = MailTurn.objects.get_or_create(pk=1, defaults={"until": now})
        if turn.holder != self._holder and turn.until > now:
            return False
        if turn.holder == self._holder and turn.until > now + LEASE - RENEWED_AFTER:
            return True
        free = MailTurn.objects.filter(Q(holder=self._holder) | Q(until__lte=now))
        return bool(free.update(holder=self._holder, until=now + LEASE))

    def give_up(self) -> None:
        MailTurn.objects.filter(holder=self._holder).update(holder="", until=timezone.now())
