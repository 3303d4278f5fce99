"""The section on item quality: how easy each graded question was, whether it tells people apart, and reliability."""

from typing import Any

from analytics.cohort.claims import Kind
from analytics.cohort.items import FEWEST_ITEMS, FEWEST_PEOPLE, ItemAnalysis, ItemQuality
from analytics.figures.chart import Table
from analytics.figures.forest import ZERO, EstimateRow, bar
from analytics.figures.rows import RowChart
from analytics.figures.sheet import Title
from analytics.formatting import number
from analytics.probability.proportions import Estimate
from analytics.probability.ruler import Ruler
from analytics.writeup.analyses.base import Addition
from analytics.writeup.document import Block, Illustration, Listing, Paragraph, Section
from analytics.writeup.phrases import NOTHING, people, question_title
from analytics.writeup.uncertainty import in_decimals, share_cell

TITLE = "Item quality"
HEADER = ("Question", "Answered", "Right (facility; 95% CI)")


def write_items(analysis: ItemAnalysis) -> Addition:
    rows = tuple(
        (question_title(item.question.number), number(item.answered), share_cell(item.right, item.answered))
        for item in analysis.items
    )
    if not analysis.quality:
        return Addition(Section("items", TITLE, (Paragraph(_why_withheld(analysis)),)))
    finding = _reliability(analysis, analysis.quality)
    blocks = (Paragraph(finding, finding=True), *_details(rows, analysis.quality))
    method = (
        "Among people who answered every graded question, discrimination was the correlation of each question with "
        "the score on the others (Fisher's z interval), and reliability was Cronbach's alpha (Feldt's interval). "
        "Negative discrimination was tested by Fisher's exact test, between people above the mean and the rest."
    )
    return Addition(Section("items", TITLE, blocks), (method,), (finding,), (Kind.BACKWARD_ITEM,))


def items_json(analysis: ItemAnalysis) -> dict[str, Any]:
    """The numbers, with the reason in words where some are withheld."""
    withheld = None if analysis.quality else _why_withheld(analysis)
    return {"complete": analysis.complete, "withheld": withheld} | analysis.as_json()


def _why_withheld(analysis: ItemAnalysis) -> str:
    need = f"{FEWEST_PEOPLE} people who answered every graded question, and this round has {analysis.complete}"
    if len(analysis.items) < FEWEST_ITEMS:
        need = f"{FEWEST_ITEMS} graded questions"
    return f"Discrimination and Cronbach's alpha are withheld: they need at least {need}."


def _reliability(analysis: ItemAnalysis, quality: ItemQuality) -> str:
    if not quality.alpha:
        return "Cronbach's alpha has no value, because everyone who answered every graded question scored the same."
    return (
        f"Across {number(len(analysis.items))} graded questions and {people(analysis.complete)}, "
        f"Cronbach's alpha was {in_decimals(quality.alpha)}."
    )


def _details(rows: tuple[tuple[str, ...], ...], quality: ItemQuality) -> list[Block]:
    cells = [in_decimals(estimate) if estimate else NOTHING for estimate in quality.discrimination]
    table = Table((*HEADER, "Discrimination"), tuple((*row, cell) for row, cell in zip(rows, cells, strict=True)))
    guide = (
        "Discrimination above 0.2 suggests that a question tests the same skill as the others; if it is clearly below "
        "0, check the key and the wording. It has no value where everyone scored alike. An alpha of 0.7 or more is "
        "usually wanted before people are ranked by their scores, and a short quiz seldom reaches it."
    )
    blocks: list[Block] = [Listing("Facility and discrimination.", table), Paragraph(guide, note=True)]
    if any(quality.discrimination):
        chart = _chart([row[0] for row in rows], quality.discrimination, cells)
        blocks.insert(0, Illustration("items-discrimination", chart))
    return blocks


def _chart(headings: list[str], estimates: tuple[Estimate | None, ...], cells: list[str]) -> RowChart:
    ruler = Ruler.about_zero(1)
    clear = sum(estimate.low > 0 for estimate in estimates if estimate)
    return RowChart(
        caption="Discrimination of each question, with its 95% confidence interval.",
        alt=f"The interval lies wholly above zero for {clear} of the {len(estimates)} questions.",
        table=Table(("Question", "Discrimination"), tuple(zip(headings, cells, strict=True))),
        axis_title="Correlation with the score on the other questions",
        ticks=ruler.ticks,
        rows=tuple(
            EstimateRow(Title(heading, cell), (bar(estimate, ruler, scale=1),) if estimate else ())
            for heading, cell, estimate in zip(headings, cells, estimates, strict=True)
        ),
        guides=(ZERO,),
    )
