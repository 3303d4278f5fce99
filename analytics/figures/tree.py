"""A natural-frequency tree: a population split by the truth, then by the evidence."""

from __future__ import annotations

from dataclasses import dataclass

from analytics.figures import theme
from analytics.figures.chart import Chart
from analytics.figures.lettering import SIZE, height_of, width_of, wrap
from analytics.figures.marks import Box, Line, Text
from analytics.figures.sheet import GAP, MARGIN, Sheet

_WIDEST_BOX = 1.55
_BETWEEN_LEVELS = 0.28
_COUNT_INCHES = 0.3
_COUNT_SIZE = 12.0


@dataclass(frozen=True)
class Node:
    """A box of the tree. A `marked` one is among those that the answer is worked out from."""

    count: str
    label: str
    branches: tuple[Node, ...] = ()
    marked: bool = False


@dataclass(frozen=True, kw_only=True)
class Tree(Chart):
    root: Node
    conclusion: str

    def lay_out(self, sheet: Sheet) -> None:
        level = [self.root]
        while level:
            _add_level(sheet, level)
            level = [branch for node in level for branch in node.branches]
        conclusion = wrap(self.conclusion, sheet.right - MARGIN, bold=True, most_lines=8)
        sheet.add(Text(sheet.width / 2, sheet.y + height_of(conclusion) / 2, conclusion, "center", bold=True))
        sheet.y += height_of(conclusion)


def _add_level(sheet: Sheet, nodes: list[Node]) -> None:
    """Draw a row of boxes of one size, and the lines from each to its branches in the next row."""
    pitch = (sheet.right - MARGIN) / len(nodes)
    width = min(pitch - GAP / 2, _WIDEST_BOX)
    words = [word for node in nodes for word in node.label.split()]
    size = max(min(_size_to_fit(word, width - GAP / 2, SIZE) for word in [*words, ""]), 7)
    labels = [wrap(node.label, width - GAP / 2, size) for node in nodes]
    top, height = sheet.y, _COUNT_INCHES + max(height_of(label, size) for label in labels) + GAP
    sheet.y += height + _BETWEEN_LEVELS
    for index, (node, label) in enumerate(zip(nodes, labels, strict=True)):
        x, fork = MARGIN + (index + 0.5) * pitch, sheet.y - _BETWEEN_LEVELS / 2
        for place in range(len(node.branches)):
            branch_x = x + pitch * ((place + 0.5) / len(node.branches) - 0.5)
            sheet.add(Line([(x, top + height), (x, fork), (branch_x, fork), (branch_x, sheet.y)], theme.GREY))
        fill, edge, rim = (theme.TRUTH_TINT, theme.TRUTH, 0.025) if node.marked else ("white", theme.GREY, 0.013)
        sheet.add(Box(x - width / 2, top, width, height, edge))
        sheet.add(Box(x - width / 2 + rim, top + rim, width - 2 * rim, height - 2 * rim, fill))
        count_size = _size_to_fit(node.count, width - GAP, _COUNT_SIZE, bold=True)
        sheet.add(Text(x, top + 0.6 * _COUNT_INCHES, node.count, "center", count_size, bold=True))
        sheet.add(Text(x, top + _COUNT_INCHES + height_of(label, size) / 2, label, "center", size))


def _size_to_fit(text: str, width: float, largest: float, bold: bool = False) -> float:
    return largest * width / max(width_of(text, largest, bold), width)
