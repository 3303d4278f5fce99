"""The paired-response plot of any two ordered answers."""

from analytics.cohort.charts.paired import Link, PairedLines, PairedPanel
from analytics.cohort.charts.sheet import Key
from analytics.cohort.pairs import MOVES, Moves
from analytics.cohort.writeup.phrases import count_share, group_title, with_everyone
from analytics.figures import theme
from analytics.figures.chart import Table
from analytics.formatting import number
from analytics.grading import Move
from analytics.language import gettext as _


def paired_chart(moves: Moves, caption: str) -> PairedLines:
    """`caption` says what was compared. How to read the lines is added to it."""
    names, colours = move_names(), _colours(moves.expected)
    keys = [
        Key(_("{move}, as expected").format(move=names[way]) if way is moves.expected else names[way], colour, "line")
        for way, colour in colours.items()
    ]
    if moves.truths != (None, None):
        keys.append(Key(_("Truth"), theme.TRUTH, "D"))
    panels = [
        PairedPanel(
            group_title(group, sum(counts)),
            tuple(Link(path.start, path.end, colours[path.move], path.people) for path in paths),
        )
        for group, counts, paths in zip(moves.groups, moves.counts, moves.paths, strict=True)
    ]
    reading = _("Each line is one person.") if moves.each_person else _("A line's width shows its share of the group.")
    return PairedLines(
        caption=f"{caption} {reading}",
        alt=_("Lines from “{first}” to “{second}”. Down: {down}. Same: {same}. Up: {up}.").format(
            first=moves.labels[0], second=moves.labels[1], **{way.value: number(moves.count(way)) for way in MOVES}
        ),
        table=Table(
            (_("Group"), _("Answered both"), *names.values()),
            tuple(
                (group, number(sum(counts)), *(count_share(count, sum(counts)) for count in counts))
                for group, counts in with_everyone(moves.groups, moves.counts)
            ),
        ),
        keys=tuple(keys),
        sides=moves.labels,
        ticks=moves.ticks,
        truths=moves.truths,
        panels=tuple([panel for panel in panels if panel.links] or panels[:1]),
        each_person=moves.each_person,
    )


def move_names() -> dict[Move, str]:
    return {Move.DOWN: _("Down"), Move.SAME: _("Same"), Move.UP: _("Up")}


def _colours(expected: Move | None) -> dict[Move, str]:
    if expected is None:
        return {Move.DOWN: theme.ORANGE, Move.SAME: theme.MUTED, Move.UP: theme.BLUE}
    if expected is Move.SAME:
        return {Move.DOWN: theme.ORANGE, Move.SAME: theme.BLUE, Move.UP: theme.VERMILION}
    return {Move.DOWN: theme.VERMILION, Move.SAME: theme.GREY, Move.UP: theme.VERMILION, expected: theme.BLUE}
