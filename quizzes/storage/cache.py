"""The app's one kind of cache. A key names all that its value follows from, so nothing is ever invalidated."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from cachetools import LRUCache, cached

T = TypeVar("T")


class Cache:
    """Keeps the most recently used values of one process, up to a `size` that is their number or their `weight`."""

    def __init__(self, size: int, weight: Callable[[Any], int] | None = None) -> None:
        self._values: LRUCache[Hashable, Any] = LRUCache(size, weight)
        self._turn = threading.Condition()
        self._get = cached(self._values, lambda key, make: key, condition=self._turn)(lambda key, make: make())

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        """Give the value under `key`, making it if need be. Threads that ask at the same time share one making."""
        return self._get(key, make)

    def peek(self, key: Hashable) -> Any:
        """Give the value under `key`, or None if it is not kept."""
        with self._turn:
            return self._values.get(key)

    def put(self, key: Hashable, value: Any) -> None:
        with self._turn:
            self._values[key] = value
