"""The findings that lead the report."""

from analytics.cohort.summary import Grades, QuestionSummary, Summary
from analytics.figures import theme
from analytics.figures.chart import Chart, Table
from analytics.figures.forest import SHARES, EstimateRow, bar
from analytics.figures.rows import RowChart
from analytics.figures.sheet import Key, Title
from analytics.formatting import number, share, shortened
from analytics.grading import Move, Verdict
from analytics.language import gettext as _
from analytics.probability.proportions import wilson
from analytics.writeup.document import Block, Bullets, Illustration, Paragraph, Section
from analytics.writeup.groups import group_conclusion
from analytics.writeup.phrases import (
    NOTHING,
    between,
    count_share,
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
        blocks.append(Paragraph(_("Share the round's link or import responses, and the findings will appear here.")))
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
            Paragraph(_("With so few respondents every percentage is rough: read each with its interval."), note=True)
        )
    if summary.graded:
        blocks.append(Illustration("overview", _chart(summary)))
    return Section("findings", _("Main findings"), tuple(blocks))


def overall(summary: Summary) -> str:
    """No interval, since one person's answers are not independent of each other."""
    answers = sum(question.answered for question, _grades in summary.graded)
    right = sum(grades.right for _question, grades in summary.graded)
    if answers < 2:
        return (
            ""
            if not answers
            else _("The one graded answer was correct.")
            if right
            else _("The one graded answer was not correct.")
        )
    if right > 1:
        return _("Of {answers} graded answers, {right} were correct.").format(
            answers=number(answers), right=count_share(right, answers)
        )
    return _("Of {answers} graded answers, {right} was correct.").format(
        answers=number(answers), right=some(right, answers)
    )


def direction(summary: Summary) -> str:
    under, over = (
        sum(grades.count(way) for _question, grades in summary.graded) for way in (Verdict.UNDER, Verdict.OVER)
    )
    if under + over < 2:
        return ""
    return _("Of {wrong} numeric answers that missed the truth, {under} fell below it and {over} above it.").format(
        wrong=number(under + over), under=some(under, under + over), over=some(over, under + over)
    )


def _range_of_questions(summary: Summary) -> list[str]:
    def share_right(graded: tuple[QuestionSummary, Grades]) -> float:
        return graded[1].right / graded[0].answered

    ranked = sorted(summary.graded, key=share_right)
    if summary.respondents < 2 or not ranked or share(share_right(ranked[0]), 1) == share(share_right(ranked[-1]), 1):
        return []
    (worst, low), (best, high) = ranked[0], ranked[-1]
    sentence = _("Correct answers ranged from {low} on question {worst} to {high} on question {best}.")
    return [
        sentence.format(
            low=score(low.right, worst.answered),
            worst=worst.number,
            high=score(high.right, best.answered),
            best=best.number,
        )
    ]


def _commonest_mistake(summary: Summary) -> str:
    questions = [question for question in summary.questions if question.mistakes]
    if not questions:
        return ""
    question = max(questions, key=lambda question: question.mistakes[0].people)
    mistake = question.mistakes[0]
    if mistake.people < 2:
        return ""
    return _("A known mistake, {name}, matched {count} answers to question {number}.").format(
        number=question.number, count=out_of(mistake.people, question.answered), name=uncapitalised(mistake.name)
    )


def _pairs(summary: Summary) -> list[str]:
    sentences = {
        Move.DOWN: _("From question {first} to question {second}, answers should go down, and {count} did."),
        Move.SAME: _("From question {first} to question {second}, answers should stay the same, and {count} did."),
        Move.UP: _("From question {first} to question {second}, answers should go up, and {count} did."),
    }
    return [
        sentences[expected].format(
            first=pair.first.number,
            second=pair.second.number,
            count=score(pair.moves.count(expected), pair.moves.total),
        )
        for pair in summary.pairs
        if (expected := pair.moves.expected) and pair.moves.total > 1
    ][:MOST_TOLD]


def _opinions(summary: Summary) -> list[str]:
    """A survey has no grades to lead with."""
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
    header = (_("Question"), _("Wording"), _("Answered"), _("Right (share; 95% CI)"), *[_("Published")] * compared)
    return RowChart(
        caption=_("The proportion who answered each question correctly, with its 95% confidence interval."),
        alt=_("Plot of the proportion correct on each question. {finding}").format(finding=overall(summary)),
        table=Table(header, tuple(line[: len(header)] for line in lines)),
        keys=(Key(_("This cohort"), theme.INK, "s"), Key(_("Published result"), theme.PURPLE, "D")) * compared,
        rows=tuple(rows),
        ticks=SHARES.ticks,
        axis_title=_("Proportion correct"),
    )
