"""A comparison written up as a `Document`."""

from analytics.cohort.before_after import BeforeAndAfter, QuestionChange
from analytics.figures.chart import Table
from analytics.figures.forest import ZERO, EstimateRow, bar
from analytics.figures.rows import RowChart
from analytics.figures.sheet import Title
from analytics.probability.ruler import Ruler
from analytics.writeup.before_after import sentences
from analytics.writeup.document import Block, Document, Illustration, Paragraph, Section
from analytics.writeup.moves import paired_chart
from analytics.writeup.phrases import question_title, score
from analytics.writeup.simulated import labelled
from analytics.writeup.uncertainty import in_points, p_number

SIDES = ("Before", "After")


def write_comparison(summary: BeforeAndAfter) -> Document:
    title, subtitle = f"Before and after: {summary.title}", "From round {} to round {}".format(*summary.rounds)
    if not all(summary.responded):
        waiting = Paragraph("There is nothing to compare until both rounds have answers.", finding=True)
        return Document(title, subtitle, (Section("findings", "Main findings", (waiting,)),))
    sections = (
        _findings(summary),
        *(_question(summary, change) for change in summary.questions),
        Section("methods", "Methods", (Paragraph(sentences.methods(summary)),), to_paste=True),
        Section("results", "Results", (Paragraph(sentences.results(summary)),), to_paste=True),
    )
    document = Document(title, subtitle, sections)
    return labelled(document) if summary.simulated else document


def _findings(summary: BeforeAndAfter) -> Section:
    matching = sentences.matching(summary)
    blocks: list[Block] = [Paragraph(sentences.conclusion(summary) or matching, finding=True)]
    if summary.adjusted:
        caution = (
            "There is no control group. A change may come from teaching, but also from having seen these questions "
            "and their answers before, or from who chose to answer again."
        )
        blocks += [Paragraph(matching), Illustration("change", _changes_chart(summary)), Paragraph(caution, note=True)]
    return Section("findings", "Main findings", tuple(blocks))


def _changes_chart(summary: BeforeAndAfter) -> RowChart:
    ruler, rows, cells = Ruler.about_zero(100), [], []
    for change in summary.questions:
        if everyone := change.everyone:
            heading, counts = question_title(change.question.number), (score(*everyone.before), score(*everyone.after))
            rows.append(EstimateRow(Title(heading, " to ".join(counts)), (bar(everyone.change, ruler),)))
            cells.append((heading, *counts, in_points(everyone.change), p_number(summary.adjusted[change.question])))
    return RowChart(
        caption="The change in the share right among all who answered, with its 95% confidence interval.",
        alt=sentences.conclusion(summary),
        table=Table(("Question", "Right before", "Right after", "Change", "Adjusted P"), tuple(cells)),
        axis_title="After minus before, in percentage points",
        ticks=ruler.ticks,
        rows=tuple(rows),
        guides=(ZERO,),
    )


def _question(summary: BeforeAndAfter, change: QuestionChange) -> Section:
    question, heading = change.question, question_title(change.question.number)
    blocks: list[Block] = [Paragraph(question.wording)]
    if finding := sentences.finding(summary, change):
        blocks.append(Paragraph(finding, finding=True))
    else:
        blocks.append(Paragraph("Too few answers to compare. Each round's own report shows what there is."))
    if change.moves:
        drawn = "best guesses" if question.is_interval else "answers"
        caption = f"{heading}: the {drawn} of matched people, before and after."
        chart = paired_chart(change.moves, caption, sole_group="Matched people")
        blocks.append(Illustration(f"change-{question.key}", chart))
    if switches := sentences.switches(change):
        blocks.append(Paragraph(switches, note=True))
    return Section(f"question-{question.key}", heading, tuple(blocks), detail=bool(summary.adjusted))
