"""Counts, lists and names as a journal writes them. A question type may import this, since it needs no NumPy."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import TypeVar

from babel.lists import format_list

from analytics.cohort.tallies.base import Counts, totals
from analytics.figures.sheet import Title
from analytics.formatting import number, share
from analytics.grading import Verdict
from analytics.language import current_language
from analytics.language import gettext as _

T = TypeVar("T")

NOTHING = "–"


def listed(items: Iterable[str]) -> str:
    return format_list(list(items), locale=current_language())


def joined(sentences: Iterable[str]) -> str:
    return " ".join(filter(None, sentences))


def uncapitalised(name: str) -> str:
    """Lower the first letter for the middle of a sentence, unless it starts an abbreviation."""
    return name[0].lower() + name[1:] if name[1:2].islower() else name


def quoted(text: str) -> str:
    return _("“{text}”").format(text=text)


def between(low: str, high: str) -> str:
    return _("{low} to {high}").format(low=low, high=high)


def count_share(count: int, total: int) -> str:
    """6 (32%)"""
    return f"{number(count)} ({share(count, total)})" if total else NOTHING


def some(count: int, total: int) -> str:
    """For a sentence: 6 (32%), or none."""
    return count_share(count, total) if count else _("none")


def counted(count: int, one: str, many: str = "") -> str:
    """1 event, or 1,200 events. This is English only, so it is not for a figure that respondents see."""
    return f"{number(count)} {one if count == 1 else many or one + 's'}"


def people(count: int) -> str:
    return counted(count, "person", "people")


def out_of(count: int, total: int) -> str:
    """6 of 19"""
    return _("{count} of {total}").format(count=number(count), total=number(total))


def score(count: int, total: int) -> str:
    """6 of 19 (32%)"""
    return f"{out_of(count, total)} ({share(count, total)})"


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


def numbered_questions(numbers: Iterable[int]) -> str:
    """question 3, or questions 1 to 4, 6 and 7"""
    ordered, parts = sorted(numbers), list[str]()
    for _gap, members in groupby(enumerate(ordered), lambda each: each[1] - each[0]):
        run = [str(place) for _index, place in members]
        parts += [between(run[0], run[-1])] if len(run) > 2 else run
    return f"{'question' if len(ordered) == 1 else 'questions'} {listed(parts)}"


def as_sentence(text: str) -> str:
    """End an author's text with a full stop, unless it has an ending."""
    return text if text.endswith(tuple(".?!")) else text.rstrip(":") + "."
