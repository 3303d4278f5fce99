"""What a comparison says in words, for any counts."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from analytics.cohort.change import Paired, Unpaired
from analytics.formatting import number
from analytics.grading import Move
from analytics.writeup.phrases import joined, listed, out_of, score
from analytics.writeup.uncertainty import p_value
from quizzes.reports.analyses.phrases import in_points, name_of, people
from quizzes.reports.comparison.summary import QuestionChange, Summary

SIGNIFICANT = 0.05


def matching(summary: Summary) -> str:
    before, after = summary.responded
    counts = _("The earlier round had %(before)s and the later round had %(after)s.") % {
        "before": _responses(before),
        "after": _responses(after),
    }
    if not summary.matched:
        return joined([counts, _("Nobody could be matched across the two, so they are compared unpaired.")])
    sentence = ngettext(
        "Just %(count)s person was matched across the two.",
        "In all, %(count)s people were matched across the two.",
        summary.matched,
    )
    return joined([counts, sentence % {"count": number(summary.matched)}])


def _responses(count: int) -> str:
    return ngettext("%(count)s respondent", "%(count)s respondents", count) % {"count": number(count)}


def conclusion(summary: Summary) -> str:
    """A rise or a fall is claimed only where an exact test survives the adjustment for several questions."""
    if not summary.adjusted:
        return ""
    rose: list[str] = []
    fell: list[str] = []
    for change in summary.questions:
        if change.main and summary.adjusted[change.question] < SIGNIFICANT:
            (rose if change.main.change.value > 0 else fell).append(name_of(summary.quiz, change.question))
    sentences = [
        sentence % {"questions": listed(names)}
        for sentence, names in (
            (_("The share right rose on %(questions)s."), rose),
            (_("The share right fell on %(questions)s."), fell),
        )
        if names
    ]
    if not sentences:
        return _("No change in the share right was larger than chance could explain, which does not rule one out.")
    unclear = len(rose) + len(fell) < len(summary.adjusted)
    return joined([*sentences, _("No other change was larger than chance could explain.") if unclear else ""])


def finding(summary: Summary, change: QuestionChange) -> str:
    words = {"question": name_of(summary.quiz, change.question)}
    if change.paired:
        sentence = _("On %(question)s, the number right among matched people went from %(before)s to %(after)s.")
        return sentence % (words | _counts(change.paired))
    if change.rest:
        sentence = _("On %(question)s, compared unpaired, the number right was %(before)s before and %(after)s after.")
        return sentence % (words | _counts(change.rest))
    if not change.moves:
        return ""
    up, down, total = change.moves.count(Move.UP), change.moves.count(Move.DOWN), change.moves.total
    if change.sign_p is None:
        sentence = _("On %(question)s, among matched people, the answer changed for %(changed)s.")
        return sentence % (words | {"changed": out_of(up + down, total)})
    sentence = _("On %(question)s, among matched people, the answer went up for %(up)s and down for %(down)s.")
    return sentence % (words | {"up": out_of(up, total), "down": out_of(down, total)})


def evidence(change: QuestionChange) -> str:
    """What follows the `finding`."""
    sentences = []
    if change.paired:
        sentences.append(_("That is a change of %(change)s; exact McNemar test, %(p)s.") % _counts(change.paired))
    if change.paired and change.rest:
        sentences.append(
            _("Among the rest, the number right was %(before)s before and %(after)s after.") % _counts(change.rest)
        )
    if change.rest:
        sentences.append(_("That is a difference of %(change)s; Fisher's exact test, %(p)s.") % _counts(change.rest))
    if change.sign_p is not None:
        sentences.append(_("An exact sign test gave %(p)s.") % {"p": p_value(change.sign_p)})
    return joined(sentences)


def _counts(compared: Paired | Unpaired) -> dict[str, str]:
    return {
        "before": score(*compared.before),
        "after": score(*compared.after),
        "change": in_points(compared.change),
        "p": p_value(compared.p),
    }


def switches(paired: Paired) -> str:
    return _("From wrong to right: %(gained)s. From right to wrong: %(lost)s.") % {
        "gained": people(paired.gained),
        "lost": people(paired.lost),
    }


def privacy(summary: Summary) -> str:
    aside = max((change.set_aside for change in summary.questions), default=0)
    if not aside:
        return ""
    alike = all(change.set_aside == aside for change in summary.questions)
    sentence = (
        _("So that no set of fewer than %(minimum)d people can be singled out, the pairing was ignored for %(people)s.")
        if alike
        else _(
            "So that no set of fewer than %(minimum)d people can be singled out, the pairing was ignored for up to "
            "%(people)s on each question."
        )
    )
    return sentence % {"minimum": summary.minimum, "people": people(aside)}


def methods(summary: Summary) -> str:
    if summary.later.named:
        sentences = [_("People were matched across the two rounds by their roster address or, without one, by name.")]
    else:
        sentences = [_("People were matched across the two anonymous rounds by a private code that each could quote.")]
    if any(change.paired for change in summary.questions):
        sentences.append(
            _(
                "Among matched people who answered a question both times, the change in the share right has Newcombe's "
                "95% interval for paired data and a two-sided exact McNemar test."
            )
        )
    if any(change.rest for change in summary.questions):
        sentences.append(
            _(
                "Unmatched answers were compared as independent samples, with Newcombe's hybrid score interval and "
                "Fisher's exact test."
            )
        )
    if any(change.sign_p is not None for change in summary.questions):
        sentences.append(_("Ordered answers with no right one were compared by a two-sided exact sign test."))
    if len(summary.adjusted) > 1:
        sentences.append(
            _(
                "P values are given unadjusted; a change in the share right was concluded only where P stayed below "
                "0.05 after Holm's adjustment for the number of questions."
            )
        )
    return joined(sentences)


def results(summary: Summary) -> str:
    each = (text for change in summary.questions for text in (finding(summary, change), evidence(change)))
    return joined([matching(summary), privacy(summary), *each, conclusion(summary)])
