"""How people moved from one ordered answer to another."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from analytics.cohort.grouping import BLANK, Coded, Codes, count_by_group
from analytics.cohort.tallies.base import Counts, totals
from analytics.grading import Move, move
from analytics.probability.bands import Band
from analytics.probability.ruler import Ruler

MOVES = tuple(Move)
# Past this many people in a group, lines stand for counts.
MOST_LINES = 30
# Typed numbers are then rounded to so many steps of the axis.
STEPS = 10


@dataclass(frozen=True, eq=False)
class Side:
    """One of the two answers. `levels` names the options, chosen or not; it is empty for a typed number."""

    label: str
    spans: Coded[Band]
    levels: Mapping[Band, str] = field(default_factory=dict)
    truth: Band | None = None
    unit: str = ""


class Path(NamedTuple):
    """So many `people` went from one place on the scale, between 0 and 1, to another."""

    start: float
    end: float
    move: Move
    people: int


@dataclass(frozen=True, kw_only=True)
class Moves:
    """How those who gave both answers moved. `counts` (in the order of `MOVES`) and `paths` are by group."""

    labels: tuple[str, str]
    groups: tuple[str, ...]
    expected: Move | None
    counts: Counts
    continuous: bool
    ticks: tuple[tuple[float, str], ...]
    truths: tuple[float | None, float | None]
    paths: tuple[tuple[Path, ...], ...]

    def count(self, moved: Move) -> int:
        return totals(self.counts)[MOVES.index(moved)]

    @property
    def total(self) -> int:
        return sum(totals(self.counts))

    @property
    def each_person(self) -> bool:
        return _few(self.counts)


def count_moves(first: Side, second: Side, groups: Coded[str], expected: Move | None = None) -> Moves:
    """Count who went down, stayed or went up. Both sides and `groups` list the same people in the same order."""
    both = (first.spans.codes != BLANK) & (second.spans.codes != BLANK)
    starts, ends = (Coded(side.spans.values, side.spans.codes[both]) for side in (first, second))
    groups = Coded(groups.values, groups.codes[both])
    moved = _moves(starts, ends)
    counts = count_by_group(groups, moved, len(MOVES))
    scale = _Levels(first, second) if first.levels and second.levels else _Numbers(first, second, _few(counts))
    places = [scale.places(spans) for spans in (starts, ends)]
    return Moves(
        labels=(first.label, second.label),
        groups=tuple(groups.values),
        expected=expected,
        counts=counts,
        continuous=isinstance(scale, _Numbers),
        ticks=scale.ticks,
        truths=(scale.place(first.truth) if first.truth else None, scale.place(second.truth) if second.truth else None),
        paths=tuple(_paths(*(row[groups.codes == group] for row in (*places, moved))) for group in range(len(counts))),
    )


def _few(counts: Counts) -> bool:
    return max(map(sum, counts)) <= MOST_LINES


def _bounds(spans: Coded[Band]) -> NDArray[np.float64]:
    return np.array([(span.low, span.high) for span in spans.values]).reshape(-1, 2)[spans.codes]


def _moves(starts: Coded[Band], ends: Coded[Band]) -> Codes:
    """Find each person's move. Spans that lie well apart are plain, and `move` settles each pair that touch."""
    start, end = _bounds(starts), _bounds(ends)
    down, up = end[:, 1] < start[:, 0], end[:, 0] > start[:, 1]
    moved = np.where(down, MOVES.index(Move.DOWN), MOVES.index(Move.UP))
    close, size = ~(down | up), len(ends.values)
    pairs, which = np.unique(starts.codes[close].astype(np.int64) * size + ends.codes[close], return_inverse=True)
    settled = [MOVES.index(move(starts.values[pair // size], ends.values[pair % size])) for pair in pairs.tolist()]
    moved[close] = np.array(settled, int)[which]
    return moved


def _paths(starts: NDArray[Any], ends: NDArray[Any], moved: Codes) -> tuple[Path, ...]:
    if not len(moved):
        return ()
    (start_codes, start_places), (end_codes, end_places) = (pd.factorize(row, sort=True) for row in (starts, ends))
    shape = len(start_places), len(end_places), len(MOVES)
    taken, people = np.unique(np.ravel_multi_index((start_codes, end_codes, moved), shape), return_counts=True)
    return tuple(
        Path(float(start_places[start]), float(end_places[end]), MOVES[way], int(count))
        for start, end, way, count in zip(*np.unravel_index(taken, shape), people, strict=True)
    )


class _Levels:
    """Every option of either side, evenly spaced in their natural order."""

    def __init__(self, first: Side, second: Side) -> None:
        labels = {**second.levels, **first.levels}
        self._places = {span: rank / max(len(labels) - 1, 1) for rank, span in enumerate(sorted(labels))}
        self.ticks = tuple((place, labels[span]) for span, place in self._places.items())

    def place(self, span: Band) -> float:
        return self._places[span]

    def places(self, spans: Coded[Band]) -> NDArray[np.float64]:
        return Coded([self.place(span) for span in spans.values], spans.codes).each()


class _Numbers:
    """A numeric axis, on which a band stands at its middle, or at its edge if it has only one."""

    def __init__(self, first: Side, second: Side, exact: bool) -> None:
        given = np.concatenate([self._middles(side.spans) for side in (first, second)])
        truths = [_middle(side.truth) for side in (first, second) if side.truth]
        self._ruler, self._exact = Ruler.around(given, first.unit, including=truths), exact
        self.ticks = self._ruler.ticks

    def place(self, span: Band) -> float:
        return float(self._ruler.place(_middle(span)))

    def places(self, spans: Coded[Band]) -> NDArray[np.float64]:
        places = self._ruler.place(self._middles(spans))
        return places if self._exact else np.round(places * STEPS) / STEPS

    @staticmethod
    def _middles(spans: Coded[Band]) -> NDArray[np.float64]:
        return Coded([_middle(span) for span in spans.values], spans.codes).each()


def _middle(span: Band) -> float:
    if math.isinf(span.low) or math.isinf(span.high):
        return span.high if math.isinf(span.low) else span.low
    return (span.low + span.high) / 2
