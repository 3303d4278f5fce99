"""The three ways in which a report speaks of a question's truth and grades."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from analytics.grading import Verdict
from analytics.writeup.phrases import quoted


@dataclass(frozen=True, kw_only=True)
class GradeWords:
    """Sentences that state the `truth`, the grades of `several` answers, or a `lone` one; and the table's `columns`."""

    truth: Callable[[str], str]
    several: str
    lone: Mapping[Verdict, str]
    columns: tuple[Verdict, ...]


RIGHT_OR_WRONG = GradeWords(
    truth=lambda key: f"The right answer was {quoted(key.rstrip('.'))}.",
    several="Of {total} respondents, {right} answered correctly.",
    lone={
        Verdict.UNDER: "The one answer was too low.",
        Verdict.CORRECT: "The one answer was correct.",
        Verdict.OVER: "The one answer was too high.",
        Verdict.WRONG: "The one answer was not correct.",
    },
    columns=(Verdict.CORRECT, Verdict.WRONG),
)
LOW_OR_HIGH = GradeWords(
    truth=lambda key: f"The reference value was {key}.",
    several="Of {total} respondents, {right} answered correctly, {under} too low and {over} too high.",
    lone=RIGHT_OR_WRONG.lone,
    columns=(Verdict.CORRECT, Verdict.UNDER, Verdict.OVER),
)
HELD_OR_MISSED = GradeWords(
    truth=LOW_OR_HIGH.truth,
    several="Of {total} intervals, {right} held the reference value, {under} lay below it and {over} lay above it.",
    lone={
        Verdict.UNDER: "The one interval given lay below the reference value.",
        Verdict.CORRECT: "The one interval given held the reference value.",
        Verdict.OVER: "The one interval given lay above the reference value.",
    },
    columns=LOW_OR_HIGH.columns,
)
