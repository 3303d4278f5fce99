"""A comparison written up as a `Document`."""

from django.utils.translation import gettext as _

from analytics.cohort.change import Paired, Unpaired
from analytics.figures import theme
from analytics.figures.chart import Table
from analytics.figures.forest import ZERO, EstimateRow, bar
from analytics.figures.rows import RowChart
from analytics.figures.sheet import Key, Title
from analytics.probability.ruler import Ruler
from analytics.writeup.document import Block, Document, Illustration, Paragraph, Section
from analytics.writeup.moves import paired_chart
from analytics.writeup.phrases import NOTHING, joined, score
from analytics.writeup.simulated import labelled
from analytics.writeup.uncertainty import p_number
from quizzes.reports.analyses.phrases import heading_of, in_points
from quizzes.reports.comparison import sentences
from quizzes.reports.comparison.summary import QuestionChange, Summary


def write_up(summary: Summary) -> Document:
    title = _("Before and after: %(quiz)s") % {"quiz": summary.quiz.title}
    subtitle = _("From round %(before)s to round %(after)s")
    subtitle %= {"before": summary.earlier.slug, "after": summary.later.slug}
    if not all(summary.responded):
        waiting = Paragraph(_("There is nothing to compare until both rounds have answers."), finding=True)
        return Document(title, subtitle, (Section("findings", _("Main findings"), (waiting,)),))
    sections = (
        _findings(summary),
        *(_question(summary, change) for change in summary.questions),
        Section("methods", _("Methods"), (Paragraph(sentences.methods(summary)),), to_paste=True),
        Section("results", _("Results"), (Paragraph(sentences.results(summary)),), to_paste=True),
    )
    document = Document(title, subtitle, sections)
    return labelled(document) if summary.simulated else document


def _findings(summary: Summary) -> Section:
    conclusion, matching = (
        sentences.conclusion(summary),
        joined([sentences.matching(summary), sentences.privacy(summary)]),
    )
    blocks: list[Block] = [Paragraph(conclusion or matching, finding=True)]
    if summary.adjusted:
        caution = _(
            "There is no control group. A change may come from teaching, but also from having seen these questions "
            "and their answers before, or from who chose to answer again."
        )
        blocks += [Paragraph(matching), Illustration("change", _changes_chart(summary)), Paragraph(caution, note=True)]
    return Section("findings", _("Main findings"), tuple(blocks))


def _changes_chart(summary: Summary) -> RowChart:
    keys = {Paired: Key(_("Matched people"), theme.BLUE, "o"), Unpaired: Key(_("Unpaired"), theme.ORANGE, "D")}
    ruler, rows, cells, used = Ruler.about_zero(100), [], [], set()
    for change in (change for change in summary.questions if change.main):
        heading, bars = heading_of(summary.quiz, change.question), []
        for compared in change.comparisons:
            used.add(key := keys[type(compared)])
            bars.append(bar(compared.change, ruler, key.colour, key.sample))
            adjusted = p_number(summary.adjusted[change.question]) if compared is change.main else NOTHING
            counts = score(*compared.before), score(*compared.after)
            cells.append((heading, key.label, *counts, in_points(compared.change), p_number(compared.p), adjusted))
        rows.append(EstimateRow(Title(heading, ""), tuple(bars)))
    header = (_("Question"), _("Who"), _("Right before"), _("Right after"), _("Change"), _("P"), _("Adjusted P"))
    return RowChart(
        caption=_("The change in the share right on each question, with its 95% confidence interval."),
        alt=sentences.conclusion(summary),
        table=Table(header, tuple(cells)),
        keys=tuple(key for key in keys.values() if key in used),
        axis_title=_("After minus before, in percentage points"),
        ticks=ruler.ticks,
        rows=tuple(rows),
        guides=(ZERO,),
    )


def _question(summary: Summary, change: QuestionChange) -> Section:
    question, heading = change.question, heading_of(summary.quiz, change.question)
    blocks: list[Block] = [Paragraph(question.wording_text)]
    if finding := sentences.finding(summary, change):
        blocks.append(Paragraph(finding, finding=True))
    else:
        blocks.append(Paragraph(_("Too few answers to compare. Each round's own report shows what there is.")))
    if evidence := sentences.evidence(change):
        blocks.append(Paragraph(evidence))
    if change.moves:
        caption = _("%(question)s: the answers of matched people, before and after.") % {"question": heading}
        if question.behaviour.percentiles:
            caption = _("%(question)s: the best guesses of matched people, before and after.") % {"question": heading}
        chart = paired_chart(change.moves, caption, sole_group=_("Matched people"))
        blocks.append(Illustration(f"change-{question.key}", chart))
    if change.paired:
        blocks.append(Paragraph(sentences.switches(change.paired), note=True))
    return Section(f"question-{question.key}", heading, tuple(blocks))
