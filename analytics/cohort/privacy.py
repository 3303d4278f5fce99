"""The minimum group size."""

from collections.abc import Sequence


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
