"""What a comparison says in words, for any counts."""

from analytics.cohort.before_after import BeforeAndAfter, QuestionChange
from analytics.cohort.change import Everyone
from analytics.cohort.frame import AskedQuestion
from analytics.formatting import number
from analytics.grading import Move
from analytics.writeup.phrases import joined, numbered_questions, out_of, people, score
from analytics.writeup.uncertainty import in_points, p_value

# With more changes than this, the Results leave their numbers to the table.
MOST_TOLD = 3


def matching(summary: BeforeAndAfter) -> str:
    """Say how many responded, and how many were matched."""
    before, after = summary.responded
    matched = f"{number(summary.matched) if summary.matched else 'none'} could be matched"
    return f"In all, {people(before)} responded before and {number(after)} after; {matched}."


def set_aside(summary: BeforeAndAfter) -> str:
    """Say for how many matched people the match was ignored, if any."""
    counts = {change.set_aside for change in summary.questions}
    if not any(counts):
        return ""
    whom = people(max(counts)) if len(counts) == 1 else f"up to {people(max(counts))} on each question"
    return (
        f"So that no set of fewer than {summary.minimum} people can be singled out, the pairing was ignored for {whom}."
    )


def conclusion(summary: BeforeAndAfter, most_told: int = 1) -> str:
    """State each rise and fall that may be claimed, with its numbers if there are at most `most_told`."""
    if not summary.adjusted:
        return ""
    rose, fell = summary.claimed(Move.UP), summary.claimed(Move.DOWN)
    if not rose and not fell:
        return "The data do not show whether the share right changed: no difference was beyond what chance gives."
    unclear = len(rose) + len(fell) < len(summary.adjusted)
    rest = "No other difference was beyond what chance gives." if unclear else ""
    claims = [("rose", rose), ("fell", fell)]
    if len(rose) + len(fell) > most_told:
        return joined(
            [*(f"The share right {moved} on {_named(changes)}." for moved, changes in claims if changes), rest]
        )
    told = (
        f"The share right {moved} on question {question.number}, {_from_to(summary, question, everyone)}."
        for moved, changes in claims
        for question, everyone in changes
    )
    return joined([*told, rest])


def _named(changes: list[tuple[AskedQuestion, Everyone]]) -> str:
    return numbered_questions(question.number for question, _everyone in changes)


def _from_to(summary: BeforeAndAfter, question: AskedQuestion, everyone: Everyone) -> str:
    test = ("adjusted " if len(summary.adjusted) > 1 else "") + p_value(summary.adjusted[question])
    return (
        f"from {score(*everyone.before)} to {score(*everyone.after)}, a change of {in_points(everyone.change)}; {test}"
    )


def finding(summary: BeforeAndAfter, change: QuestionChange) -> str:
    """Give the counts for one question, or nothing if there are too few answers."""
    opening = f"On question {change.question.number},"
    if change.everyone:
        return f"{opening} the number right went {_from_to(summary, change.question, change.everyone)}."
    if not change.moves:
        return ""
    up, down, total = change.moves.count(Move.UP), change.moves.count(Move.DOWN), change.moves.total
    opening += " among matched people, the answer"
    if change.sign_p is None:
        return f"{opening} changed for {out_of(up + down, total)}."
    test = f"unadjusted {p_value(change.sign_p)}"
    return f"{opening} went up for {out_of(up, total)} and down for {out_of(down, total)} ({test})."


def switches(change: QuestionChange) -> str:
    """Say how the marks of the matched people changed, if there are any."""
    if not (paired := change.paired):
        return ""
    return (
        f"Of {number(paired.people)} matched, {number(paired.gained)} went from wrong to right and "
        f"{number(paired.lost)} from right to wrong."
    )


def methods(summary: BeforeAndAfter) -> str:
    if summary.named:
        sentences = ["People were matched across the two rounds by their roster address or, without one, by name."]
    else:
        sentences = ["People were matched across the two anonymous rounds by a private code that each could quote."]
    sentences.append(set_aside(summary))
    if any(change.paired for change in summary.questions):
        sentences.append(
            "The change in the share right among all respondents had a two-sided exact permutation test, which swaps "
            "each matched person's answers and reallocates the others between the rounds, and Newcombe's 95% interval, "
            "allowing for the matched people."
        )
    elif summary.adjusted:
        sentences.append("The change in the share right had Fisher's two-sided exact test and Newcombe's 95% interval.")
    if any(change.rest for change in summary.questions):
        sentences.append(
            "Unmatched answers may come from the same people, which makes the test conservative if those who were "
            "right before tend to be right again."
        )
    if len(summary.adjusted) > 1:
        sentences.append("P values were adjusted for the number of questions by Holm's method; intervals were not.")
    if any(change.sign_p is not None for change in summary.questions):
        sentences.append("Ordered answers with no right one were compared by a two-sided exact sign test.")
    return joined(sentences)


def results(summary: BeforeAndAfter) -> str:
    """Lead with the conclusion. With few questions, give the counts of each that it leaves out."""
    told = {question for way in (Move.UP, Move.DOWN) for question, _everyone in summary.claimed(way)}
    others = [change for change in summary.questions if change.question not in told]
    findings = [finding(summary, change) for change in others if len(others) <= MOST_TOLD or not summary.adjusted]
    return joined([conclusion(summary, MOST_TOLD), *findings, matching(summary)])
