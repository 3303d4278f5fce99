"""The Methods and Results, ready to paste."""

from collections.abc import Iterable, Sequence

from analytics.cohort.summary import Summary
from analytics.formatting import number, shortened
from analytics.writeup.document import Paragraph, Section
from analytics.writeup.groups import group_results
from analytics.writeup.headline import direction, overall
from analytics.writeup.pairs import pair_results
from analytics.writeup.phrases import joined, listed, people, quoted
from analytics.writeup.questions import question_results
from analytics.writeup.tally_writer import writer_for
from analytics.writeup.turnout import nonresponse_findings, turnout_results, uncertain_shares


def methods_section(summary: Summary, further: Sequence[str]) -> Section:
    paragraphs = [_design(summary), _grading(summary), [*_statistics(summary), *further, "Analyses used Quizsite."]]
    return _to_paste("methods", "Methods", map(joined, paragraphs))


def results_section(summary: Summary, further: Sequence[str]) -> Section:
    totals = [overall(summary), direction(summary)] if len(summary.graded) > 1 else []
    paragraphs = [
        joined([turnout_results(summary), *totals]),
        *(question_results(question) for question in summary.questions if summary.respondents),
        *map(pair_results, summary.pairs),
        group_results(summary) if summary.contrasts else "",
        joined(nonresponse_findings(summary)),
        joined(further),
    ]
    return _to_paste("results", "Results", paragraphs)


def _to_paste(name: str, title: str, paragraphs: Iterable[str]) -> Section:
    return Section(name, title, tuple(Paragraph(text) for text in paragraphs if text), to_paste=True)


def _design(summary: Summary) -> list[str]:
    everyone, count = summary.everyone, len(summary.questions)
    questions = "one question" if count == 1 else f"{number(count)} questions"
    sentences = [f"The questionnaire, {quoted(summary.title)}, had {questions}."]
    if everyone.invited and not everyone.overfull:
        invited = "one person" if everyone.invited == 1 else people(everyone.invited)
        sentences.append(f"We invited {invited} to answer it.")
    sentences.append("Responses were recorded by name." if summary.named else "Responses were anonymous.")
    if summary.split:
        sentence = "Respondents were grouped by their answer to question {number} ({wording})."
        sentences.append(sentence.format(number=summary.split.number, wording=quoted(summary.split.wording)))
    elif len(groups := [quoted(shortened(group.label)) for group in summary.groups if group.responded]) > 1:
        sentences.append(f"Results are given for the groups {listed(groups)}.")
    if not summary.named and summary.minimum_group > 1 and (summary.split or len(summary.groups) > 1):
        sentence = "To protect anonymity, any group with fewer than {minimum} respondents was merged with another."
        sentences.append(sentence.format(minimum=summary.minimum_group))
    return sentences


def _grading(summary: Summary) -> list[str]:
    """Say how answers were graded, stating each method once for all the questions that use it."""
    using: dict[str, list[str]] = {}
    for question in summary.questions:
        if question.method:
            using.setdefault(question.method, []).append(str(question.number))
    sentences = [
        (
            f"The true value for question {listed(numbers)} was calculated {method}."
            if len(numbers) == 1
            else f"The true values for questions {listed(numbers)} were calculated {method}."
        )
        for method, numbers in using.items()
    ]
    sentences += dict.fromkeys(writer_for(question.tally).method() for question in summary.questions)
    if any(question.mistakes for question in summary.questions):
        sentences.append("Wrong answers were matched against the values that known mistakes in reasoning give.")
    if any(pair.by_value for pair in summary.pairs):
        sentences.append("For paired questions, each person's second answer was classed as lower, the same or higher.")
    if any(not pair.by_value for pair in summary.pairs):
        sentences.append("Paired questions on different scales were compared by whether each answer was right.")
    if any(any(question.skipped) for question in summary.questions):
        sentences.append("A skipped question was counted as missing, not as wrong.")
    return sentences


def _statistics(summary: Summary) -> list[str]:
    sentences = []
    if summary.graded:
        sentences.append("Proportions of correct answers are given with 95% Wilson score confidence intervals (CI).")
    if summary.contrasts:
        sentences.append(
            "Groups were compared by the difference in their proportions correct, with Newcombe's hybrid score "
            "interval, and by Fisher's exact test (two-sided)."
        )
    if any(contrast.other is None for contrast in summary.contrasts):
        sentences.append("Each group was compared with all the others together.")
    if len(summary.contrasts) > 1:
        sentences.append(
            "A difference was called clear if P was below 0.05 after Holm's adjustment for all "
            f"{number(len(summary.contrasts))} comparisons."
        )
    if uncertain_shares(summary):
        sentences.append(
            "To allow for non-response, we bounded the proportion correct among everyone invited by counting all "
            "missing answers as wrong and then as correct. We also estimated it by weighting each group to its number "
            "invited, with a Wilson interval at the effective sample size, corrected for a finite population."
        )
    return sentences
