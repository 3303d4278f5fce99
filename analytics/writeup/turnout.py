"""Who responded, and what those who did not could change."""

from analytics.cohort.nonresponse import WholeShare
from analytics.cohort.summary import QuestionSummary, Summary, Turnout
from analytics.figures.chart import Table
from analytics.formatting import number, share, shortened
from analytics.language import gettext as _
from analytics.language import ngettext
from analytics.writeup.document import Block, Listing, Paragraph, Section
from analytics.writeup.phrases import NOTHING, between, joined, listed, question_title, quoted, score, some
from analytics.writeup.uncertainty import percents

MOST_TOLD = 3


def responded(summary: Summary) -> str:
    return joined([_count_responded(summary.everyone), _waiting(summary)])


def _waiting(summary: Summary) -> str:
    if not summary.waiting:
        return ""
    if not summary.respondents:
        return _("To protect anonymity, no answers are shown.")
    return ngettext(
        "To protect anonymity, one response is not shown, and these results are of the other {shown}.",
        "To protect anonymity, {count} responses are not shown, and these results are of the other {shown}.",
        summary.waiting,
    ).format(count=number(summary.waiting), shown=number(summary.respondents))


def _count_responded(everyone: Turnout) -> str:
    counts = {"count": number(everyone.responded), "invited": number(everyone.invited or 0)}
    if not everyone.responded:
        return _("Nobody has responded yet.")
    if everyone.rate is None:
        return ngettext("One person responded.", "In all, {count} people responded.", everyone.responded).format(
            **counts
        )
    return ngettext(
        "The one person invited responded.", "Of {invited} people invited, {count} responded.", everyone.invited or 0
    ).format(count=some(everyone.responded, everyone.invited or 0), invited=counts["invited"])


def turnout_results(summary: Summary) -> str:
    sentences = [responded(summary)]
    if summary.respondents and len(summary.turnout) > 1 and not summary.waiting:
        sentences.append(_("By group, the numbers responding were: {groups}.").format(groups=_each(summary.turnout)))
    return joined([*sentences, _overfull(summary), _split(summary)])


def _split(summary: Summary) -> str:
    if not (summary.split and summary.respondents):
        return ""
    if sum(group.responded > 0 for group in summary.groups) == 1:
        sentence = _("Too few people differed on question {number} to be split by their answer.")
    else:
        sentence = _("By their answer to question {number}, the respondents were: {groups}.")
    return sentence.format(number=summary.split.number, groups=_each(summary.groups))


def _each(groups: tuple[Turnout, ...]) -> str:
    def count(group: Turnout) -> str:
        if group.rate is None or not group.invited:
            return number(group.responded)
        return score(group.responded, group.invited)

    return "; ".join(f"{shortened(group.label)}, {count(group)}" for group in groups)


def _overfull(summary: Summary) -> str:
    if not (groups := [group for group in summary.turnout if group.overfull]):
        return ""
    if len(summary.turnout) == 1:
        sentence = _("That is more than the {invited} recorded as invited, so no response rate is given.")
        return sentence.format(invited=number(groups[0].invited or 0))
    return ngettext(
        "The group {groups} had more responses than invitations, so its response rate is not given.",
        "The groups {groups} had more responses than invitations, so their response rates are not given.",
        len(groups),
    ).format(groups=listed(quoted(shortened(group.label)) for group in groups))


def turnout_section(summary: Summary) -> Section:
    rows = [(group.label, group) for group in summary.turnout]
    if summary.waiting:
        rows = [(_("{group}, shown").format(group=label), Turnout("", group.responded, None)) for label, group in rows]
        rows.append((_("Not shown"), Turnout("", summary.waiting, None)))
    rows = [(_("All"), summary.everyone), *(rows if len(rows) > 1 else [])]
    table = Table(
        (_("Group"), _("Responded"), _("Invited"), _("Response rate")),
        tuple(
            (
                label,
                number(group.responded),
                NOTHING if group.invited is None else number(group.invited),
                NOTHING if group.rate is None else share(group.rate, 1),
            )
            for label, group in rows
        ),
    )
    blocks: list[Block] = [Paragraph(joined([responded(summary), _overfull(summary)]), finding=True)]
    blocks.append(Listing(_("Responses by group."), table))
    if split := _split(summary):
        blocks.append(Paragraph(split))
    if not summary.named and summary.minimum_group > 1:
        note = _("To keep people anonymous, a group with fewer than {minimum} respondents is merged with another.")
        blocks.append(Paragraph(note.format(minimum=summary.minimum_group), note=True))
    return Section("turnout", _("Who responded"), tuple(blocks))


def uncertain_shares(summary: Summary) -> list[tuple[QuestionSummary, WholeShare]]:
    """The questions that some of those invited did not answer."""
    return [(each, each.whole) for each in summary.questions if each.whole and each.whole.lowest < each.whole.highest]


def nonresponse_findings(summary: Summary) -> list[str]:
    if not (shares := uncertain_shares(summary)):
        return []
    told, invited = shares[:MOST_TOLD], number(summary.everyone.invited or 0)
    extremes = [_on_question(question, _extremes(whole)) for question, whole in told]
    alike = [_on_question(question, _if_alike(whole, _("{share} (95% CI {interval})"))) for question, whole in told]
    if len(told) < len(shares):
        bounds = _(
            "Among all {invited} people invited, the proportion correct could, for example, be anywhere from {ranges}."
        )
    else:
        bounds = _("Among all {invited} people invited, the proportion correct could be anywhere from {ranges}.")
    return [
        bounds.format(invited=invited, ranges=listed(extremes)),
        _("If those who gave no answer resembled those in their group who did, it would be {shares}.").format(
            shares=listed(alike)
        ),
    ]


def _on_question(question: QuestionSummary, value: str) -> str:
    return _("{value} on question {number}").format(value=value, number=question.number)


def _extremes(whole: WholeShare) -> str:
    return between(share(whole.lowest, 1), share(whole.highest, 1))


def _if_alike(whole: WholeShare, pattern: str) -> str:
    value, low, high = percents(whole.if_alike)
    return pattern.format(share=value, interval=between(low, high))


def nonresponse_section(summary: Summary) -> Section | None:
    title = _("Non-response")
    if summary.graded and not any(question.whole for question in summary.questions):
        note = _(
            "To see what the proportion correct could be in the whole department, the round needs the number invited "
            "in every group, and no group with more responses than that."
        )
        return Section("non-response", title, (Paragraph(note, note=True),))
    if not (shares := uncertain_shares(summary)):
        return None
    table = Table(
        (
            _("Question"),
            _("Right, of those who answered"),
            _("Skipped"),
            _("If the rest were all wrong"),
            _("If the rest were all right"),
            _("If the rest were alike (95% CI)"),
        ),
        tuple(
            (
                question_title(question.number),
                score(question.grades.right, question.answered),
                number(sum(question.skipped)),
                share(whole.lowest, 1),
                share(whole.highest, 1),
                _if_alike(whole, "{share} ({interval})"),
            )
            for question, whole in shares
            if question.grades
        ),
    )
    extremes, alike = nonresponse_findings(summary)
    caution = _("People who choose to answer may differ from those who do not, and no calculation can check that.")
    caption = _("The proportion correct among everyone invited. “The rest” did not respond, or skipped the question.")
    blocks = (Paragraph(extremes, finding=True), Paragraph(joined([alike, caution])), Listing(caption, table))
    return Section("non-response", title, blocks)
