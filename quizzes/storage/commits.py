"""Writes that arrive together share one commit, since syncing to disk takes longer than all the rest of a response."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field

from django.db import transaction

from quizzes.errors import Refused


@dataclass(frozen=True)
class _Write:
    round_id: int
    perform: Callable[[], None]
    outcome: Future[None] = field(default_factory=Future)


_waiting: deque[_Write] = deque()
_turn = threading.Lock()


def commit(round_id: int, perform: Callable[[], None]) -> None:
    """Run `perform` atomically, perhaps in another thread, and return once it is on disk.

    Raises what it raised. It may raise `Refused` only before it has written anything.
    """
    write = _Write(round_id, perform)
    _waiting.append(write)
    with _turn:
        if not write.outcome.done():
            _commit_waiting()
    write.outcome.result()


def _commit_waiting() -> None:
    batch = _take_waiting()
    try:
        with transaction.atomic():
            batch += _take_waiting()  # those that came while this waited for the database
            batch.sort(key=lambda write: write.round_id)  # every server locks rounds in the same order
            errors = [_refusal_of(write) for write in batch]
    except Exception as error:
        errors = [error] * len(batch)
    for write, failure in zip(batch, errors, strict=True):
        if failure:
            write.outcome.set_exception(failure)
        else:
            write.outcome.set_result(None)


def _take_waiting() -> list[_Write]:
    return [_waiting.popleft() for _ in range(len(_waiting))]


def _refusal_of(write: _Write) -> Exception | None:
    """Any fault but a refusal may have cost the whole transaction, so it fails every write in it."""
    try:
        write.perform()
    except Refused as refusal:
        return refusal
    return None
