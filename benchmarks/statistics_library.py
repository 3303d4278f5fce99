"""Compares analytics/probability with scipy.stats: `python -m benchmarks.statistics_library`."""

import subprocess
import sys
from collections.abc import Callable
from timeit import repeat

import numpy as np
from scipy import stats

from analytics.probability.binomial import Binomial, Poisson
from analytics.probability.distributions import Beta, Normal, StudentT, Uniform
from analytics.probability.proportions import fisher_exact, wilson

COUNTS = np.arange(60)
# For each job, the project's call and the quickest call of scipy.stats that does the same.
CALLS: dict[str, tuple[Callable[[], object], Callable[[], object]]] = {
    "Normal tail": (lambda: Normal(0, 2).above(1), lambda: stats.norm.sf(1, 0, 2)),
    "t quantile": (lambda: StudentT(5).quantile(0.9), lambda: stats.t.ppf(0.9, 5)),
    "Uniform tail": (lambda: Uniform(0, 2).above(1), lambda: stats.uniform.sf(1, 0, 2)),
    "Beta tail": (lambda: Beta(4, 18).below(0.2), lambda: stats.beta.cdf(0.2, 4, 18)),
    "Binomial tail": (lambda: Binomial(500, 0.02).at_least(9), lambda: stats.binom.sf(8, 500, 0.02)),
    "60 binomial chances": (lambda: Binomial(500, 0.02).exactly(COUNTS), lambda: stats.binom.pmf(COUNTS, 500, 0.02)),
    "Poisson tail": (lambda: Poisson(10).at_most(9), lambda: stats.poisson.cdf(9, 10)),
    "Wilson's interval": (lambda: wilson(5, 19), lambda: stats.binomtest(5, 19).proportion_ci(method="wilson")),
    "Fisher's test, 19 people": (lambda: fisher_exact(5, 15, 3, 4), lambda: stats.fisher_exact([[5, 10], [3, 1]])),
    "Fisher's test, 100,000 people": (
        lambda: fisher_exact(13_903, 70_000, 6_065, 30_000),
        lambda: stats.fisher_exact([[13_903, 56_097], [6_065, 23_935]]),
    ),
}
AWKWARD_CALLS: dict[str, tuple[Callable[[], object], Callable[[], object]]] = {
    "Wilson's interval for weighted counts": (
        lambda: wilson(2.5, 7.3).low,
        lambda: stats.binomtest(2.5, 7.3).proportion_ci(method="wilson").low,  # type: ignore[arg-type]
    ),
    "One event at a risk of 1e-305": (
        lambda: Binomial(10**7, 1e-305).exactly(1),
        lambda: stats.binom.pmf(1, 10**7, 1e-305),
    ),
}


def outcome(call: Callable[[], object]) -> str:
    try:
        return str(call())
    except (TypeError, OverflowError) as error:
        return type(error).__name__


def microseconds(call: Callable[[], object]) -> float:
    return 1e6 * min(repeat(call, number=10, repeat=15)) / 10


def import_cost(modules: str) -> str:
    """Give the processor time and memory of a new process that imports these modules, at best of three."""
    script = f"import {modules}, time; print(time.process_time(), open('/proc/self/statm').read().split()[1])"
    runs = (subprocess.check_output([sys.executable, "-c", script]).split() for _run in range(3))
    seconds, pages = min((float(seconds), int(pages)) for seconds, pages in runs)
    return f"{1000 * seconds:.0f} ms, {pages / 256:.0f} MB"


if __name__ == "__main__":
    for modules in ("numpy", "scipy.special", "scipy.special, scipy.optimize", "scipy.stats"):
        print(f"| Importing {modules} | {import_cost(modules)} |")
    for job, (own, library) in CALLS.items():
        print(f"| {job} | {microseconds(own):.1f} µs | {microseconds(library):.0f} µs |")
    for job, (own, library) in AWKWARD_CALLS.items():
        print(f"| {job} | {outcome(own)} | {outcome(library)} |")
