"""One question's section, and its sentences for the Results."""

from analytics.cohort.answers import VERDICTS
from analytics.cohort.summary import Grades, QuestionSummary
from analytics.cohort.tallies.base import totals
from analytics.figures.chart import Table
from analytics.formatting import number, share
from analytics.grading import Verdict
from analytics.probability.proportions import wilson
from analytics.writeup.document import Block, Illustration, Listing, Paragraph, Section
from analytics.writeup.grades import GradeWords
from analytics.writeup.phrases import (
    count_share,
    counts_with_everyone,
    joined,
    question_title,
    quoted,
    some,
    uncapitalised,
    verdict_names,
)
from analytics.writeup.tally_writer import writer_for
from analytics.writeup.uncertainty import share_cell, with_interval


def question_section(question: QuestionSummary) -> Section:
    name, title, writer = f"question-{question.key}", question_title(question.number), writer_for(question.tally)
    blocks: list[Block] = [Paragraph(joined([quoted(question.wording), _truth(question)]))]
    lead, *more = findings(question)
    blocks.append(Paragraph(lead, finding=True))
    if question.answered:
        blocks += [Paragraph(joined(more))] if more else []
        blocks += [Illustration(name, chart)] if (chart := writer.chart(title)) else []
        blocks += writer.blocks()
    if question.answered and question.grades:
        blocks += [_grade_listing(question, question.grades), *_mistake_blocks(question)]
    if question.hidden_in_rows and not question.hidden:
        note = "Too few in one group answered this question, so {count} of these answers are blank in data files."
        blocks.append(Paragraph(note.format(count=number(question.hidden_in_rows)), note=True))
    if question.published:
        blocks.append(Paragraph(_published(question)))
    if question.assumptions:
        blocks.append(Paragraph(_caveats(question), note=True))
    return Section(name, title, tuple(blocks))


def question_results(question: QuestionSummary) -> str:
    """Write the question's paragraph of the Results, which can be read without the quiz at hand."""
    wording = question.wording if question.wording.endswith(tuple(".?!")) else question.wording.rstrip(":") + "."
    asked = f"Question {question.number} read, {quoted(wording)}"
    return joined([asked, _truth(question), *findings(question), _published(question) if question.published else ""])


def findings(question: QuestionSummary) -> list[str]:
    if question.hidden:
        return ["Too few people answered this question for their answers to be shown anonymously."]
    if not question.answered:
        return ["Nobody answered this question."]
    sentences = [_grades(question, question.grades)] if question.grades else []
    sentences += [*writer_for(question.tally).sentences(), _commonest_mistake(question), _skipped(question)]
    return [sentence for sentence in sentences if sentence]


def _truth(question: QuestionSummary) -> str:
    return _grade_words(question).truth(question.key_text) if question.key_text else ""


def _grade_words(question: QuestionSummary) -> GradeWords:
    return writer_for(question.tally).grade_words


def _caveats(question: QuestionSummary) -> str:
    others = "; ".join(f"{model}, {value}" for model, value in question.alternatives)
    return joined(
        [
            f"What the true value assumes: {joined(question.assumptions)}",
            f"Under other models it would be: {others}." if others else "",
        ]
    )


def _grades(question: QuestionSummary, grades: Grades) -> str:
    total, words = question.answered, _grade_words(question)
    if total == 1:
        return words.lone[next(verdict for verdict in VERDICTS if grades.count(verdict))]
    return words.several.format(
        total=number(total),
        right=with_interval(grades.right, total),
        under=some(grades.count(Verdict.UNDER), total),
        over=some(grades.count(Verdict.OVER), total),
    )


def _commonest_mistake(question: QuestionSummary) -> str:
    if not question.mistakes:
        return ""
    mistake = question.mistakes[0]
    which = "One answer" if mistake.people == 1 else f"Of the wrong answers, {number(mistake.people)}"
    return f"{which} matched a known mistake: {uncapitalised(mistake.name)}, which leads to {mistake.shown}."


def _skipped(question: QuestionSummary) -> str:
    if not (skipped := sum(question.skipped)):
        return ""
    who = "One other respondent" if skipped == 1 else f"Another {number(skipped)} respondents"
    return f"{who} skipped the question."


def _grade_listing(question: QuestionSummary, grades: Grades) -> Listing:
    shown = _grade_words(question).columns
    counts = tuple((*row, skipped) for row, skipped in zip(grades.counts, question.skipped, strict=True))
    header = ["Group", "n", *(verdict_names()[verdict] for verdict in shown)]
    if totals(counts)[-1]:
        header.append("Skipped")
    rows = []
    for group, people, (*row, skipped) in counts_with_everyone(question.tally.groups, counts):
        cells = (share_cell(row[VERDICTS.index(verdict)], people - skipped) for verdict in shown)
        rows.append((group, number(people - skipped), *cells, number(skipped))[: len(header)])
    caption = "Question {number}: people, with their share of those who answered and its 95% confidence interval."
    return Listing(caption.format(number=question.number), Table(tuple(header), tuple(rows)))


def _mistake_blocks(question: QuestionSummary) -> list[Block]:
    if not question.mistakes:
        return []
    caption = (
        "Question {number}: wrong answers that match a known mistake. A match does not prove how someone reasoned."
    )
    table = Table(
        ("Mistake", "Leads to", "People"),
        tuple(
            (mistake.name, mistake.shown, count_share(mistake.people, question.answered))
            for mistake in question.mistakes
        ),
    )
    return [Listing(caption.format(number=question.number), table)]


def _published(question: QuestionSummary) -> str:
    published, grades = question.published, question.grades
    assert published
    finding = published.finding if published.finding.endswith(tuple(".?!")) else published.finding + "."
    cited = f"For comparison ({published.source.rstrip('.')}): {finding}"
    if published.right is None or not grades or question.answered < 2:
        return cited
    cohort = wilson(grades.right, question.answered)
    where = "below" if published.right < cohort.low else "above" if published.right > cohort.high else "within"
    return (
        f"{cited} The published proportion correct, {share(published.right, 1)}, "
        f"lies {where} this cohort's confidence interval."
    )
