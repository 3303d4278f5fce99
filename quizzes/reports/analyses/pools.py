"""The pooled beliefs about one interval question, as they are drawn and quoted."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from django.utils.translation import gettext as _

from analytics.figures import theme
from analytics.figures.belief_curves import Belief, density_curve, plotted, value_axis, view_of
from analytics.figures.chart import Table
from analytics.figures.curves import Curves, Mark, Style
from analytics.figures.densities import density_axis
from analytics.formatting import percent
from analytics.probability.elicitation import LEVELS
from quizzes.types.numeric import NumericQuestion

# The part of a belief that sets the axis: little enough that one wild answer in a small cohort does not.
BODY = (0.1, 0.9)


@dataclass(frozen=True)
class Line:
    label: str
    belief: Belief
    colour: str
    style: Style = "solid"

    @cached_property
    def percentiles(self) -> dict[str, float]:
        return dict(zip(("low", "median", "high"), self.belief.quantile(np.array(LEVELS)).tolist(), strict=True))


@dataclass(frozen=True)
class Pools:
    """`name` is the question's, for a sentence. `lines` has one for `equal` weights, and may have one for `cooke`."""

    behaviour: NumericQuestion
    name: str
    people: int
    least_stated: float
    lines: dict[str, Line]

    @property
    def key(self) -> str:
        return self.behaviour.question.key

    @property
    def equal(self) -> str:
        return self._quoted(self.lines["equal"])

    @property
    def weighted(self) -> str:
        """A sentence to follow the one that quotes `equal`."""
        if "cooke" not in self.lines:
            return ""
        sentence = _("With Cooke's weights in place of equal ones, it was %(median)s.")
        if self.behaviour.graded:
            sentence = _("With Cooke's weights, which draw on this question's true value, it was %(median)s.")
        return sentence % {"median": self._quoted(self.lines["cooke"])}

    def as_json(self) -> dict[str, dict[str, float]]:
        return {weights: line.percentiles for weights, line in self.lines.items()}

    def chart(self, caption: str, alt: str, *, earlier: tuple[Line, ...] = ()) -> Curves:
        unit, truth, lines = self.behaviour.unit, self.behaviour.key_value, (*earlier, *self.lines.values())
        bodies = np.array([line.belief.quantile(np.array(BODY)) for line in lines])
        view = view_of(float(bodies.min()), float(bodies.max()), unit, truth, self.least_stated)
        curves = tuple(density_curve(line.label, line.belief, unit, view, line.colour, line.style) for line in lines)
        label = _("The truth: %(truth)s") % {"truth": self.behaviour.truth_text}
        header = (_("Belief"), _("5th percentile"), _("Median"), _("95th percentile"))
        return Curves(
            caption=caption,
            alt=alt,
            table=Table(header, tuple((line.label, *self._shown(line).values()) for line in lines)),
            x=value_axis(unit, view),
            y=density_axis(*curves),
            curves=curves,
            marks=() if truth is None else (Mark(label, x=plotted(truth, unit), colour=theme.TRUTH),),
        )

    def _quoted(self, line: Line) -> str:
        shown = self._shown(line)
        if self.behaviour.unit != "%":
            shown["low"] = shown["low"].removesuffix(self.behaviour.unit).strip()
        return _("%(median)s (90%% credible interval %(low)s to %(high)s)") % shown

    def _shown(self, line: Line) -> dict[str, str]:
        """To three figures, or as many more as tell the percentiles apart."""
        for digits in range(3, 10):
            shown = {
                name: percent(value / 100, digits) if self.behaviour.unit == "%" else self.behaviour.show(value, digits)
                for name, value in line.percentiles.items()
            }
            if len(set(shown.values())) == len(shown):
                break
        return shown
