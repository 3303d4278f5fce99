"""Numbers as a journal writes them."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from babel.lists import format_list

from analytics.cohort.grouping import Counts, totals
from analytics.figures.sheet import Title
from analytics.formatting import fixed, number, share, with_percent_sign
from analytics.grading import Verdict
from analytics.language import current_language
from analytics.language import gettext as _
from analytics.probability.proportions import Estimate, wilson

T = TypeVar("T")

NOTHING = "–"


def listed(items: Iterable[str]) -> str:
    return format_list(list(items), locale=current_language())


def joined(sentences: Iterable[str]) -> str:
    return " ".join(filter(None, sentences))


def uncapitalised(name: str) -> str:
    """For the middle of a sentence, leaving an abbreviation as it is."""
    return name[0].lower() + name[1:] if name[1:2].islower() else name


def quoted(text: str) -> str:
    return _("“{text}”").format(text=text)


def quantity(value: float, unit: str, digits: int = 3) -> str:
    """A number on the scale that people see: 13 with the unit % is 13%."""
    text = number(value, digits)
    return with_percent_sign(text) if unit == "%" else f"{text} {unit}".strip()


def between(low: str, high: str) -> str:
    return _("{low} to {high}").format(low=low, high=high)


def count_share(count: int, total: int) -> str:
    """6 (32%)"""
    return f"{number(count)} ({share(count, total)})" if total else NOTHING


def some(count: int, total: int) -> str:
    """For a sentence: 6 (32%), or none."""
    return count_share(count, total) if count else _("none")


def out_of(count: int, total: int) -> str:
    """6 of 19"""
    return _("{count} of {total}").format(count=number(count), total=number(total))


def score(count: int, total: int) -> str:
    """6 of 19 (32%)"""
    return f"{out_of(count, total)} ({share(count, total)})"


def percents(estimate: Estimate, sign: bool = True) -> tuple[str, str, str]:
    """The value and its limits, with a decimal where the interval is too tight for whole numbers to show it."""
    values, width = (estimate.value, estimate.low, estimate.high), estimate.high - estimate.low
    if width >= 0.05 and sign:
        return share(values[0], 1), share(values[1], 1), share(values[2], 1)
    decimals = 0 if width >= 0.05 else 1 if width >= 0.002 else 3
    value, low, high = (fixed(100 * value, decimals) for value in values)
    return (with_percent_sign(value), with_percent_sign(low), with_percent_sign(high)) if sign else (value, low, high)


def share_interval(count: int, total: int) -> str:
    """32%; 95% CI 15% to 54%"""
    value, low, high = percents(wilson(count, total))
    return _("{share}; 95% CI {interval}").format(share=value, interval=between(low, high))


def with_interval(count: int, total: int) -> str:
    """For a sentence: 6 (32%; 95% CI 15% to 54%)."""
    return f"{number(count) if count else _('none')} ({share_interval(count, total)})"


def share_cell(count: int, total: int) -> str:
    """6 (32%; 15% to 54%), for a table whose caption says what the interval is."""
    if not total:
        return NOTHING
    value, low, high = percents(wilson(count, total))
    return f"{number(count)} ({value}; {between(low, high)})"


def p_number(p: float) -> str:
    if p < 0.001:
        return "<" + fixed(0.001, 3)
    return ">" + fixed(0.99, 2) if p > 0.99 else fixed(p, 3 if p < 0.06 else 2)


def p_value(p: float) -> str:
    text = p_number(p)
    return f"P {text[0]} {text[1:]}" if text[0] in "<>" else f"P = {text}"


def group_title(name: str, people: int) -> Title:
    return Title(name, f"n = {number(people)}")


def with_everyone(
    groups: Sequence[str], sizes: Sequence[int], everyone: T, each_group: Sequence[T]
) -> list[tuple[str, int, T]]:
    """The name, size and value of each group that has anyone in it, after everyone's if there are several."""
    rows = [row for row in zip(groups, sizes, each_group, strict=True) if row[1]]
    if len(rows) == 1 and len(groups) > 1:
        return rows
    return [(_("All"), sum(sizes), everyone), *(rows if len(rows) > 1 else [])]


def counts_with_everyone(groups: Sequence[str], counts: Counts) -> list[tuple[str, int, tuple[int, ...]]]:
    return with_everyone(groups, [sum(row) for row in counts], totals(counts), counts)


def verdict_names() -> dict[Verdict, str]:
    return {
        Verdict.UNDER: _("Too low"),
        Verdict.CORRECT: _("Right"),
        Verdict.OVER: _("Too high"),
        Verdict.WRONG: _("Not right"),
    }


def question_title(place: int) -> str:
    return _("Question {number}").format(number=place)
