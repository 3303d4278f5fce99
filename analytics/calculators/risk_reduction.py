"""One effect told four ways, from the risk without treatment c and with it t.

Absolute reduction c - t; relative reduction (c - t) / c; relative risk t / c; number needed to treat 1 / |c - t|.
"""

from collections.abc import Iterator, Mapping
from decimal import Decimal

from analytics import parameters as field
from analytics.calculators.base import Calculator, Lesson, Output, WrongRoute
from analytics.calculators.undefined import defined, ratio
from analytics.figures import theme
from analytics.figures.chart import Chart
from analytics.figures.curves import Axis, Curve, Curves, Mark, tabulate
from analytics.figures.icons import Group, crowd_for, icon_array
from analytics.formatting import Unit, number, percent
from analytics.language import gettext as _
from analytics.language import gettext_noop
from analytics.probability.bands import cut_at


class RiskReduction(field.Parameters):
    control_risk: float = field.probability("Risk without treatment", "You can type 0.2%, or 2 in 1000.")
    treated_risk: float = field.probability("Risk with treatment", "Over the same length of time.")

    @property
    def reduction(self) -> float:
        """The absolute risk reduction, subtracted in decimal so that 30% less 20% is 10 points exactly."""
        return float(Decimal(repr(self.control_risk)) - Decimal(repr(self.treated_risk)))

    def phrases(self) -> dict[str, str]:
        phrases = {"one_event": _("cause one extra event") if self.reduction < 0 else _("prevent one event")}
        if "relative" in (outputs := solve(self)):
            phrases["relative_change"] = percent(abs(outputs["relative"]))
        return phrases


def solve(p: RiskReduction) -> dict[str, float]:
    return defined(
        number_needed=ratio(1, abs(p.reduction)),
        absolute=p.reduction,
        relative=ratio(p.reduction, p.control_risk),
        relative_risk=ratio(p.treated_risk, p.control_risk),
    )


def _steps(p: RiskReduction, answer: str, output: str) -> Iterator[str]:
    shown = {
        "control": percent(p.control_risk, 6),
        "treated": percent(p.treated_risk, 6),
        "points": Unit.POINTS.show(p.reduction),
        "reduction": percent(p.reduction),
        "size": number(abs(p.reduction)),
        "answer": answer,
    }
    if output == "relative_risk":
        yield _("Divide the risk with treatment by the risk without: {treated} ÷ {control} = {answer}.").format(**shown)
    else:
        yield _("The absolute reduction is the difference in risk: {control} − {treated} = {points}.").format(**shown)
    if output == "relative":
        yield _("As a share of the risk without treatment, that is {reduction} ÷ {control} = {answer}.").format(**shown)
    if output == "number_needed":
        yield _("Each patient treated changes the expected number of events by {size}.").format(**shown)
        yield _("To change it by one whole event takes 1 ÷ {size} = {answer} patients.").format(**shown)
    if p.reduction < 0:
        yield _("Here treatment raises the risk, so any reduction is negative and the number needed is one to harm.")


def _wrong_routes(p: RiskReduction, outputs: Mapping[str, float], output: str) -> Iterator[WrongRoute]:
    relative = ratio(p.reduction, p.control_risk)
    from_relative = defined(absolute=relative, number_needed=ratio(1, abs(relative)))
    if output in from_relative:
        yield WrongRoute(
            _("Relative for absolute risk"),
            _("you work from the relative change, {relative}").format(relative=percent(abs(relative))),
            from_relative[output],
            _("A relative change is a share of the starting risk. Multiply it by that risk first."),
        )
    if output == "number_needed":
        for value in defined(at_risk=ratio(1, p.control_risk)).values():
            yield WrongRoute(
                _("Counting every event as prevented"),
                _("you divide 1 by the risk without treatment"),
                value,
                _("Only the difference between the two risks is due to treatment."),
            )
    if output == "relative":
        yield WrongRoute(
            _("Absolute for relative risk"),
            _("you subtract one risk from the other and stop there"),
            p.reduction,
            _("Divide that difference by the risk without treatment."),
        )
    if output in ("relative", "relative_risk") and 0 <= relative <= 1:
        yield WrongRoute(
            _("Confusing what is left with what is removed"),
            _("you swap the relative risk and the relative reduction"),
            1 - outputs[output],
            _("The relative risk is the share of risk that remains. The reduction is the share that goes."),
        )


