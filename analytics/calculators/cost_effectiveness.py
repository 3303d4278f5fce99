"""The probability that a treatment is worth its cost, with extra cost C and extra QALYs Q jointly normal.

At a willingness to pay w, the net benefit wQ - C is normal with variance w² var(Q) + var(C) - 2w cov(Q, C).
"""

import math
from collections.abc import Iterator, Mapping

import numpy as np

from analytics import parameters as field
from analytics.calculators.base import Alternative, Calculator, Lesson, Output, WrongRoute
from analytics.calculators.undefined import defined, ratio
from analytics.figures import theme
from analytics.figures.chart import Table
from analytics.figures.curves import Area, Axis, Curve, Curves, Mark, tabulate
from analytics.formatting import DIGITS, Unit, number, percent, quantity
from analytics.language import gettext as _
from analytics.language import gettext_noop
from analytics.probability.bands import cut_at
from analytics.probability.binomial import short_of_certain
from analytics.probability.distributions import Normal

_STANDARD = Normal(0, 1)
_RADIUS_OF_95_PERCENT = math.sqrt(-2 * math.log(0.05))


class CostEffectiveness(field.Parameters):
    cost: float = field.number("Extra cost", "For one patient, in any currency. A saving is negative.", ge=-1e9, le=1e9)
    cost_sd: float = field.number("Standard error of the cost", "About a quarter of its 95% interval.", ge=0, le=1e9)
    qalys: float = field.number("QALYs gained", "Quality-adjusted life years, for one patient.", ge=-100, le=100)
    qalys_sd: float = field.number("Standard error of the QALYs", ge=0, le=100)
    correlation: float = field.number(
        "Correlation", "Above 0 if a larger gain tends to come with a larger cost.", default=0.0, ge=-1, le=1
    )
    willingness_to_pay: float = field.number("Willingness to pay", "For one QALY, in the same currency.", ge=0, le=1e9)
    currency: str = field.text("Currency sign", "Such as $, £ or €, for the working and figures.", max_length=3)

    def money(self, amount: float, digits: int = DIGITS) -> str:
        return quantity(amount, self.currency, digits)

    @property
    def net_benefit(self) -> float:
        return round(self.willingness_to_pay * self.qalys - self.cost, 9)

    @property
    def net_sd(self) -> float:
        """The standard deviation of net benefit, from a sum of squares that rounding cannot make negative."""
        shared = self.willingness_to_pay * self.qalys_sd - self.correlation * self.cost_sd
        return math.hypot(shared, self.cost_sd * math.sqrt(1 - self.correlation**2))


def _chance(p: CostEffectiveness, **changes: float) -> float:
    p = p.model_copy(update=changes)
    return short_of_certain(_STANDARD.below(p.net_benefit / p.net_sd)) if p.net_sd else float(p.net_benefit > 0)


def solve(p: CostEffectiveness) -> dict[str, float]:
    return defined(
        cost_effective=_chance(p),
        net_benefit=p.net_benefit,
        cost_per_qaly=ratio(p.cost, p.qalys) if p.qalys > 0 and p.cost >= 0 else math.nan,
    )


def _steps(p: CostEffectiveness, outputs: Mapping[str, float], output: str) -> Iterator[str]:
    shown = {name: number(getattr(p, name), 6) for name in ("qalys", "correlation")} | {
        **{name: p.money(getattr(p, name), 6) for name in ("cost", "cost_sd", "willingness_to_pay")},
        "worth": p.money(p.willingness_to_pay * p.qalys),
        "worth_sd": p.money(p.willingness_to_pay * p.qalys_sd),
        "net": p.money(p.net_benefit),
        "net_sd": p.money(p.net_sd),
        "answer": percent(outputs[output]) if output == "cost_effective" else p.money(outputs[output]),
    }
    if output == "cost_per_qaly":
        yield _("Divide the extra cost by the QALYs gained: {cost} ÷ {qalys} = {answer}.").format(**shown)
        yield _("Set that against the willingness to pay, {willingness_to_pay}.").format(**shown)
        return
    yield _("At {willingness_to_pay} a QALY, a gain of {qalys} is worth {worth}.").format(**shown)
    yield _("Taking off the extra cost of {cost} leaves an expected net benefit of {net}.").format(**shown)
    if output == "cost_effective":
        yield _(
            "The gain's worth has a standard error of {worth_sd}, and the cost one of {cost_sd}. "
            "With a correlation of {correlation}, their difference has a standard error of {net_sd}."
        ).format(**shown)
        yield _("The probability that the true net benefit is above zero is {answer}.").format(**shown)


def _wrong_routes(p: CostEffectiveness, output: str) -> Iterator[WrongRoute]:
    if output == "cost_effective":
        yield WrongRoute(
            _("Treating the estimates as certain"),
            _("you go by the best estimates alone"),
            float(p.net_benefit > 0),
            _("Both the cost and the gain are uncertain, so the verdict is uncertain too."),
        )
        yield WrongRoute(
            _("Asking only whether it works"),
            _("you give the probability of any gain in QALYs"),
            _chance(p, cost=0, cost_sd=0, willingness_to_pay=1),
            _("The gain must be large enough to be worth the extra cost, not merely above zero."),
        )
    elif output == "net_benefit":
        yield WrongRoute(
            _("Forgetting the cost"),
            _("you value the gain and leave out the cost"),
            p.willingness_to_pay * p.qalys,
            _("Net benefit is what is left once the extra cost is paid."),
        )
    else:
        yield WrongRoute(
            _("Giving the cost for one patient"),
            _("you give the extra cost itself"),
            p.cost,
            _("Divide by the QALYs that each patient gains."),
        )


