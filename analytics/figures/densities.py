"""The lines and shaded areas of a distribution, for a `Curves` chart."""

import numpy as np

from analytics.figures import theme
from analytics.figures.chart import Table
from analytics.figures.curves import Area, Axis, Curve, Style
from analytics.formatting import percent
from analytics.language import gettext as _
from analytics.probability.distributions import Distribution

_POINTS = 240


def _across(low: float, high: float) -> np.ndarray:
    """Space values evenly, stopping just short of each end, where a beta curve can plunge or soar."""
    return low + (high - low) * np.linspace(0.0005, 0.9995, _POINTS)


def density_axis(*curves: Curve) -> Axis:
    """Make the axis of density, cut off to keep the body of a curve in view beside a spike at 0% or 100%."""
    heights = np.array([list(curve.y) for curve in curves])
    top = min(heights.max(), 3 * heights[:, 3:-3].max()) or heights.max() or 1
    return Axis(_("Probability density"), limits=(0, 1.06 * float(top)), bare=True)


def outline(
    label: str, distribution: Distribution, low: float, high: float, colour: str = theme.BLUE, style: Style = "solid"
) -> Curve:
    across = _across(low, high)
    return Curve(label, across, distribution.density(across), colour, style)


def shade(label: str, distribution: Distribution, low: float, high: float, colour: str = theme.TRUTH) -> Area:
    across = _across(low, max(low, high))
    return Area(label, across, distribution.density(across), colour)


def percentile_table(axis: Axis, *named: tuple[str, Distribution]) -> Table:
    return Table(
        (_("Probability of a lower value"), *(name for name, _distribution in named)),
        tuple(
            (percent(level), *(axis.unit.show(float(distribution.quantile(level))) for _name, distribution in named))
            for level in (0.025, 0.1, 0.25, 0.5, 0.75, 0.9, 0.975)
        ),
    )