def _by_starting_risk(p: RiskReduction) -> Curves:
    highest = max(p.control_risk, p.treated_risk)
    factors = [min(5, 1 / highest) * step / 10 for step in range(11)] if highest > 1e-9 else [0, 1]
    x = Axis(_("Risk without treatment"), Unit.PERCENT)
    y = Axis(_("Reduction in percentage points"), Unit.POINTS)
    line = Curve("", [f * p.control_risk for f in factors], [f * p.reduction for f in factors])
    label = _("At {risk}: {points}").format(risk=percent(p.control_risk), points=Unit.POINTS.show(p.reduction))
    return Curves(
        caption=_("The same relative effect matters more to a patient who starts at higher risk."),
        alt=_("A straight line of absolute reduction against starting risk. {marked}.").format(marked=label),
        table=tabulate(x, y, line),
        x=x,
        y=y,
        curves=(line,),
        marks=(Mark(label, p.control_risk, p.reduction, theme.TRUTH),),
    )


def _charts(p: RiskReduction) -> Iterator[Chart]:
    regardless, changed = min(p.control_risk, p.treated_risk), abs(p.reduction)
    if people := crowd_for(regardless, changed):
        events = round(people * regardless)
        moved = min(round(people * changed), people - events)
        label, colour = (_("Extra events"), theme.HARM) if p.reduction < 0 else (_("Events prevented"), theme.TRUTH)
        yield icon_array(
            _("What treating {people} people changes.").format(people=number(people)),
            Group(_("Events despite treatment") if p.reduction > 0 else _("Events either way"), events, theme.INK),
            Group(label, moved, colour),
            Group(_("No event either way"), people - events - moved, theme.RULE),
        )
    if p.control_risk or not people:
        yield _by_starting_risk(p)


def teach(p: RiskReduction, outputs: Mapping[str, float], output: str) -> Lesson:
    return Lesson(
        method="directly from the risks with and without treatment",
        steps=tuple(_steps(p, CALCULATOR.outputs[output].unit.show(outputs[output]), output)),
        assumptions=(
            _("Both risks cover the same length of time, and are taken as known."),
            _("Treatment is the cause of the difference, as in a randomised trial."),
        ),
        charts=tuple(_charts(p)),
        wrong_routes=tuple(_wrong_routes(p, outputs, output)),
    )


_EFFECT = "A treatment changes the risk of an event from {control_risk} to {treated_risk}. "

CALCULATOR: Calculator[RiskReduction] = Calculator(
    title="Risk reduction and number needed to treat",
    summary="What does a relative reduction come to for one patient, and how many must be treated to help one?",
    parameters=RiskReduction,
    outputs={
        "number_needed": Output(
            gettext_noop("Number needed to treat (or to harm)"),
            Unit.NUMBER,
            _EFFECT + "How many patients must be treated to {one_event}?",
            cut_at(20, 100, 1000, 5000),
        ),
        "absolute": Output(
            gettext_noop("Absolute risk reduction"),
            Unit.POINTS,
            _EFFECT + "What is the absolute risk reduction, in percentage points?",
            cut_at(0.01, 0.1, 1, 10),
        ),
        "relative": Output(
            gettext_noop("Relative risk reduction"),
            Unit.PERCENT,
            _EFFECT + "What is the relative risk reduction?",
            cut_at(1, 10, 30, 60, sign="%"),
        ),
        "relative_risk": Output(
            gettext_noop("Relative risk"),
            Unit.NUMBER,
            _EFFECT + "What is the relative risk?",
            cut_at(0.3, 0.6, 0.9, 1.1),
        ),
    },
    example={"control_risk": 0.002, "treated_risk": 0.0016},
    primer="odds",
    solve=solve,
    teach=teach,
)
