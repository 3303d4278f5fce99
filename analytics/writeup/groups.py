"""The section that compares groups, and its sentences for the Results."""

from collections.abc import Sequence

from analytics.cohort.claims import Kind
from analytics.cohort.comparisons import Contrast
from analytics.cohort.summary import Summary
from analytics.figures.chart import Chart, Table
from analytics.figures.forest import ZERO, EstimateRow, bar
from analytics.figures.rows import RowChart
from analytics.figures.sheet import Title
from analytics.formatting import shortened
from analytics.probability.ruler import Ruler
from analytics.writeup.claims import stated
from analytics.writeup.document import Block, Illustration, Listing, Paragraph, Section
from analytics.writeup.phrases import between, joined, numbered_questions, question_title, score
from analytics.writeup.uncertainty import p_number, percents

MOST_DRAWN = 40
MOST_TOLD = 3
# An interval that reaches this far from no difference cannot show that groups are alike.
WIDE = 0.1


def groups_section(summary: Summary) -> Section:
    blocks: list[Block] = [Paragraph(group_conclusion(summary), finding=True)]
    if more := joined(group_results(summary)[1 : MOST_TOLD + 1]):
        blocks.append(Paragraph(more))
    if len(summary.contrasts) <= MOST_DRAWN:
        blocks.append(Illustration("groups", _chart(summary)))
    caption = (
        "Right answers by group. Differences are in percentage points. P is from Fisher's exact test, unadjusted. "
        "A difference is clear if it survives the adjustment for all the tests in this report."
    )
    return Section("groups", "Groups compared", (*blocks, Listing(caption, _table(summary))))


def group_conclusion(summary: Summary) -> str:
    if clear := {summary.question(claim.question or "").number for claim in summary.claims_of(Kind.GROUPS)}:
        return f"The proportion correct differed between groups on {numbered_questions(clear)}."
    conclusion = "There was no clear difference between groups in the proportion correct"
    if _reach(summary.contrasts) <= WIDE:
        return f"{conclusion}."
    intervals = "interval was" if len(summary.contrasts) == 1 else "intervals were"
    return f"{conclusion}, but the confidence {intervals} too wide to rule one out."


def group_results(summary: Summary) -> list[str]:
    return [group_conclusion(summary), *(stated(summary, claim) for claim in summary.claims_of(Kind.GROUPS))]


def _reach(contrasts: Sequence[Contrast]) -> float:
    """How far the intervals go from no difference."""
    return max(max(-contrast.difference.low, contrast.difference.high) for contrast in contrasts)


def _difference(contrast: Contrast) -> str:
    value, low, high = percents(contrast.difference, sign=False)
    return f"{value} ({between(low, high)})"


def _only_pair(contrasts: Sequence[Contrast]) -> tuple[str, str] | None:
    """The two groups, if every comparison is between the same two."""
    first = contrasts[0]
    same = all((contrast.group, contrast.other) == (first.group, first.other) for contrast in contrasts)
    return (first.group, first.other) if same and first.other else None


def _against(contrast: Contrast) -> str:
    return f"{contrast.group} v {contrast.other or 'all others'}"


def _table(summary: Summary) -> Table:
    pair = _only_pair(summary.contrasts)
    compared = pair or ("Groups", "First", "Second")
    return Table(
        ("Question", *compared, "Difference (95% CI)", "P", "Clear"),
        tuple(
            (
                question_title(summary.question(contrast.question).number),
                *([] if pair else [_against(contrast)]),
                score(*contrast.score),
                score(*contrast.other_score),
                _difference(contrast),
                p_number(contrast.p),
                "Yes" if summary.claim(Kind.GROUPS, contrast.question, contrast.group) else "No",
            )
            for contrast in summary.contrasts
        ),
    )


def _chart(summary: Summary) -> Chart:
    contrasts, pair = summary.contrasts, _only_pair(summary.contrasts)
    ruler = Ruler.about_zero(100 * _reach(contrasts))
    rows = []
    for contrast in contrasts:
        name, gap = question_title(summary.question(contrast.question).number), contrast.difference
        title = Title(name if pair else f"{name}: {_against(contrast)}", _difference(contrast))
        rows.append(EstimateRow(title, (bar(gap, ruler),)))
    if pair:
        axis = f"{shortened(pair[0], 40)} minus {shortened(pair[1], 40)}, in percentage points"
    else:
        axis = "Difference in percentage points"
    return RowChart(
        caption="Differences between groups in the proportion correct, with 95% confidence intervals.",
        alt=f"Plot of differences. {group_conclusion(summary)}",
        table=Table((), ()),
        rows=tuple(rows),
        ticks=ruler.ticks,
        axis_title=axis,
        guides=(ZERO,),
    )
