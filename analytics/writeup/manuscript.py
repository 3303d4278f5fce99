"""The Methods and Results, ready to paste."""

from collections.abc import Iterable, Sequence

from analytics.cohort.summary import Summary
from analytics.formatting import number, shortened
from analytics.language import gettext as _
from analytics.language import ngettext
from analytics.writeup.document import Paragraph, Section
from analytics.writeup.groups import group_results
from analytics.writeup.headline import direction, overall
from analytics.writeup.pairs import pair_results
from analytics.writeup.phrases import joined, listed, quoted
from analytics.writeup.questions import question_results
from analytics.writeup.tally_writer import writer_for
from analytics.writeup.turnout import nonresponse_findings, turnout_results, uncertain_shares


def methods_section(summary: Summary, further: Sequence[str]) -> Section:
    paragraphs = [_design(summary), _grading(summary), [*_statistics(summary), *further, _("Analyses used Quizsite.")]]
    return _to_paste("methods", _("Methods"), map(joined, paragraphs))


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
    return _to_paste("results", _("Results"), paragraphs)


def _to_paste(name: str, title: str, paragraphs: Iterable[str]) -> Section:
    return Section(name, title, tuple(Paragraph(text) for text in paragraphs if text), to_paste=True)


def _design(summary: Summary) -> list[str]:
    everyone, count = summary.everyone, len(summary.questions)
    sentences = [
        ngettext(
            "The questionnaire, {title}, had one question.", "The questionnaire, {title}, had {count} questions.", count
        ).format(title=quoted(summary.title), count=number(count))
    ]
    if everyone.invited and not everyone.overfull:
        invited = ngettext(
            "We invited one person to answer it.", "We invited {count} people to answer it.", everyone.invited
        )
        sentences.append(invited.format(count=number(everyone.invited)))
    sentences.append(_("Responses were recorded by name.") if summary.named else _("Responses were anonymous."))
    if summary.split:
        sentence = _("Respondents were grouped by their answer to question {number} ({wording}).")
        sentences.append(sentence.format(number=summary.split.number, wording=quoted(summary.split.wording)))
    elif len(groups := [quoted(shortened(group.label)) for group in summary.groups if group.responded]) > 1:
        sentences.append(_("Results are given for the groups {groups}.").format(groups=listed(groups)))
    if not summary.named and summary.minimum_group > 1 and (summary.split or len(summary.groups) > 1):
        sentence = _("To protect anonymity, any group with fewer than {minimum} respondents was merged with another.")
        sentences.append(sentence.format(minimum=summary.minimum_group))
    return sentences


def _grading(summary: Summary) -> list[str]:
    """Each method is stated once, for all the questions that use it."""
    using: dict[str, list[str]] = {}
    for question in summary.questions:
        if question.method:
            using.setdefault(question.method, []).append(str(question.number))
    sentences = [
        ngettext(
            "The true value for question {numbers} was calculated {method}.",
            "The true values for questions {numbers} were calculated {method}.",
            len(numbers),
        ).format(numbers=listed(numbers), method=method)
        for method, numbers in using.items()
    ]
    sentences += dict.fromkeys(writer_for(question.tally).method() for question in summary.questions)
    if any(question.mistakes for question in summary.questions):
        sentences.append(_("Wrong answers were matched against the values that known mistakes in reasoning give."))
    if any(pair.by_value for pair in summary.pairs):
        sentences.append(
            _("For paired questions, each person's second answer was classed as lower, the same or higher.")
        )
    if any(not pair.by_value for pair in summary.pairs):
        sentences.append(_("Paired questions on different scales were compared by whether each answer was right."))
    if any(any(question.skipped) for question in summary.questions):
        sentences.append(_("A skipped question was counted as missing, not as wrong."))
    return sentences


def _statistics(summary: Summary) -> list[str]:
    sentences = []
    if summary.graded:
        sentences.append(_("Proportions of correct answers are given with 95% Wilson score confidence intervals (CI)."))
    if summary.contrasts:
        sentences.append(
            _(
                "Groups were compared by the difference in their proportions correct, with Newcombe's hybrid "
                "score interval, and by Fisher's exact test (two-sided)."
            )
        )
    if any(contrast.other is None for contrast in summary.contrasts):
        sentences.append(_("Each group was compared with all the others together."))
    if len(summary.contrasts) > 1:
        sentence = _(
            "A difference was called clear if P was below 0.05 after Holm's adjustment for all {count} comparisons."
        )
        sentences.append(sentence.format(count=number(len(summary.contrasts))))
    if uncertain_shares(summary):
        sentences.append(
            _(
                "To allow for non-response, we bounded the proportion correct among everyone invited by counting all "
                "missing answers as wrong and then as correct. We also estimated it by weighting each group to its "
                "number invited, with a Wilson interval at the effective sample size, corrected for a finite "
                "population."
            )
        )
    return sentences
