"""A pair's section, and its sentences for the Results."""

from analytics.cohort.summary import PairSummary
from analytics.formatting import number
from analytics.grading import Move
from analytics.language import gettext as _
from analytics.language import ngettext
from analytics.writeup.document import Block, Illustration, Paragraph, Section
from analytics.writeup.moves import paired_chart
from analytics.writeup.phrases import joined, some
from analytics.writeup.uncertainty import with_interval


def pair_section(pair: PairSummary) -> Section:
    name, numbers = f"pair-{pair.first.key}-{pair.second.key}", _numbers(pair)
    blocks: list[Block] = [Paragraph(expectation)] if (expectation := _expectation(pair)) else []
    blocks.append(Paragraph(_moves(pair), finding=True))
    if at_end := _at_end(pair):
        blocks.append(Paragraph(at_end))
    if pair.moves.total:
        if pair.by_value:
            caption = _("Answers to questions {first} and {second}, person by person.")
        else:
            caption = _("Who was right on questions {first} and {second}, person by person.")
        blocks.append(Illustration(name, paired_chart(pair.moves, caption.format(**numbers))))
    return Section(name, _("From question {first} to question {second}").format(**numbers), tuple(blocks))


def pair_results(pair: PairSummary) -> str:
    return joined([_expectation(pair), _moves(pair), _at_end(pair)]) if pair.moves.total else ""


def _numbers(pair: PairSummary) -> dict[str, int]:
    return {"first": pair.first.number, "second": pair.second.number}


def _expectation(pair: PairSummary) -> str:
    sentences = {
        Move.DOWN: _(
            "To be coherent, a person's answer to question {second} should be lower than to question {first}."
        ),
        Move.SAME: _("To be coherent, a person's answer should be the same for questions {first} and {second}."),
        Move.UP: _("To be coherent, a person's answer to question {second} should be higher than to question {first}."),
        None: "",
    }
    return sentences[pair.moves.expected].format(**_numbers(pair))


def _moves(pair: PairSummary) -> str:
    moves, total = pair.moves, pair.moves.total
    if not total:
        return _("Nobody answered both questions.")
    if total == 1:
        sentence = _lone_move(pair.by_value)[next(way for way in Move if moves.count(way))]
    elif pair.by_value:
        sentence = _(
            "From question {first} to question {second}, of the {total} who answered both, {down} went down, {same} "
            "stayed the same and {up} went up."
        )
    else:
        sentence = _(
            "On questions {first} and {second}, of the {total} who answered both, {up} got only the second right, "
            "{down} only the first, and {same} both or neither."
        )
    counts = {way.value: (with_interval if way is moves.expected else some)(moves.count(way), total) for way in Move}
    return sentence.format(total=number(total), **counts, **_numbers(pair))


def _lone_move(by_value: bool) -> dict[Move, str]:
    if by_value:
        return {
            Move.DOWN: _("The one person who answered both questions {first} and {second} went down."),
            Move.SAME: _("The one person who answered both questions {first} and {second} stayed the same."),
            Move.UP: _("The one person who answered both questions {first} and {second} went up."),
        }
    return {
        Move.DOWN: _("The one person who answered both questions {first} and {second} got only the first right."),
        Move.SAME: _("The one person who answered both questions {first} and {second} did as well on each."),
        Move.UP: _("The one person who answered both questions {first} and {second} got only the second right."),
    }


def _at_end(pair: PairSummary) -> str:
    if not pair.at_end:
        return ""
    if pair.moves.expected is Move.DOWN:
        sentence = ngettext(
            "One person who stayed the same was already at the bottom of the scale and could go no lower.",
            "Of those who stayed the same, {count} were already at the bottom of the scale and could go no lower.",
            pair.at_end,
        )
    else:
        sentence = ngettext(
            "One person who stayed the same was already at the top of the scale and could go no higher.",
            "Of those who stayed the same, {count} were already at the top of the scale and could go no higher.",
            pair.at_end,
        )
    return sentence.format(count=number(pair.at_end))
