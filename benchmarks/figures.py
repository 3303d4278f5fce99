"""Times the drawing of figures as SVG, after imports and with no cache: `python -m benchmarks.figures`."""

from collections.abc import Iterable
from dataclasses import replace
from statistics import median
from time import process_time

from analytics.calculators import NAMES, calculator
from analytics.figures.belief import belief_chart
from analytics.figures.chart import Chart
from analytics.figures.render import render


def milliseconds_each(charts: Iterable[Chart]) -> float:
    times = []
    for number, chart in enumerate(charts):
        unseen = replace(chart, caption=str(number))
        start = process_time()
        render(unseen, narrow=True)
        times.append(1000 * (process_time() - start))
    return median(times)


if __name__ == "__main__":
    results = [calculator(name).compute(calculator(name).example) for name in NAMES]
    lessons = [chart for result in results for chart in result.lesson(next(iter(result.outputs))).charts]
    beliefs = [belief_chart(100, 200 + person, 400, "patients", 388, "388 patients") for person in range(40)]
    print(f"| A calculator's figure | {milliseconds_each(lessons):.1f} ms |")
    print(f"| One person's interval | {milliseconds_each(beliefs):.1f} ms |")
