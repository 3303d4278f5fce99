"""The department's prior: everyone's intervals pooled into one belief, and what observed events make of it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from analytics.cohort.elicitation import LEVELS, MOST_POOLED, Pool
from analytics.cohort.elicitation_update import updated
from analytics.cohort.writeup.phrases import shortened
from analytics.document import Block, Illustration, Paragraph, Section
from analytics.figures import theme
from analytics.figures.belief_curves import Belief, density_curve, plotted, value_axis, view_of
from analytics.figures.chart import Table
from analytics.figures.curves import Curves, Mark, Style
from analytics.figures.densities import density_axis
from analytics.formatting import number, percent
from quizzes.analyses.base import Analysis, answered, interval_kinds, intervals_of
from quizzes.analyses.cooke import Weighting, weighting
from quizzes.analyses.observed import Observed
from quizzes.analyses.phrases import name_of, people
from quizzes.cohort import Cohort
from quizzes.types.numeric import NumericQuestion

# The part of a belief that sets the axis: little enough that one wild answer in a small cohort does not.
BODY = (0.1, 0.9)


@dataclass(frozen=True)
class Line:
    """One belief about one question, as it is drawn and quoted."""

    label: str
    belief: Belief
    colour: str
    style: Style = "solid"

    @cached_property
    def percentiles(self) -> dict[str, float]:
        return dict(zip(("low", "median", "high"), self.belief.quantile(np.array(LEVELS)).tolist(), strict=True))


@dataclass(frozen=True)
class Pooled:
    """`before` and `after` are by the name of their weighting. `after` is empty without observed events."""

    kind: NumericQuestion
    name: str
    people: int
    least_stated: float
    before: dict[str, Line]
    after: dict[str, Line]
    observed: Observed | None

    @property
    def key(self) -> str:
        return self.kind.question.key

    def shown(self, line: Line) -> dict[str, str]:
        """To three figures, or as many more as tell the percentiles apart."""
        for digits in range(3, 10):
            shown = {
                name: percent(value / 100, digits) if self.kind.unit == "%" else self.kind.show(value, digits)
                for name, value in line.percentiles.items()
            }
            if len(set(shown.values())) == len(shown):
                break
        return shown

    def summary(self, line: Line) -> str:
        return _("%(median)s (90%% credible interval %(low)s to %(high)s)") % self.shown(line)

    @property
    def finding(self) -> str:
        words = {"question": self.name, "people": people(self.people)}
        words |= {name: self.summary(line) for name, line in self.before.items()}
        if "cooke" in self.before:
            return (
                _(
                    "For %(question)s, the pooled belief of %(people)s had a median of %(equal)s with equal weights, "
                    "and %(cooke)s with Cooke's weights."
                )
                % words
            )
        return _("For %(question)s, the pooled belief of %(people)s had a median of %(equal)s.") % words

    @property
    def update(self) -> str:
        if not self.observed:
            return ""
        words = {"question": self.name, "data": _data(self.observed)}
        words |= {name: self.summary(line) for name, line in self.after.items()}
        if "cooke" in self.after:
            return (
                _(
                    "After %(data)s, the median for %(question)s became %(equal)s with equal weights, "
                    "and %(cooke)s with Cooke's weights."
                )
                % words
            )
        return _("After %(data)s, the median for %(question)s became %(equal)s.") % words

    @property
    def surprised(self) -> bool:
        """Whether the data moved a median outside the interval that was believed before them."""
        pairs = ((self.before[name].percentiles, line.percentiles) for name, line in self.after.items())
        return any(not before["low"] <= after["median"] <= before["high"] for before, after in pairs)

    def blocks(self) -> list[Block]:
        caption = _("The pooled belief about %(question)s: %(wording)s")
        caption %= {"question": self.name, "wording": shortened(self.kind.question.wording_text, 160)}
        chart = self._chart(list(self.before.values()), caption, self.finding, self.kind.key_value)
        blocks: list[Block] = [Paragraph(self.finding, finding=True), Illustration(f"prior-{self.key}", chart)]
        if self.observed:
            earlier = [
                replace(line, label=_("%(weights)s, before") % {"weights": line.label}, style="dashed")
                for line in self.before.values()
            ]
            caption = _("The pooled belief about %(question)s before and after %(data)s.")
            caption %= {"question": self.name, "data": _data(self.observed)}
            chart = self._chart([*earlier, *self.after.values()], caption, self.update, None)
            blocks += [Paragraph(self.update, finding=True), Illustration(f"prior-{self.key}-after", chart)]
            if self.surprised:
                warning = _("These data were unlikely on the pooled belief, so the result leans on its fitted tails.")
                blocks.append(Paragraph(warning, note=True))
        return blocks

    def as_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {"people": self.people, "unit": self.kind.unit}
        data |= {name: line.percentiles for name, line in self.before.items()}
        if self.observed:
            data["after"] = {"events": self.observed.events, "patients": self.observed.patients}
            data["after"] |= {name: line.percentiles for name, line in self.after.items()}
        return data

    def _chart(self, lines: list[Line], caption: str, alt: str, truth: float | None) -> Curves:
        unit = self.kind.unit
        bodies = np.array([line.belief.quantile(np.array(BODY)) for line in lines])
        view = view_of(float(bodies.min()), float(bodies.max()), unit, truth, self.least_stated)
        curves = tuple(density_curve(line.label, line.belief, unit, view, line.colour, line.style) for line in lines)
        label = _("The truth: %(truth)s") % {"truth": self.kind.truth_text}
        header = (_("Belief"), _("5th percentile"), _("Median"), _("95th percentile"))
        return Curves(
            caption=caption,
            alt=alt,
            table=Table(header, tuple((line.label, *self.shown(line).values()) for line in lines)),
            x=value_axis(unit, view),
            y=density_axis(*curves),
            curves=curves,
            marks=() if truth is None else (Mark(label, x=plotted(truth, unit), colour=theme.TRUTH),),
        )


def prior_analysis(cohort: Cohort, observed: Observed | None) -> Analysis | None:
    kinds = [kind for kind in interval_kinds(cohort.paper) if answered(cohort, kind.question).any()]
    if not kinds:
        return None
    cooke = weighting(cohort)
    weighted = cooke if isinstance(cooke, Weighting) else None
    pools = [_pooled(cohort, kind, weighted, observed) for kind in kinds]
    blocks = [block for pooled in pools for block in pooled.blocks()]
    blocks += cooke.blocks() if isinstance(cooke, Weighting) else [Paragraph(cooke, note=True)]
    scope = _("A pooled belief is what those who answered think. Its interval is their doubt, not a margin of error.")
    sentences = [sentence for pooled in pools for sentence in (pooled.finding, pooled.update) if sentence]
    return Analysis(
        "prior",
        Section("prior", _("The department's prior"), (*blocks, Paragraph(scope, note=True))),
        {"questions": {pooled.key: pooled.as_json() for pooled in pools}, "cooke": weighted and weighted.as_json()},
        _methods(pools, weighted),
        (*sentences, *(weighted.caution if weighted else ())),
    )


def _pooled(cohort: Cohort, kind: NumericQuestion, cooke: Weighting | None, observed: Observed | None) -> Pooled:
    present = answered(cohort, kind.question)
    answers, percentage = intervals_of(cohort, kind.question)[present], kind.unit == "%"
    pools = {"equal": (_("Equal weights"), Pool.of(answers, percentage), theme.BLUE)}
    if cooke and cooke.weights[present].any():
        pools["cooke"] = (_("Cooke's weights"), Pool.of(answers, percentage, cooke.weights[present]), theme.ORANGE)
    seen = observed if observed and observed.risk == kind.question.key else None
    after = {
        name: Line(_("%(weights)s, after") % {"weights": label}, updated(pool, seen.events, seen.patients), colour)
        for name, (label, pool, colour) in pools.items()
        if seen
    }
    before = {name: Line(*pool) for name, pool in pools.items()}
    return Pooled(kind, name_of(cohort.paper, kind.question), len(answers), float(answers.min()), before, after, seen)


def _data(observed: Observed) -> str:
    events = ngettext("%(count)s event", "%(count)s events", observed.events) % {"count": number(observed.events)}
    sentence = ngettext("%(events)s in %(count)s patient", "%(events)s in %(count)s patients", observed.patients)
    return sentence % {"events": events, "count": number(observed.patients)}


def _methods(pools: list[Pooled], cooke: Weighting | None) -> tuple[str, ...]:
    methods = [
        _(
            "A Johnson SU distribution was passed through each person's 5th, 50th and 95th percentiles (on the probit "
            "scale for percentages), and these distributions were averaged with equal weights."
        )
    ]
    if cooke:
        methods.append(cooke.method)
    if any(pooled.people > MOST_POOLED for pooled in pools):
        sampled = _("Where more than %(most)s people answered, a systematic sample of that size was pooled.")
        methods.append(sampled % {"most": number(MOST_POOLED)})
    if any(pooled.observed for pooled in pools):
        methods.append(_("The pooled belief was updated by Bayes' rule with a binomial likelihood."))
    return tuple(methods)
