"""Times `compute` and one lesson for each calculator's example, after imports: `python -m benchmarks.calculators`."""

from functools import partial
from statistics import median
from timeit import repeat

from analytics.calculators import NAMES, calculator, compute

if __name__ == "__main__":
    for name in NAMES:
        run = partial(compute, name, **calculator(name).example)
        teach = partial(run().lesson, next(iter(run().outputs)))
        computing, teaching = (1000 * median(repeat(step, number=1, repeat=9)) for step in (run, teach))
        print(f"| `{name}` | {computing:.2f} ms | {teaching:.2f} ms |")
