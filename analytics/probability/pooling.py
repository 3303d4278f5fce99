"""Normal beliefs about a log odds ratio, and how trials combine into one."""

import math
from collections.abc import Sequence

from analytics.probability.distributions import Normal
from analytics.probability.power import critical_z


def log_odds_ratio(events_a: int, n_a: int, events_b: int, n_b: int) -> Normal:
    """Woolf's estimate for A against B, with a half added to every cell if one is empty.

    A trial in which nobody, or everybody, had the event favours neither arm, whatever their sizes.
    """
    cells = (events_a, n_a - events_a, events_b, n_b - events_b)
    a, b, c, d = (cell + (0 if all(cells) else 0.5) for cell in cells)
    centre = 0 if events_a + events_b in (0, n_a + n_b) else math.log(a * d / (b * c))
    return Normal(centre, math.sqrt(1 / a + 1 / b + 1 / c + 1 / d))


def from_interval(low: float, high: float) -> Normal:
    """The belief whose central 95% lies between two odds ratios."""
    return Normal(math.log(low * high) / 2, math.log(high / low) / (2 * critical_z(0.05)))


def pool(estimates: Sequence[Normal]) -> Normal:
    """Combine normal beliefs, weighted by precision. That is Bayes' rule for normal curves, in any order."""
    precision = sum(each.sd**-2 for each in estimates)
    return Normal(sum(each.mean * each.sd**-2 for each in estimates) / precision, precision**-0.5)


def with_heterogeneity(trials: Sequence[Normal]) -> list[Normal]:
    """Widen each of two or more trials by the DerSimonian-Laird variance between them."""
    centre, weights = pool(trials).mean, [trial.sd**-2 for trial in trials]
    scatter = sum(((trial.mean - centre) / trial.sd) ** 2 for trial in trials)
    between = max(0, scatter - (len(trials) - 1)) / (sum(weights) - sum(w * w for w in weights) / sum(weights))
    return [Normal(trial.mean, math.sqrt(trial.sd**2 + between)) for trial in trials]
