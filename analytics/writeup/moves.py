"""The paired-response plot of any two ordered answers."""

from collections import Counter
from itertools import chain

from analytics.cohort.pairs import MOVES, Moves
from analytics.figures import theme
from analytics.figures.chart import Table
from analytics.figures.paired import Link, PairedLines, PairedPanel
from analytics.figures.sheet import Key
from analytics.formatting import number
from analytics.grading import Move
from analytics.language import gettext as _
from analytics.writeup.phrases import count_share, counts_with_everyone, group_title

# With more levels than this over all its panels, the plot shows everyone together.
MOST_LEVELS = 160


def paired_chart(moves: Moves, caption: str, *, sole_group: str = "") -> PairedLines:
    """Draw the moves as lines. How to read them is added to `caption`. `sole_group` names a lone panel."""
    names, colours = move_names(), _colours(moves.expected)
    keys = [
        Key(_("{move}, as expected").format(move=names[way]) if way is moves.expected else names[way], colour, "line")
        for way, colour in colours.items()
    ]
    if moves.truths != (None, None):
        keys.append(Key(_("Truth"), theme.TRUTH, "D"))
    panels = [
        PairedPanel(
            group_title(group if len(moves.groups) > 1 else sole_group or _("All"), sum(counts)),
            tuple(Link(path.start, path.end, colours[path.move], path.people) for path in paths),
        )
        for group, counts, paths in zip(moves.groups, moves.counts, moves.paths, strict=True)
    ]
    panels = [panel for panel in panels if panel.links] or panels[:1]
    each_person = moves.each_person
    if len(panels) > 1 and len(panels) * len(moves.ticks) > MOST_LEVELS:
        panels, each_person = [_pooled(panels)], False
    reading = _("Each line is one person.") if each_person else _("A line's width shows its share of the group.")
    if moves.continuous and not moves.each_person:
        reading += " " + _("Answers are rounded for drawing, but each line's colour follows the exact answers.")
    return PairedLines(
        caption=f"{caption} {reading}",
        alt=_("Lines from “{first}” to “{second}”. Down: {down}. Same: {same}. Up: {up}.").format(
            first=moves.labels[0], second=moves.labels[1], **{way.value: number(moves.count(way)) for way in MOVES}
        ),
        table=Table(
            (_("Group"), _("Answered both"), *names.values()),
            tuple(
                (group, number(people), *(count_share(count, people) for count in counts))
                for group, people, counts in counts_with_everyone(moves.groups, moves.counts)
            ),
        ),
        keys=tuple(keys),
        sides=moves.labels,
        ticks=moves.ticks,
        truths=moves.truths,
        panels=tuple(panels),
        each_person=each_person,
        continuous=moves.continuous,
    )


def _pooled(panels: list[PairedPanel]) -> PairedPanel:
    people = Counter[tuple[float, float, str]]()
    for start, end, colour, count in chain.from_iterable(panel.links for panel in panels):
        people[start, end, colour] += count
    links = tuple(Link(*line, count) for line, count in people.items())
    return PairedPanel(group_title(_("All"), people.total()), links)


def move_names() -> dict[Move, str]:
    return {Move.DOWN: _("Down"), Move.SAME: _("Same"), Move.UP: _("Up")}


def _colours(expected: Move | None) -> dict[Move, str]:
    if expected is None:
        return {Move.DOWN: theme.ORANGE, Move.SAME: theme.MUTED, Move.UP: theme.BLUE}
    if expected is Move.SAME:
        return {Move.DOWN: theme.ORANGE, Move.SAME: theme.BLUE, Move.UP: theme.VERMILION}
    return {Move.DOWN: theme.VERMILION, Move.SAME: theme.GREY, Move.UP: theme.VERMILION, expected: theme.BLUE}
