"""Item quality: how easy each graded question was, whether it tells people apart, and the quiz's reliability."""

from dataclasses import asdict

import numpy as np
from django.utils.translation import gettext as _

from analytics.cohort.grouping import BLANK
from analytics.cohort.items import FEWEST_ITEMS, FEWEST_PEOPLE, ItemQuality, item_quality
from analytics.figures.chart import Table
from analytics.figures.forest import ZERO, EstimateRow, bar
from analytics.figures.rows import RowChart
from analytics.figures.sheet import Title
from analytics.formatting import number
from analytics.probability.proportions import Estimate, wilson
from analytics.probability.ruler import Ruler
from analytics.writeup.document import Block, Illustration, Listing, Paragraph, Section
from analytics.writeup.phrases import NOTHING, joined, listed
from analytics.writeup.uncertainty import share_cell
from quizzes.privacy.cohort import Cohort
from quizzes.reports.analyses.base import Analysis
from quizzes.reports.analyses.phrases import heading_of, in_decimals, name_of, people


def item_analysis(cohort: Cohort) -> Analysis | None:
    quiz = cohort.quiz
    questions = [question for question in quiz.questions if question.behaviour.graded]
    if len(questions) < 2 or cohort.frame.empty:
        return None
    marks = np.stack([cohort.marks(question) for question in questions], axis=1)
    counts = list(zip((marks == 1).sum(axis=0).tolist(), (marks != BLANK).sum(axis=0).tolist(), strict=True))
    complete = marks[(marks != BLANK).all(axis=1)]
    quality = item_quality(complete)
    discrimination = quality.discrimination if quality else (None,) * len(questions)
    headings = [heading_of(quiz, question) for question in questions]
    if quality:
        backward = [
            name_of(quiz, question)
            for question, estimate in zip(questions, discrimination, strict=True)
            if estimate and estimate.high < 0
        ]
        finding = joined([_reliability(quality, len(complete), len(questions)), _warning(backward)])
    else:
        finding = _why_withheld(len(complete), len(questions))
    data = {
        "complete": len(complete),
        "withheld": None if quality else finding,
        "alpha": quality and quality.alpha and asdict(quality.alpha),
        "mean": quality and quality.mean,
        "sd": quality and quality.sd,
        "questions": {
            question.key: {
                "facility": asdict(wilson(right, total)) if total else None,
                "discrimination": estimate and asdict(estimate),
            }
            for question, (right, total), estimate in zip(questions, counts, discrimination, strict=True)
        },
    }
    blocks = (Paragraph(finding, finding=bool(quality)), *_details(headings, counts, quality))
    section = Section("items", _("Item quality"), blocks)
    method = _(
        "Among people who answered every graded question, discrimination was the correlation of each question with "
        "the score on the others (Fisher's z interval), and reliability was Cronbach's alpha (Feldt's interval)."
    )
    return Analysis("items", section, data, (method,), (finding,)) if quality else Analysis("items", section, data)


def _why_withheld(complete: int, items: int) -> str:
    if items < FEWEST_ITEMS:
        reason = _("Discrimination and Cronbach's alpha are withheld: they need at least %(fewest)d graded questions.")
        return reason % {"fewest": FEWEST_ITEMS}
    return _(
        "Discrimination and Cronbach's alpha are withheld: they need at least %(fewest)d people who answered every "
        "graded question, and this round has %(complete)d."
    ) % {"fewest": FEWEST_PEOPLE, "complete": complete}


def _reliability(quality: ItemQuality, complete: int, items: int) -> str:
    if not quality.alpha:
        return _("Cronbach's alpha has no value, because everyone who answered every graded question scored the same.")
    sentence = _("Across %(items)s graded questions and %(people)s, Cronbach's alpha was %(alpha)s.")
    return sentence % {"items": number(items), "people": people(complete), "alpha": in_decimals(quality.alpha)}


def _warning(backward: list[str]) -> str:
    if not backward:
        return ""
    return _("People who did well elsewhere were less often right on %(questions)s.") % {"questions": listed(backward)}


def _details(headings: list[str], counts: list[tuple[int, int]], quality: ItemQuality | None) -> list[Block]:
    header = (_("Question"), _("Answered"), _("Right (facility; 95% CI)"))
    rows = [(heading, number(count[1]), share_cell(*count)) for heading, count in zip(headings, counts, strict=True)]
    if not quality:
        return [Listing(_("Facility: the share of answers that were right."), Table(header, tuple(rows)))]
    cells = [in_decimals(estimate) if estimate else NOTHING for estimate in quality.discrimination]
    table = Table((*header, _("Discrimination")), tuple((*row, cell) for row, cell in zip(rows, cells, strict=True)))
    guide = _(
        "Discrimination above 0.2 suggests that a question tests the same skill as the others; if it is clearly below "
        "0, check the key and the wording. It has no value where everyone scored alike. An alpha of 0.7 or more is "
        "usually wanted before people are ranked by their scores, and a short quiz seldom reaches it."
    )
    blocks: list[Block] = [Listing(_("Facility and discrimination."), table), Paragraph(guide, note=True)]
    if any(quality.discrimination):
        blocks.insert(0, Illustration("items-discrimination", _chart(headings, quality.discrimination, cells)))
    return blocks


def _chart(headings: list[str], estimates: tuple[Estimate | None, ...], cells: list[str]) -> RowChart:
    ruler = Ruler.about_zero(1)
    clear = sum(estimate.low > 0 for estimate in estimates if estimate)
    return RowChart(
        caption=_("Discrimination of each question, with its 95% confidence interval."),
        alt=_("The interval lies wholly above zero for %(clear)d of the %(count)d questions.")
        % {"clear": clear, "count": len(estimates)},
        table=Table((_("Question"), _("Discrimination")), tuple(zip(headings, cells, strict=True))),
        axis_title=_("Correlation with the score on the other questions"),
        ticks=ruler.ticks,
        rows=tuple(
            EstimateRow(Title(heading, cell), (bar(estimate, ruler, scale=1),) if estimate else ())
            for heading, cell, estimate in zip(headings, cells, estimates, strict=True)
        ),
        guides=(ZERO,),
    )
