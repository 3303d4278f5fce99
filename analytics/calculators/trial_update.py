"""Bayesian updating of an odds ratio, trial after trial, with normal curves on its logarithm.

Precisions add, and the posterior mean is the precision-weighted mean of the prior and the trials.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from analytics import parameters as field
from analytics.calculators.base import Alternative, Calculator, Lesson, Output, WrongRoute
from analytics.calculators.trial_charts import charts
from analytics.calculators.trial_evidence import TrialUpdate, describe_prior, read_off, shown_limits
from analytics.calculators.trials import toss_up
from analytics.formatting import Unit, number, percent
from analytics.language import gettext as _
from analytics.language import gettext_noop
from analytics.probability.bands import cut_at
from analytics.probability.distributions import Normal
from analytics.probability.pooling import from_interval, pool, with_heterogeneity

SCEPTICAL = (0.75, 4 / 3)


def solve(p: TrialUpdate) -> dict[str, float]:
    return read_off(pool(p.prior + p.estimates), p.threshold)


def _steps(p: TrialUpdate, outputs: Mapping[str, float], output: str) -> Iterator[str]:
    yield describe_prior(*p.prior) if p.prior else _("The prior is flat, so the trials speak for themselves.")
    so_far = p.prior
    for name, trial in zip(p.names, p.trials, strict=True):
        shown = field.placeholders(trial) | shown_limits(trial.estimate) | {"name": name}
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
            ).format(weight=percent((belief.sd / trial.estimate.sd) ** 2), **shown_limits(belief))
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
    return read_off(pool(estimates), p.threshold)[output]


def _alternatives(p: TrialUpdate, output: str) -> Iterator[Alternative]:
    if p.prior:
        yield Alternative(_("Flat prior"), _value(p, output, p.estimates))
    yield Alternative(
        _("Sceptical prior, 95% between {low} and {high}").format(**shown_limits(from_interval(*SCEPTICAL))),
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
            read_off(belief)[output],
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
        charts=charts(p, outputs["below_threshold"]),
        alternatives=tuple(_alternatives(p, output)),
        wrong_routes=tuple(_wrong_routes(p, output)),
    )


def _ratio(label: str, what: str) -> Output:
    bands = cut_at(0.7, 0.8, 0.9, 1)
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
            cut_at(50, 75, 90, 98, sign="%"),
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
