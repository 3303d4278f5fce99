"""How fast mail goes: as fast as the mail server takes it, until the server asks for patience."""

import time
from datetime import timedelta

# Just under 30 messages a minute, which is the limit of Microsoft 365.
SLOW_GAP_SECONDS = 2.1
LONGEST_GAP_SECONDS = 60
FIRST_RETRY = timedelta(seconds=10)
LONGEST_RETRY = timedelta(hours=1)
MOST_DEFERRALS = 33  # about a day's worth


class Pace:
    """The gap between messages in one mailing. It doubles with each refusal in a row, then stays at the slow gap."""

    def __init__(self) -> None:
        self._gap = self._next_gap = self._last = 0.0

    def accepted(self) -> None:
        self._gap = self._next_gap = min(self._gap, SLOW_GAP_SECONDS)
        self._last = time.monotonic()

    def deferred(self) -> None:
        self._gap = max(self._next_gap, SLOW_GAP_SECONDS)
        self._next_gap = min(2 * self._gap, LONGEST_GAP_SECONDS)
        self._last = time.monotonic()

    def seconds_to_wait(self) -> float:
        return max(0.0, self._last + self._gap - time.monotonic())


def retry_after(deferrals: int) -> timedelta:
    """Give the time that a message waits when it is put off, having been put off so many times before."""
    return min(FIRST_RETRY * 2**deferrals, LONGEST_RETRY)
