"""Normal beliefs about a log odds ratio, and how trials combine into one."""

import math
from collections.abc import Sequence

from analytics.probability.distributions import Normal
from analytics.probability.power import critical_z

# A trial this vague has no weight worth counting. Much vaguer, and its limits would overflow.
_WIDEST_SD = 10


def continuity_correction(events_a: int, n_a: int, events_b: int, n_b: int) -> tuple[float, float]:
    """What to add to the cells of arm A and of arm B: nothing, or a half if a cell is empty.

    With very unequal arms, halves can reverse the direction seen. Each arm then gets its share of the patients
    (the treatment-arm correction), which never does.
    """
    if 0 < events_a < n_a and 0 < events_b < n_b:
        return 0, 0
    seen = events_a * n_b - events_b * n_a
    with_halves = (2 * events_a + 1) * (n_b + 1) - (2 * events_b + 1) * (n_a + 1)
    return (n_a / (n_a + n_b), n_b / (n_a + n_b)) if seen and seen * with_halves <= 0 else (0.5, 0.5)


def log_odds_ratio(events_a: int, n_a: int, events_b: int, n_b: int) -> Normal:
    """Woolf's estimate for A against B, with a continuity correction if a cell is empty.

    A trial in which nobody, or everybody, had the event favours neither arm, whatever their sizes.
    """
    to_a, to_b = continuity_correction(events_a, n_a, events_b, n_b)
    a, b, c, d = events_a + to_a, n_a - events_a + to_a, events_b + to_b, n_b - events_b + to_b
    centre = 0 if events_a + events_b in (0, n_a + n_b) else math.log(a * d / (b * c))
    return Normal(centre, min(math.sqrt(1 / a + 1 / b + 1 / c + 1 / d), _WIDEST_SD))


def from_interval(low: float, high: float) -> Normal:
    """The belief whose central 95% lies between two odds ratios."""
    return Normal(math.log(low * high) / 2, math.log(high / low) / (2 * critical_z(0.05)))


def pool(estimates: Sequence[Normal]) -> Normal:
    """Combine normal beliefs, weighted by precision. That is Bayes' rule for normal curves, in any order."""
    precision = sum(each.sd**-2 for each in estimates)
    return Normal(sum(each.mean * each.sd**-2 for each in estimates) / precision, precision**-0.5)


def _excess_scatter(trials: Sequence[Normal]) -> float:
    """How far Cochran's Q exceeds its degrees of freedom, which is what chance alone would give."""
    centre = pool(trials).mean
    return max(0, sum(((trial.mean - centre) / trial.sd) ** 2 for trial in trials) - (len(trials) - 1))


def i_squared(trials: Sequence[Normal]) -> float:
    """The share of the scatter among two or more trials that chance does not explain."""
    excess = _excess_scatter(trials)
    return excess / (excess + len(trials) - 1)


def with_heterogeneity(trials: Sequence[Normal]) -> list[Normal]:
    """Widen each trial by the DerSimonian-Laird variance between them. A single trial stays as it is."""
    if len(trials) < 2:
        return list(trials)
    weights = [trial.sd**-2 for trial in trials]
    between = _excess_scatter(trials) / (sum(weights) - sum(w * w for w in weights) / sum(weights))
    return [Normal(trial.mean, math.sqrt(trial.sd**2 + between)) for trial in trials]
