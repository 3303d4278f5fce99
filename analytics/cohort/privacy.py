"""The minimum group size."""

from collections.abc import Collection, Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


def merge_small_groups(sizes: Sequence[int], minimum: int) -> list[tuple[int, ...]]:
    """Which groups to show together, by index, so that none that is shown has 1 to `minimum` - 1 people.

    An empty group hides nobody and stays apart, unless that would tell the group of a cohort too small to split.
    """
    if 0 < sum(sizes) < minimum:
        return [tuple(range(len(sizes)))]

    def size(group: tuple[int, ...]) -> int:
        return sum(sizes[index] for index in group)

    groups: list[tuple[int, ...]] = [(index,) for index in range(len(sizes))]
    while len(occupied := sorted(filter(size, groups), key=size)) > 1 and size(occupied[0]) < minimum:
        groups = [group for group in groups if group not in occupied[:2]] + [tuple(sorted(occupied[0] + occupied[1]))]
    return sorted(groups)


def joined_sets(items: Sequence[T], links: Iterable[Collection[T]]) -> list[list[T]]:
    """Split `items` into the smallest sets that keep each link's items together. Their order is kept."""
    leaders = {item: place for place, item in enumerate(items)}
    for link in links:
        joined = {leaders[item] for item in link if item in leaders}
        leaders = {item: min(joined) if leader in joined else leader for item, leader in leaders.items()}
    return [[item for item in items if leaders[item] == leader] for leader in sorted(set(leaders.values()))]


def merge_small_cells(cells: Sequence[Sequence[int]], minimum: int) -> list[tuple[int, ...]]:
    """Which groups to show together, so that none has 1 to `minimum` - 1 people in an arm. Each row is a group's arms.

    If an arm is too small even with everyone together, all the groups are one.
    """

    def sizes(group: tuple[int, ...]) -> list[int]:
        return [sum(arm) for arm in zip(*(cells[index] for index in group), strict=True)]

    def is_small(group: tuple[int, ...]) -> bool:
        return any(0 < size < minimum for size in sizes(group))

    if is_small(everyone := tuple(range(len(cells)))):
        return [everyone]
    groups: list[tuple[int, ...]] = [(index,) for index in everyone]
    while any(map(is_small, groups)):
        occupied = (group for group in groups if any(sizes(group)))
        first, second, *_rest = sorted(occupied, key=lambda group: (not is_small(group), sum(sizes(group))))
        groups = [group for group in groups if group not in (first, second)] + [tuple(sorted(first + second))]
    return sorted(groups)
