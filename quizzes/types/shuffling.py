"""Putting things in an order that follows from a seed."""

from collections.abc import Callable, Iterable
from hashlib import sha256
from typing import TypeVar

T = TypeVar("T")


def shuffled(items: Iterable[T], seed: int, identity: Callable[[T], int]) -> list[T]:
    """Order items at random, the same way for the same seed. Adding or moving one leaves the others' order alone."""
    return sorted(items, key=lambda item: sha256(f"{seed}:{identity(item)}".encode()).digest())
