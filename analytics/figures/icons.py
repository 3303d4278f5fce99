"""An icon array: one square a person, coloured by what happens to them."""

from dataclasses import dataclass

from analytics.figures.chart import Chart, Table
from analytics.figures.lettering import POINTS_PER_INCH, SIZE
from analytics.figures.marks import Box, Line
from analytics.figures.sheet import MARGIN, Key, Sheet
from analytics.formatting import number
from analytics.language import gettext as _

# People in the array, and its rows when wide and when narrow.
ROWS = {100: (5, 5), 1000: (20, 25), 2500: (25, 50), 10_000: (50, 100)}


@dataclass(frozen=True)
class Group:
    label: str
    people: int
    colour: str


@dataclass(frozen=True, kw_only=True)
class Icons(Chart):
    """Squares that the groups fill column by column. They add up to one of the sizes in `ROWS`."""

    groups: tuple[Group, ...]

    label_size = SIZE

    def lay_out(self, sheet: Sheet) -> None:
        sheet.legend([Key(label, group.colour) for label, group in zip(_labels(self.groups), self.groups, strict=True)])
        people = sum(group.people for group in self.groups)
        rows = ROWS[people][sheet.narrow]
        columns, top, start = people // rows, sheet.y, 0
        side = (sheet.right - MARGIN) / columns
        for group in self.groups:
            end = start + group.people
            for column in range(start // rows, (end - 1) // rows + 1):
                first, last = max(start - column * rows, 0), min(end - column * rows, rows)
                sheet.add(Box(MARGIN + column * side, top + first * side, side, (last - first) * side, group.colour))
            start = end
        # White lines cut the columns into squares, with far fewer marks than a box for each person.
        sheet.y += rows * side
        across = [[(MARGIN, top + row * side), (sheet.right, top + row * side)] for row in range(rows + 1)]
        down = [[(MARGIN + n * side, top), (MARGIN + n * side, sheet.y)] for n in range(columns + 1)]
        sheet.add(*(Line(ends, "white", side * POINTS_PER_INCH / 7) for ends in across + down))


def _labels(groups: tuple[Group, ...]) -> list[str]:
    return [_("{label}: {value}").format(label=group.label, value=number(group.people)) for group in groups]


def crowd_for(*shares: float) -> int | None:
    """Find the smallest array in which rounding to whole people changes no share by over a twentieth of itself."""
    for people in ROWS:
        if all(abs(share * people - round(share * people)) <= share * people / 20 for share in shares):
            return people
    return None


def icon_array(caption: str, *groups: Group) -> Icons:
    return Icons(
        caption=caption,
        alt=_("One square for each person. {groups}.").format(groups=". ".join(_labels(groups))),
        table=Table((_("Group"), _("People")), tuple((group.label, number(group.people)) for group in groups)),
        groups=groups,
    )
