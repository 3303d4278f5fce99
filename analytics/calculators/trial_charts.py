"""The figures of updating on trials: prior, evidence and posterior, and the threshold curve."""

import math

import numpy as np

from analytics.calculators.trial_evidence import TrialUpdate, shown_limits
from analytics.figures import theme
from analytics.figures.chart import Table
from analytics.figures.curves import Area, Axis, Curve, Curves, Mark, Style, tabulate
from analytics.formatting import Unit, number, percent
from analytics.language import gettext as _
from analytics.probability.distributions import Normal
from analytics.probability.pooling import pool


def charts(p: TrialUpdate, answer: float) -> tuple[Curves, Curves]:
    *earlier, latest = p.prior + p.estimates
    belief, edge = pool([*earlier, latest]), math.log(p.threshold)
    beliefs: list[tuple[str, Normal, str, Style]] = [(_("Posterior"), belief, theme.BLUE, "solid")]
    if earlier:
        beliefs[:0] = [
            (_("Prior, before {name}").format(name=p.names[-1]), pool(earlier), theme.MUTED, "dotted"),
            (_("Evidence of {name}").format(name=p.names[-1]), latest, theme.ORANGE, "dashed"),
        ]
    reach = np.linspace(-3.5, 3.5, 101)
    logs = np.unique([each.mean + min(each.sd, 4 * belief.sd) * reach for _label, each, *_look in beliefs])
    logs = np.union1d(np.append(logs, edge), np.linspace(min(logs[0], edge), max(logs[-1], edge), 101))
    below = logs[logs <= edge]
    shaded = _("Below {threshold}: {answer}").format(threshold=number(p.threshold, 6), answer=percent(answer))
    updating = Curves(
        caption=_("What to believe about the odds ratio. Values below 1 mean fewer events with the treatment."),
        alt=_("The posterior curve is centred on {odds_ratio}, with 95% between {low} and {high}.").format(
            **shown_limits(belief)
        ),
        table=Table(
            (_("Curve"), _("Odds ratio"), _("Lower 95% limit"), _("Upper 95% limit")),
            tuple((label, *list(shown_limits(each).values())[1:]) for label, each, *_look in beliefs),
        ),
        x=Axis(_("Odds ratio (log scale)"), log=True),
        y=Axis("", bare=True),
        curves=tuple(
            Curve(label, np.exp(logs), each.density(logs), colour, style) for label, each, colour, style in beliefs
        ),
        areas=(Area(shaded, np.exp(below), belief.density(below)),),
        marks=(Mark("", x=p.threshold),),
    )
    logs = belief.mean + belief.sd * reach
    x, y = Axis(_("Threshold odds ratio"), log=True), Axis(_("Probability below it"), Unit.PERCENT, (0, 1.02))
    curve = Curve("", np.exp(logs), belief.below(logs))
    drawn = np.union1d(logs, np.linspace(min(logs[0], edge), max(logs[-1], edge), 21))
    return updating, Curves(
        caption=_("The more benefit you ask for, further to the left, the less sure you can be of it."),
        alt=_("A curve that rises with the threshold. {marked}.").format(marked=shaded),
        table=tabulate(x, y, curve),
        x=x,
        y=y,
        curves=(Curve("", np.exp(drawn), belief.below(drawn)),),
        marks=(Mark(shaded, p.threshold, answer, theme.TRUTH),),
    )
