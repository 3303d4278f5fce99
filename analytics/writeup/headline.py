"""The findings that lead the report."""

from analytics.cohort.summary import Grades, QuestionSummary, Summary
from analytics.figures import theme
from analytics.figures.chart import Chart, Table
from analytics.figures.forest import SHARES, EstimateRow, bar
from analytics.figures.rows import RowChart
from analytics.figures.sheet import Key, Title
from analytics.formatting import number, share, shortened
from analytics.grading import Move, Verdict
from analytics.probability.proportions import wilson
from analytics.writeup.document import Block, Bullets, Illustration, Paragraph, Section
from analytics.writeup.groups import group_conclusion
from analytics.writeup.phrases import (
    NOTHING,
    between,
    joined,
    out_of,
    question_title,
    quoted,
    score,
    some,
    uncapitalised,
)
from analytics.writeup.tally_writer import writer_for
from analytics.writeup.turnout import responded
from analytics.writeup.uncertainty import percents, share_cell

# Below this many respondents the headline says how little they can show.
FEW = 30
MOST_TOLD = 4


def headline_section(summary: Summary) -> Section:
    blocks: list[Block] = [Paragraph(joined([responded(summary), overall(summary)]), finding=True)]
    if not summary.everyone.responded:
        blocks.append(Paragraph("Share the round's link or import responses, and the findings will appear here."))
    points = [
        *_range_of_questions(summary),
        direction(summary),
        _commonest_mistake(summary),
        *_pairs(summary),
        *([group_conclusion(summary)] if summary.contrasts else []),
        *_opinions(summary),
    ]
    if any(points):
        blocks.append(Bullets(tuple(filter(None, points))))
    if summary.graded and summary.respondents < FEW:
        blocks.append(
            Paragraph("With so few respondents every percentage is rough: read each with its interval.", note=True)
        )
    if summary.graded:
        blocks.append(Illustration("overview", _chart(summary)))
    return Section("findings", "Main findings", tuple(blocks))


def overall(summary: Summary) -> str:
    """Say how many of all answers were right, with no interval, since one person's answers are not independent."""
    answers = sum(question.answered for question, _grades in summary.graded)
    right = sum(grades.right for _question, grades in summary.graded)
    if answers < 2:
        return f"The one graded answer was {'correct' if right else 'not correct'}." if answers else ""
    return f"Of {number(answers)} graded answers, {some(right, answers)} {'were' if right > 1 else 'was'} correct."


def direction(summary: Summary) -> str:
    """Say how many wrong answers were too low, and how many too high."""
    under, over = (
        sum(grades.count(way) for _question, grades in summary.graded) for way in (Verdict.UNDER, Verdict.OVER)
    )
    if under + over < 2:
        return ""
    return (
        f"Of {number(under + over)} numeric answers that missed the truth, {some(under, under + over)} fell below it "
        f"and {some(over, under + over)} above it."
    )


def _range_of_questions(summary: Summary) -> list[str]:
    def share_right(graded: tuple[QuestionSummary, Grades]) -> float:
        return graded[1].right / graded[0].answered

    ranked = sorted(summary.graded, key=share_right)
    if summary.respondents < 2 or not ranked or share(share_right(ranked[0]), 1) == share(share_right(ranked[-1]), 1):
        return []
    (worst, low), (best, high) = ranked[0], ranked[-1]
    return [
        f"Correct answers ranged from {score(low.right, worst.answered)} on question {worst.number} "
        f"to {score(high.right, best.answered)} on question {best.number}."
    ]


def _commonest_mistake(summary: Summary) -> str:
    questions = [question for question in summary.questions if question.mistakes]
    if not questions:
        return ""
    question = max(questions, key=lambda question: question.mistakes[0].people)
    mistake = question.mistakes[0]
    if mistake.people < 2:
        return ""
    return (
        f"A known mistake, {uncapitalised(mistake.name)}, matched {out_of(mistake.people, question.answered)} answers "
        f"to question {question.number}."
    )


def _pairs(summary: Summary) -> list[str]:
    should = {Move.DOWN: "go down", Move.SAME: "stay the same", Move.UP: "go up"}
    return [
        f"From question {pair.first.number} to question {pair.second.number}, answers should {should[expected]}, "
        f"and {score(pair.moves.count(expected), pair.moves.total)} did."
        for pair in summary.pairs
        if (expected := pair.moves.expected) and pair.moves.total > 1
    ][:MOST_TOLD]


def _opinions(summary: Summary) -> list[str]:
    """Say what people answered to the first questions, if the quiz has no grades to lead with."""
    questions = [] if summary.graded else [question for question in summary.questions if question.answered]
    return [
        f"{question_title(question.number)}. {quoted(shortened(question.wording))} "
        + writer_for(question.tally).first_sentence()
        for question in questions[:MOST_TOLD]
    ]


def _chart(summary: Summary) -> Chart:
    rows, lines = [], []
    for question, grades in summary.graded:
        right, name = wilson(grades.right, question.answered), question_title(question.number)
        value, low, high = percents(right)
        published = question.published.right if question.published else None
        note = f"{out_of(grades.right, question.answered)}: {value} ({between(low, high)})"
        rows.append(EstimateRow(Title(name, note), (bar(right, SHARES),), published))
        cells = (
            name,
            shortened(question.wording, 90),
            number(question.answered),
            share_cell(grades.right, question.answered),
        )
        lines.append((*cells, NOTHING if published is None else share(published, 1)))
    compared = any(row.published is not None for row in rows)
    header = ("Question", "Wording", "Answered", "Right (share; 95% CI)", *["Published"] * compared)
    return RowChart(
        caption="The proportion who answered each question correctly, with its 95% confidence interval.",
        alt=f"Plot of the proportion correct on each question. {overall(summary)}",
        table=Table(header, tuple(line[: len(header)] for line in lines)),
        keys=(Key("This cohort", theme.INK, "s"), Key("Published result", theme.PURPLE, "D")) * compared,
        rows=tuple(rows),
        ticks=SHARES.ticks,
        axis_title="Proportion correct",
    )
