"""What a comparison says in words, for any counts."""

from analytics.cohort.before_after import BeforeAndAfter, QuestionChange
from analytics.cohort.change import Paired, Unpaired
from analytics.grading import Move
from analytics.writeup.phrases import counted, joined, listed, out_of, people, score
from analytics.writeup.uncertainty import SIGNIFICANT, in_points, p_value


def matching(summary: BeforeAndAfter) -> str:
    """Say how many responded, how many were matched, and for how many of those the match was ignored."""
    before, after = (counted(count, "respondent") for count in summary.responded)
    if not summary.matched:
        matched = "Nobody could be matched across the two, so they are compared unpaired."
    elif summary.matched == 1:
        matched = "Just 1 person was matched across the two."
    else:
        matched = f"In all, {people(summary.matched)} were matched across the two."
    return joined([f"The earlier round had {before} and the later round had {after}.", matched, _set_aside(summary)])


def _set_aside(summary: BeforeAndAfter) -> str:
    counts = {change.set_aside for change in summary.questions}
    if not any(counts):
        return ""
    whom = people(max(counts)) if len(counts) == 1 else f"up to {people(max(counts))} on each question"
    return (
        f"So that no set of fewer than {summary.minimum} people can be singled out, the pairing was ignored for {whom}."
    )


def conclusion(summary: BeforeAndAfter) -> str:
    """Claim a rise or a fall only where an exact test survives the adjustment for several questions."""
    if not summary.adjusted:
        return ""
    clear: dict[str, list[str]] = {"rose": [], "fell": []}
    for change in summary.questions:
        if change.main and summary.adjusted[change.question] < SIGNIFICANT:
            clear["rose" if change.main.change.value > 0 else "fell"].append(f"question {change.question.number}")
    sentences = [f"The share right {moved} on {listed(names)}." for moved, names in clear.items() if names]
    if not sentences:
        return "No change in the share right was larger than chance could explain, which does not rule one out."
    unclear = sum(map(len, clear.values())) < len(summary.adjusted)
    return joined([*sentences, "No other change was larger than chance could explain." if unclear else ""])


def finding(change: QuestionChange) -> str:
    """Give the counts for one question, or nothing if there are too few answers."""
    opening = f"On question {change.question.number},"
    if change.paired:
        before, after = score(*change.paired.before), score(*change.paired.after)
        return f"{opening} the number right among matched people went from {before} to {after}."
    if change.rest:
        return f"{opening} compared unpaired, {_number_right(change.rest)}."
    if not change.moves:
        return ""
    up, down, total = change.moves.count(Move.UP), change.moves.count(Move.DOWN), change.moves.total
    opening += " among matched people, the answer"
    if change.sign_p is None:
        return f"{opening} changed for {out_of(up + down, total)}."
    return f"{opening} went up for {out_of(up, total)} and down for {out_of(down, total)}."


def evidence(change: QuestionChange) -> str:
    """Give the intervals and tests that follow the `finding`."""
    paired, rest, sentences = change.paired, change.rest, []
    if paired:
        sentences.append(f"That is a change of {in_points(paired.change)}; exact McNemar test, {p_value(paired.p)}.")
    if paired and rest:
        sentences.append(f"Among the rest, {_number_right(rest)}.")
    if rest:
        sentences.append(f"That is a difference of {in_points(rest.change)}; Fisher's exact test, {p_value(rest.p)}.")
    if change.sign_p is not None:
        sentences.append(f"An exact sign test gave {p_value(change.sign_p)}.")
    return joined(sentences)


def _number_right(rest: Unpaired) -> str:
    return f"the number right was {score(*rest.before)} before and {score(*rest.after)} after"


def switches(paired: Paired) -> str:
    return f"From wrong to right: {people(paired.gained)}. From right to wrong: {people(paired.lost)}."


def methods(summary: BeforeAndAfter) -> str:
    if summary.named:
        sentences = ["People were matched across the two rounds by their roster address or, without one, by name."]
    else:
        sentences = ["People were matched across the two anonymous rounds by a private code that each could quote."]
    if any(change.paired for change in summary.questions):
        sentences.append(
            "Among matched people who answered a question both times, the change in the share right has Newcombe's "
            "95% interval for paired data and a two-sided exact McNemar test."
        )
    if any(change.rest for change in summary.questions):
        sentences.append(
            "Unmatched answers were compared as independent samples, with Newcombe's hybrid score interval and "
            "Fisher's exact test."
        )
    if any(change.sign_p is not None for change in summary.questions):
        sentences.append("Ordered answers with no right one were compared by a two-sided exact sign test.")
    if len(summary.adjusted) > 1:
        sentences.append(
            "P values are given unadjusted; a change in the share right was concluded only where P stayed below "
            "0.05 after Holm's adjustment for the number of questions."
        )
    return joined(sentences)


def results(summary: BeforeAndAfter) -> str:
    each = (text for change in summary.questions for text in (finding(change), evidence(change)))
    return joined([matching(summary), *each, conclusion(summary)])
