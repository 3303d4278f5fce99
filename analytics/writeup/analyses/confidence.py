"""The section on the answers to "How sure are you?": stated confidence against accuracy."""

from analytics.cohort.calibration import FEWEST_PEOPLE, Calibration, Mean
from analytics.cohort.claims import Kind
from analytics.figures import theme
from analytics.figures.chart import Table
from analytics.figures.curves import Axis, Curve, Curves
from analytics.formatting import Unit, fixed, number, percent, share
from analytics.writeup.analyses.base import Addition
from analytics.writeup.document import Illustration, Paragraph, Section
from analytics.writeup.phrases import counted, joined, out_of, people
from analytics.writeup.uncertainty import in_decimals, in_percent, in_points


def write_confidence(calibration: Calibration) -> Addition:
    brier = calibration.brier
    score = in_decimals(brier.estimate) if brier.estimate else fixed(brier.value, 2)
    finding, detail = _overall(calibration), joined([_excess(calibration.excess), f"The Brier score was {score}."])
    guide = "A Brier score of 0 is perfect; saying 50% every time scores 0.25, and being certain but wrong scores 1."
    no_interval = f"An interval for it needs at least {FEWEST_PEOPLE} people, whose scores differ."
    blocks = (
        Paragraph(finding, finding=True),
        Illustration("calibration-confidence", _chart(calibration, finding)),
        Paragraph(joined([detail, guide, "" if brier.estimate else no_interval])),
    )
    method = (
        "Stated confidence was compared with accuracy and summarised by the Brier score, with intervals that allow for "
        "several answers from one person. Over- or underconfidence was claimed only if the number correct differed, by "
        "exact tests, both from what the stated confidence implied and from guessing."
    )
    return Addition(
        Section("calibration", "Confidence against accuracy", blocks),
        (method,),
        (joined([finding, detail]),),
        (Kind.OVERCONFIDENT, Kind.UNDERCONFIDENT),
    )


def _overall(calibration: Calibration) -> str:
    right = calibration.right
    confidence = "confidence" if right.total == 1 else "mean confidence"
    return (
        f"In {counted(right.total, 'answer')} from {people(right.people)}, {confidence} was "
        f"{share(calibration.confidence, 1)} and the share right was {in_percent(right.estimate)}."
    )


def _excess(excess: Mean) -> str:
    return f"Confidence minus accuracy was {in_points(excess.estimate)}." if excess.estimate else ""


def _chart(calibration: Calibration, alt: str) -> Curves:
    estimates = {level: at.estimate for level, at in calibration.levels.items()}
    rows = (
        (percent(level), number(at.people), out_of(at.count, at.total), in_percent(at.estimate))
        for level, at in calibration.levels.items()
    )
    return Curves(
        caption="How often people were right at each level of confidence.",
        alt=alt,
        table=Table(("Confidence", "People", "Answers right", "Share right"), tuple(rows)),
        x=Axis("Stated confidence", Unit.PERCENT, (0, 1.03)),
        y=Axis("Share right", Unit.PERCENT, (-0.03, 1.03)),
        curves=(
            Curve("Share right, with 95% CI", estimates, [at.value for at in estimates.values()], style="points"),
            Curve("Perfect calibration", (0, 1), (0, 1), theme.TRUTH, "dashed"),
            *(Curve("", (level, level), (at.low, at.high)) for level, at in estimates.items()),
        ),
    )
