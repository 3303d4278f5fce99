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
        self._lock = threading.Lock()
        made = threading.Condition(self._lock)
        self._make_once = cached(self._values, lambda key, make: key, self._lock, made)(lambda key, make: make())

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        """Give the value under `key`, making it if need be. Threads that ask at the same time share one making."""
        value = self.peek(key)
        return self._make_once(key, make) if value is None else value

    def peek(self, key: Hashable) -> Any:
        """Give the value under `key`, or None if it is not kept."""
        with self._lock:
            try:
                return self._values[key]
            except KeyError:
                return None

    def put(self, key: Hashable, value: Any) -> None:
        with self._lock:
            self._values[key] = value
