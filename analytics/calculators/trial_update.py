"""Bayesian updating of an odds ratio, trial after trial, with normal curves on its logarithm.

Precisions add, and the posterior mean is the precision-weighted mean of the prior and the trials.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import Self

import numpy as np
from pydantic import model_validator

from analytics import parameters as field
from analytics.binomial import short_of_certain
from analytics.calculators.base import Alternative, Calculator, Lesson, Output, WrongRoute
from analytics.calculators.trials import Arms, toss_up
from analytics.distributions import Normal
from analytics.figures import theme
from analytics.figures.chart import Table
from analytics.figures.curves import Area, Axis, Curve, Curves, Mark, Style, tabulate
from analytics.formatting import Unit, number, percent
from analytics.language import gettext as _
from analytics.language import gettext_noop
from analytics.pooling import from_interval, log_odds_ratio, pool, with_heterogeneity

SCEPTICAL = (0.75, 4 / 3)
RATIO = {"ge": 0.001, "le": 1000}


class Trial(Arms):
    name: str = field.text("Name", max_length=30)

    @property
    def estimate(self) -> Normal:
        return log_odds_ratio(self.events_a, self.n_a, self.events_b, self.n_b)


class TrialUpdate(field.Parameters):
    trials: tuple[Trial, ...] = field.rows("Trials", Trial, "In order, with the treatment as arm A.", max_length=30)
    threshold: float = field.number(
        "Odds ratio that matters", "1 asks about any benefit; 0.9 about odds at least 10% lower.", default=1.0, **RATIO
    )
    prior_low: float | None = field.number(
        "Prior: lowest plausible odds ratio", "Leave both blank for a flat prior.", default=None, **RATIO
    )
    prior_high: float | None = field.number(
        "Prior: highest plausible odds ratio", "You were 95% sure that it lay between the two.", default=None, **RATIO
    )

    @model_validator(mode="after")
    def _prior_is_whole(self) -> Self:
        if (self.prior_low is None) != (self.prior_high is None):
            missing = "prior_low" if self.prior_low is None else "prior_high"
            raise field.ParameterError("Give both limits of the prior, or neither.", missing)
        if self.prior_low and self.prior_high and self.prior_high < 1.001 * self.prior_low:
            raise field.ParameterError("The prior's highest odds ratio must be clearly above its lowest.", "prior_high")
        return self

    @property
    def prior(self) -> list[Normal]:
        """Empty for a flat prior, which adds nothing to the trials."""
        return [from_interval(self.prior_low, self.prior_high)] if self.prior_low and self.prior_high else []

    @property
    def estimates(self) -> list[Normal]:
        return [trial.estimate for trial in self.trials]

    @property
    def names(self) -> list[str]:
        return [trial.name or _("Trial {number}").format(number=at) for at, trial in enumerate(self.trials, 1)]

    def phrases(self) -> dict[str, str]:
        sentences = [
            _(
                "{name}: {events_a} of {n_a} treated patients had the event, against {events_b} of {n_b} controls."
            ).format(**field.placeholders(trial) | {"name": name})
            for name, trial in zip(self.names, self.trials, strict=True)
        ]
        return {"evidence": " ".join([*map(_describe_prior, self.prior), *sentences])}


def _read_off(belief: Normal, threshold: float = 1) -> dict[str, float]:
    low, high = belief.central(0.95)
    return {
        "below_threshold": short_of_certain(belief.below(math.log(threshold))),
        "odds_ratio": math.exp(belief.mean),
        "low": math.exp(low),
        "high": math.exp(high),
    }


def solve(p: TrialUpdate) -> dict[str, float]:
    return _read_off(pool(p.prior + p.estimates), p.threshold)


def _shown(belief: Normal) -> dict[str, str]:
    return {name: number(value) for name, value in _read_off(belief).items()}


def _describe_prior(prior: Normal) -> str:
    return _("Beforehand, you were 95% sure that the odds ratio lay between {low} and {high}.").format(**_shown(prior))


def _steps(p: TrialUpdate, outputs: Mapping[str, float], output: str) -> Iterator[str]:
    yield _describe_prior(*p.prior) if p.prior else _("The prior is flat, so the trials speak for themselves.")
    so_far = p.prior
    for name, trial in zip(p.names, p.trials, strict=True):
        shown = field.placeholders(trial) | _shown(trial.estimate) | {"name": name}
        if trial.events_a + trial.events_b in (0, trial.n_a + trial.n_b):
            yield _("{name} had the same outcome in every patient, so it is centred on no effect.").format(**shown)
        if trial.events_a in (0, trial.n_a) or trial.events_b in (0, trial.n_b):
            yield _("{name} has an empty cell, so a half is added to each of its four cells.").format(**shown)
        yield _(
            "{name}: {events_a} of {n_a} against {events_b} of {n_b} is an odds ratio of {odds_ratio} "
            "(95% interval {low} to {high})."
        ).format(**shown)
        so_far = [*so_far, trial.estimate]
        if len(so_far) > 1:
            belief = pool(so_far)
            yield _(
                "Weighted by precision, it counts for {weight} against what was known before, "
                "and the odds ratio becomes {odds_ratio} ({low} to {high})."
            ).format(weight=percent((belief.sd / trial.estimate.sd) ** 2), **_shown(belief))
    if output == "below_threshold":
        belief = pool(so_far)
        yield _(
            "On the log scale the curve has mean {mean} and standard deviation {sd}. "
            "The area below an odds ratio of {threshold} is {answer}."
        ).format(
            mean=number(belief.mean),
            sd=number(belief.sd),
            threshold=number(p.threshold, 6),
            answer=percent(outputs[output]),
        )


def _value(p: TrialUpdate, output: str, estimates: Sequence[Normal]) -> float:
    return _read_off(pool(estimates), p.threshold)[output]


def _alternatives(p: TrialUpdate, output: str) -> Iterator[Alternative]:
    if p.prior:
        yield Alternative(_("Flat prior"), _value(p, output, p.estimates))
    yield Alternative(
        _("Sceptical prior, 95% between {low} and {high}").format(**_shown(from_interval(*SCEPTICAL))),
        _value(p, output, [from_interval(*SCEPTICAL), *p.estimates]),
    )
    if len(p.trials) > 1:
        yield Alternative(
            _("Random effects (DerSimonian–Laird)"), _value(p, output, p.prior + with_heterogeneity(p.estimates))
        )


def _wrong_routes(p: TrialUpdate, output: str) -> Iterator[WrongRoute]:
    belief = pool(p.prior + p.estimates)
    if len(p.prior + p.estimates) > 1:
        yield WrongRoute(
            _("Reading the last trial alone"),
            _("you set aside what was known before {name}").format(name=p.names[-1]),
            _value(p, output, p.estimates[-1:]),
            _("Earlier evidence still counts: yesterday's conclusion is today's prior."),
        )
    if output == "below_threshold" and p.threshold != 1:
        yield WrongRoute(
            _("Ignoring the threshold"),
            _("you give the probability of any benefit at all"),
            _read_off(belief)[output],
            _("Only the area below an odds ratio of {threshold} counts.").format(threshold=number(p.threshold, 6)),
        )
    if output == "below_threshold":
        yield toss_up()
    if output == "odds_ratio" and len(p.trials) > 1:
        yield WrongRoute(
            _("Averaging the trials"),
            _("you take the plain average of the odds ratios"),
            fmean(math.exp(each.mean) for each in p.estimates),
            _("A trial with more events is more precise, and deserves more weight."),
        )


def _charts(p: TrialUpdate, answer: float) -> tuple[Curves, Curves]:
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
            **_shown(belief)
        ),
        table=Table(
            (_("Curve"), _("Odds ratio"), _("Lower 95% limit"), _("Upper 95% limit")),
            tuple((label, *list(_shown(each).values())[1:]) for label, each, *_look in beliefs),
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


def teach(p: TrialUpdate, outputs: Mapping[str, float], output: str) -> Lesson:
    return Lesson(
        method=(
            "by Bayesian updating of a normal approximation to the log odds ratio, "
            f"from a {'flat' if p.prior_low is None else 'normal'} prior"
        ),
        steps=tuple(_steps(p, outputs, output)),
        assumptions=(
            _("The trials are unbiased and independent, and all estimate the same odds ratio."),
            _("The log odds ratio follows a normal curve, which is rough when a cell holds fewer than five patients."),
        ),
        charts=_charts(p, outputs["below_threshold"]),
        alternatives=tuple(_alternatives(p, output)),
        wrong_routes=tuple(_wrong_routes(p, output)),
    )


def _ratio(label: str, what: str) -> Output:
    bands = ("<0.7", "0.7-0.79", "0.8-0.89", "0.9-0.99", "≥1")
    return Output(label, Unit.NUMBER, f"{{evidence}} What is {what} the odds ratio now?", bands)


CALCULATOR = Calculator(
    title="Updating on trials",
    summary="Combine a prior with one trial after another, and find the probability of a benefit that matters.",
    parameters=TrialUpdate,
    outputs={
        "below_threshold": Output(
            gettext_noop("Probability that the odds ratio is below the threshold"),
            Unit.PERCENT,
            "{evidence} What is the probability that the true odds ratio is below {threshold}?",
            ("<50%", "50-74.9%", "75-89.9%", "90-97.9%", "≥98%"),
        ),
        "odds_ratio": _ratio(gettext_noop("Odds ratio"), "your best estimate of"),
        "low": _ratio(gettext_noop("Lower 95% limit"), "the lower 95% limit of"),
        "high": _ratio(gettext_noop("Upper 95% limit"), "the upper 95% limit of"),
    },
    example={
        "trials": [
            {"name": "PROVE-IT", "events_a": 174, "n_a": 2099, "events_b": 198, "n_b": 2063},
            {"name": "A to Z", "events_a": 309, "n_a": 2265, "events_b": 343, "n_b": 2232},
        ]
    },
    primer="normal",
    solve=solve,
    teach=teach,
)
