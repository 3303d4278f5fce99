"""A natural-frequency tree: a population split by the truth, then by the evidence."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass
from typing import TYPE_CHECKING

from analytics.figures import theme
from analytics.figures.chart import Chart

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_BOX_HEIGHT = 0.74
_LEVEL_HEIGHT = 1.1


@dataclass(frozen=True)
class Node:
    """A `marked` node is one of those that the answer is worked out from."""

    count: str
    label: str
    branches: tuple[Node, ...] = ()
    marked: bool = False


@dataclass(frozen=True, kw_only=True)
class Tree(Chart):
    root: Node
    conclusion: str

    def draw(self, figure: Figure, narrow: bool) -> None:
        axes = figure.subplots()
        axes.set(xlim=(0, 1), ylim=(-2 * _LEVEL_HEIGHT - 0.42, 0.42), xticks=[], yticks=[])
        axes.spines[:].set_visible(False)
        axes.set_xlabel(textwrap.fill(self.conclusion, 38 if narrow else 80), fontweight="bold", labelpad=8)
        _draw_node(axes, self.root, 0.5, 0, 1, narrow)


def _draw_node(axes: Axes, node: Node, x: float, y: float, room: float, narrow: bool) -> None:
    width = min(room - 0.02, 0.44 if narrow else 0.22)
    fill, edge = (theme.TRUTH_TINT, theme.TRUTH) if node.marked else ("white", theme.GREY)
    axes.bar(x, _BOX_HEIGHT, width, y - _BOX_HEIGHT / 2, color=fill, edgecolor=edge, linewidth=1 + node.marked)
    tight = narrow and not node.branches
    size = min(12.0, (72 if tight else 140) / len(node.count))
    axes.text(x, y + 0.16, node.count, ha="center", va="center", fontweight="bold", fontsize=size)
    label = textwrap.fill(node.label, 10 if tight else 22, break_long_words=False)
    axes.text(x, y - 0.15, label, ha="center", va="center", fontsize=8.5 if narrow else 9.5, linespacing=1)
    for position, branch in enumerate(node.branches):
        share = room / len(node.branches)
        branch_x, branch_y = x - room / 2 + (position + 0.5) * share, y - _LEVEL_HEIGHT
        fork = y - _LEVEL_HEIGHT / 2
        heights = [y - _BOX_HEIGHT / 2, fork, fork, branch_y + _BOX_HEIGHT / 2]
        axes.plot([x, x, branch_x, branch_x], heights, color=theme.GREY, linewidth=1, zorder=0)
        _draw_node(axes, branch, branch_x, branch_y, share, narrow)
