"""Writes that arrive together share one commit, since syncing to disk takes longer than all the rest of a response."""

import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field

from django.db import connection, transaction

# In a rush, a commit waits this long after the last one, unless so many writes are waiting already.
GATHERING_SECONDS = 0.015
FULL_BATCH = 7


@dataclass(frozen=True)
class _Write:
    round_id: int
    perform: Callable[[], None]
    outcome: Future[None] = field(default_factory=Future)


_waiting: deque[_Write] = deque()
_turn = threading.Lock()
_batch_is_full = threading.Event()
_gather_until = 0.0


def commit(round_id: int, perform: Callable[[], None], *, alone: bool = False) -> None:
    """Run `perform` atomically, and return once it is on disk. Raises what it raised, and never another write's fault.

    It may run in another thread, and again after being rolled back. With `alone`, or inside a transaction, it runs
    once, on the caller's connection.
    """
    if alone or connection.in_atomic_block:
        with transaction.atomic():
            return perform()
    write = _Write(round_id, perform)
    _waiting.append(write)
    if len(_waiting) >= FULL_BATCH:
        _batch_is_full.set()
    with _turn:
        if not write.outcome.done():
            _commit_waiting()
    return write.outcome.result()


def _commit_waiting() -> None:
    """Commit all that waits. In a rush, first let more gather: SQLite can keep readers out during every commit."""
    global _gather_until
    _batch_is_full.wait(max(0, _gather_until - time.monotonic()))
    _batch_is_full.clear()
    was_shared = len(_waiting) > 1
    _commit_together([], gather=_take_waiting)
    _gather_until = time.monotonic() + GATHERING_SECONDS if was_shared or _waiting else 0


def _commit_together(batch: list[_Write], gather: Callable[[], list[_Write]] = list) -> None:
    """Commit these writes and those that `gather` gives. If any fails, roll all back and give each its own commit.

    A savepoint for each would not do, because foreign keys are checked only at the commit.
    """
    batch, began = batch + gather(), False
    try:
        with transaction.atomic():
            began = True
            batch += gather()  # those that came while this waited for the database
            batch.sort(key=lambda write: write.round_id)  # every server locks rounds in the same order
            for write in batch:
                write.perform()
    except Exception as error:
        for write in batch:
            if began and len(batch) > 1:
                _commit_together([write])
            else:
                write.outcome.set_exception(error)
    else:
        for write in batch:
            write.outcome.set_result(None)


def _take_waiting() -> list[_Write]:
    return [_waiting.popleft() for _ in range(len(_waiting))]
