"""The section that compares groups, and its sentences for the Results."""

from collections.abc import Sequence

from analytics.cohort.comparisons import Contrast
from analytics.cohort.summary import Summary
from analytics.figures.chart import Chart, Table
from analytics.figures.forest import ZERO, EstimateRow, bar
from analytics.figures.rows import RowChart
from analytics.figures.sheet import Title
from analytics.formatting import number, shortened
from analytics.probability.ruler import Ruler
from analytics.writeup.document import Block, Illustration, Listing, Paragraph, Section
from analytics.writeup.phrases import between, joined, out_of, question_title, score
from analytics.writeup.uncertainty import SIGNIFICANT, p_number, p_value, percents

MOST_DRAWN = 40
MOST_TOLD = 3
# An interval that reaches this far from no difference cannot show that groups are alike.
WIDE = 0.1


def groups_section(summary: Summary) -> Section:
    blocks: list[Block] = [Paragraph(group_conclusion(summary), finding=True)]
    if more := joined([*(_describe(summary, each) for each in _clear(summary)[:MOST_TOLD]), _caution(summary)]):
        blocks.append(Paragraph(more))
    if len(summary.contrasts) <= MOST_DRAWN:
        blocks.append(Illustration("groups", _chart(summary)))
    caption = (
        "Right answers by group. Differences are in percentage points. P is from Fisher's exact test, and is also "
        "given adjusted for all the comparisons in this table."
    )
    return Section("groups", "Groups compared", (*blocks, Listing(caption, _table(summary))))


def group_conclusion(summary: Summary) -> str:
    if not (clear := _clear(summary)):
        return "There was no clear difference between groups in the proportion correct."
    if len(summary.contrasts) == 1:
        return "The proportion correct differed between groups."
    return (
        f"The proportion correct differed between groups in {out_of(len(clear), len(summary.contrasts))} comparisons."
    )


def group_results(summary: Summary) -> str:
    told, preface = _clear(summary)[:MOST_TOLD] or list(summary.contrasts), ""
    if len(told) > MOST_TOLD:
        preface = f"Of {number(len(told))} comparisons, the following came closest to showing one."
        told = [min(told, key=_weakness)]
    return joined([group_conclusion(summary), preface, *(_describe(summary, each) for each in told), _caution(summary)])


def _weakness(contrast: Contrast) -> tuple[float, float]:
    return contrast.p, -abs(contrast.difference.value)


def _clear(summary: Summary) -> list[Contrast]:
    """The differences that survive the adjustment for all the tests, strongest first. Only these are claimed."""
    return sorted((contrast for contrast in summary.contrasts if contrast.adjusted_p < SIGNIFICANT), key=_weakness)


def _reach(contrasts: Sequence[Contrast]) -> float:
    """How far the intervals go from no difference."""
    return max(max(-contrast.difference.low, contrast.difference.high) for contrast in contrasts)


def _caution(summary: Summary) -> str:
    if _clear(summary) or _reach(summary.contrasts) <= WIDE:
        return ""
    intervals = "interval is" if len(summary.contrasts) == 1 else "intervals are"
    return f"The {intervals} too wide to show that the groups were alike."


def _describe(summary: Summary, contrast: Contrast) -> str:
    value, low, high = percents(contrast.difference, sign=False)
    test = p_value(contrast.p)
    if len(summary.contrasts) > 1 and contrast.p < SIGNIFICANT:
        test = f"{test}; adjusted {p_value(contrast.adjusted_p)}"
    other = _group(contrast.other) if contrast.other else "the other groups"
    return (
        f"Question {summary.question(contrast.question).number} was answered correctly by {score(*contrast.score)} "
        f"in {_group(contrast.group)} and {score(*contrast.other_score)} in {other} "
        f"(difference, {value} percentage points; 95% CI {between(low, high)}; {test})."
    )


def _group(label: str) -> str:
    return f"the “{shortened(label)}” group"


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
        ("Question", *compared, "Difference (95% CI)", "P", "Adjusted P"),
        tuple(
            (
                question_title(summary.question(contrast.question).number),
                *([] if pair else [_against(contrast)]),
                score(*contrast.score),
                score(*contrast.other_score),
                _difference(contrast),
                p_number(contrast.p),
                p_number(contrast.adjusted_p),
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