def _acceptability(p: CostEffectiveness) -> Curves:
    amounts = np.linspace(0, 3 * p.willingness_to_pay if p.willingness_to_pay >= 1 else 100_000, 121).tolist()
    x, y = (
        Axis(_("Willingness to pay for one QALY"), currency=p.currency),
        Axis(_("Probability cost-effective"), Unit.PERCENT, (0, 1.01)),
    )
    curve = Curve("", amounts, [_chance(p, willingness_to_pay=amount) for amount in amounts])
    label = _("At {amount} a QALY: {chance}").format(amount=p.money(p.willingness_to_pay), chance=percent(_chance(p)))
    return Curves(
        caption=_("The acceptability curve: how the verdict depends on what a QALY is thought to be worth."),
        alt=_("A curve of the probability of being cost-effective. {marked}.").format(marked=label),
        table=tabulate(x, y, curve, rows=13),
        x=x,
        y=y,
        curves=(curve,),
        marks=(Mark(label, p.willingness_to_pay, _chance(p), theme.TRUTH),),
    )


def _plane(p: CostEffectiveness) -> Curves:
    angles = np.linspace(0, math.pi, 80)
    along, across = -_RADIUS_OF_95_PERCENT * np.cos(angles), _RADIUS_OF_95_PERCENT * np.sin(angles)
    gains = p.qalys + p.qalys_sd * along
    middle, half = p.cost + p.cost_sd * p.correlation * along, p.cost_sd * math.sqrt(1 - p.correlation**2) * across
    ends = [1.15 * min(0, gains[0]), 1.15 * max(0, gains[-1])]
    x, y = Axis(_("QALYs gained")), Axis(_("Extra cost"), currency=p.currency)
    estimates = ((x, Normal(p.qalys, p.qalys_sd)), (y, Normal(p.cost, p.cost_sd)))
    break_even = _("Break-even at {amount} a QALY").format(amount=p.money(p.willingness_to_pay))
    return Curves(
        caption=_("The cost-effectiveness plane. Below the line, the treatment is worth its cost."),
        alt=_("A region of likely costs and gains, {chance} of whose probability is below the break-even line.").format(
            chance=percent(_chance(p))
        ),
        table=Table(
            (_("Quantity"), _("Estimate"), _("Lower 95% limit"), _("Upper 95% limit")),
            tuple((axis.label, *map(axis.show, (each.mean, *each.central(0.95)))) for axis, each in estimates),
        ),
        x=x,
        y=y,
        curves=(Curve(break_even, ends, [p.willingness_to_pay * end for end in ends], theme.INK, "dashed"),),
        areas=(Area(_("95% region"), gains, middle + half, low=middle - half),),
        marks=(Mark(_("Best estimate"), p.qalys, p.cost, theme.BLUE),),
    )


def teach(p: CostEffectiveness, outputs: Mapping[str, float], output: str) -> Lesson:
    uncorrelated = Alternative(_("Cost and gain uncorrelated"), _chance(p, correlation=0))
    return Lesson(
        method="from a bivariate normal distribution of incremental cost and quality-adjusted life years",
        steps=tuple(_steps(p, outputs, output)),
        assumptions=(
            _("Uncertainty about the average cost and the average gain is jointly normal."),
            _("A QALY is worth the same whoever gains or loses it, and both figures are already discounted."),
        ),
        charts=(_acceptability(p), _plane(p)),
        alternatives=(uncorrelated,) if output == "cost_effective" and p.correlation else (),
        wrong_routes=tuple(_wrong_routes(p, output)),
    )


_MEANS = "A treatment costs an extra {cost} a patient and gains {qalys} QALYs. "

CALCULATOR: Calculator[CostEffectiveness] = Calculator(
    title="Cost-effectiveness",
    summary="How likely is a treatment to be worth its cost, when both the cost and the gain are uncertain?",
    parameters=CostEffectiveness,
    outputs={
        "cost_effective": Output(
            gettext_noop("Probability of being cost-effective"),
            Unit.PERCENT,
            _MEANS + "The standard errors are {cost_sd} and {qalys_sd}, with a correlation of {correlation}. "
            "If a QALY is worth {willingness_to_pay}, what is the probability that it is cost-effective?",
            cut_at(30, 50, 70, 90, sign="%"),
        ),
        "net_benefit": Output(
            gettext_noop("Expected net benefit for one patient"),
            Unit.NUMBER,
            _MEANS + "If a QALY is worth {willingness_to_pay}, what is the expected net benefit for one patient?",
            cut_at(0, 2000, 5000, 10000),
        ),
        "cost_per_qaly": Output(
            gettext_noop("Cost for each QALY gained"),
            Unit.NUMBER,
            _MEANS + "What does each QALY gained cost?",
            cut_at(5000, 15000, 30000, 50000),
        ),
    },
    example={
        "currency": "$",
        "cost": 6000,
        "cost_sd": 1500,
        "qalys": 0.3,
        "qalys_sd": 0.12,
        "correlation": 0.2,
        "willingness_to_pay": 30000,
    },
    primer="normal",
    solve=solve,
    teach=teach,
)
