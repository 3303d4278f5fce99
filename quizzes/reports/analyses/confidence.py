"""Calibration of the answers to "How sure are you?": stated confidence against accuracy."""

from dataclasses import asdict
from typing import Any

import numpy as np
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from analytics.cohort.calibration import FEWEST_PEOPLE, Calibration, Mean, calibration
from analytics.cohort.grouping import BLANK, Codes
from analytics.figures import theme
from analytics.figures.chart import Table
from analytics.figures.curves import Axis, Curve, Curves
from analytics.formatting import Unit, fixed, number, percent, share
from analytics.writeup.document import Illustration, Paragraph, Section
from analytics.writeup.phrases import joined, out_of
from quizzes.privacy.cohort import Cohort
from quizzes.reports.analyses.base import Analysis
from quizzes.reports.analyses.phrases import in_decimals, in_percent, in_points, people


def confidence_analysis(cohort: Cohort) -> Analysis | None:
    questions = [question for question in cohort.quiz.questions if question.ask_confidence]
    columns = [cohort.frame[question.confidence_name].cat for question in questions]
    levels = sorted({level for column in columns for level in column.categories})

    def level_codes(column: Any) -> Codes:
        return np.array([*map(levels.index, column.categories), BLANK])[column.codes.to_numpy()]

    answers = zip(map(level_codes, columns), (cohort.marks(question) for question in questions), strict=True)
    found = calibration(answers, [level / 100 for level in levels], len(cohort.frame))
    if not found:
        return None
    finding, detail = _overall(found), joined([_excess(found.excess), _brier(found.brier)])
    guide = _("A Brier score of 0 is perfect; saying 50% every time scores 0.25, and being certain but wrong scores 1.")
    blocks = (
        Paragraph(finding, finding=True),
        Illustration("calibration-confidence", _chart(found, finding)),
        Paragraph(joined([detail, guide, _why_no_interval(found)])),
    )
    data = asdict(found) | {"levels": [{"confidence": level, **asdict(at)} for level, at in found.levels.items()]}
    method = _(
        "Stated confidence was compared with accuracy and summarised by the Brier score, with intervals that allow for "
        "several answers from one person."
    )
    section = Section("calibration", _("Confidence against accuracy"), blocks)
    return Analysis("calibration", section, data, (method,), (finding, detail))


def _overall(found: Calibration) -> str:
    return ngettext(
        "In %(count)s answer from %(people)s, confidence was %(confidence)s and the share right was %(right)s.",
        "In %(count)s answers from %(people)s, mean confidence was %(confidence)s and the share right was %(right)s.",
        found.right.total,
    ) % {
        "count": number(found.right.total),
        "people": people(found.right.people),
        "confidence": share(found.confidence, 1),
        "right": in_percent(found.right.estimate),
    }


def _excess(excess: Mean) -> str:
    if not excess.estimate:
        return ""
    if excess.estimate.low > 0:
        sentence = _("Confidence minus accuracy was %(gap)s, which indicates overconfidence.")
    elif excess.estimate.high < 0:
        sentence = _("Confidence minus accuracy was %(gap)s, which indicates underconfidence.")
    else:
        sentence = _("Confidence minus accuracy was %(gap)s, so any over- or underconfidence is not clear.")
    return sentence % {"gap": in_points(excess.estimate)}


def _brier(brier: Mean) -> str:
    score = in_decimals(brier.estimate) if brier.estimate else fixed(brier.value, 2)
    return _("The Brier score was %(score)s.") % {"score": score}


def _why_no_interval(found: Calibration) -> str:
    if found.brier.estimate:
        return ""
    return _("An interval for it needs at least %(fewest)d people, whose scores differ.") % {"fewest": FEWEST_PEOPLE}


def _chart(found: Calibration, alt: str) -> Curves:
    estimates = {level: at.estimate for level, at in found.levels.items()}
    rows = (
        (percent(level), number(at.people), out_of(at.count, at.total), in_percent(at.estimate))
        for level, at in found.levels.items()
    )
    return Curves(
        caption=_("How often people were right at each level of confidence. Points below the line are overconfident."),
        alt=alt,
        table=Table((_("Confidence"), _("People"), _("Answers right"), _("Share right")), tuple(rows)),
        x=Axis(_("Stated confidence"), Unit.PERCENT, (0, 1.03)),
        y=Axis(_("Share right"), Unit.PERCENT, (-0.03, 1.03)),
        curves=(
            Curve(_("Share right, with 95% CI"), estimates, [at.value for at in estimates.values()], style="points"),
            Curve(_("Perfect calibration"), (0, 1), (0, 1), theme.TRUTH, "dashed"),
            *(Curve("", (level, level), (at.low, at.high)) for level, at in estimates.items()),
        ),
    )
