"""Calibration of intervals: how often a range meant to hold the truth nine times in ten did so."""

from dataclasses import asdict

import numpy as np
from django.utils.translation import gettext as _

from analytics.cohort.calibration import Share, clustered_share
from analytics.cohort.grouping import BLANK
from analytics.figures import theme
from analytics.figures.chart import Table
from analytics.figures.forest import SHARES, EstimateRow, bar
from analytics.figures.rows import Guide, RowChart
from analytics.figures.sheet import Key, Title
from analytics.writeup.document import Illustration, Paragraph, Section
from analytics.writeup.phrases import joined, out_of
from quizzes.privacy.cohort import Cohort
from quizzes.reports.analyses.base import Analysis, seed_behaviours
from quizzes.reports.analyses.phrases import heading_of, in_percent

INTENDED = 0.9


def coverage_analysis(cohort: Cohort) -> Analysis | None:
    questions = [behaviour.question for behaviour in seed_behaviours(cohort)]
    if not questions:
        return None
    marks = np.stack([cohort.marks(question) for question in questions])
    held, given = marks == 1, marks != BLANK
    each = dict(zip(questions, map(clustered_share, held, given), strict=True))
    overall = clustered_share(held.sum(axis=0), given.sum(axis=0))
    rows = {heading_of(cohort.quiz, question): share for question, share in each.items()}
    rows |= {_("All"): overall} if len(rows) > 1 else {}
    finding = _finding(overall)
    chart = RowChart(
        caption=_("How often the range from a person's low to their high held the truth."),
        alt=finding,
        table=Table(
            (_("Question"), _("Held the truth"), _("Share")),
            tuple(
                (label, out_of(share.count, share.total), in_percent(share.estimate)) for label, share in rows.items()
            ),
        ),
        keys=(Key(_("Share, with 95% CI"), theme.INK, "s"), Key(_("Intended: 90%"), theme.TRUTH, "dashed")),
        axis_title=_("Intervals that held the truth"),
        ticks=SHARES.ticks,
        rows=tuple(
            EstimateRow(Title(label, out_of(share.count, share.total)), (bar(share.estimate, SHARES),))
            for label, share in rows.items()
        ),
        guides=(Guide(INTENDED, theme.TRUTH, dashed=True),),
    )
    blocks = (Paragraph(finding, finding=True), Illustration("calibration-intervals", chart))
    data = asdict(overall) | {"questions": {question.key: asdict(share) for question, share in each.items()}}
    method = _(
        "The share of 90% intervals that held the truth has a Wilson interval, which allows for several answers "
        "from one person."
    )
    section = Section("coverage", _("How often intervals held the truth"), blocks)
    return Analysis("coverage", section, data, (method,), (finding,))


def _finding(overall: Share) -> str:
    count = _("The truth lay inside %(held)s stated 90%% intervals, a share of %(share)s.")
    if overall.total == 1:
        count = (
            _("The one 90%% interval held the truth.")
            if overall.count
            else _("The one 90%% interval missed the truth.")
        )
    reading = ""
    if overall.estimate.high < INTENDED:
        reading = _("That is less often than intended.")
    elif overall.estimate.low > INTENDED:
        reading = _("That is more often than intended.")
    words = {"held": out_of(overall.count, overall.total), "share": in_percent(overall.estimate)}
    return joined([count % words, reading if overall.people > 1 else ""])
