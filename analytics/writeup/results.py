"""The Results, ready to paste, and no longer than a paper's."""

from collections.abc import Sequence
from itertools import zip_longest

from analytics.cohort.claims import Kind
from analytics.cohort.summary import Summary
from analytics.writeup.arms import arm_findings, arm_turnout
from analytics.writeup.claims import ERRORS, direction, no_pattern, overall, standings, stated_kinds
from analytics.writeup.document import Paragraph, Section
from analytics.writeup.groups import group_results
from analytics.writeup.headline import opinions, range_of_questions
from analytics.writeup.pairs import pair_results
from analytics.writeup.phrases import joined, listed, quoted
from analytics.writeup.turnout import nonresponse_findings, turnout_results
from analytics.writeup.uncertainty import with_interval

# The limits leave room for the sentences that point to the supplement and that label simulated responses.
WORDS_FOR_A_SHORT_QUIZ = 278
SHORT_QUIZ = 3
WORDS_PER_FURTHER_QUESTION = 16
MOST_WORDS = 575


def results_section(summary: Summary, further: Sequence[str]) -> Section:
    errors = stated_kinds(summary, *ERRORS, Kind.ABOVE_PUBLISHED, Kind.BELOW_PUBLISHED)
    arms = arm_findings(summary)
    topics = [
        turnout_results(summary),
        [joined([arm_turnout(summary), *arms[:1]]), *arms[1:]],
        [overall(summary), joined([_each_question(summary), standings(summary)])],
        [joined([direction(summary), no_pattern(summary)]), *errors],
        opinions(summary),
        [pair_results(summary, pair) for pair in summary.pairs],
        group_results(summary) if summary.contrasts else [],
        further,
        nonresponse_findings(summary)[:1] if len(summary.graded) <= SHORT_QUIZ else [],
    ]
    topics = [[sentence for sentence in topic if sentence] for topic in topics]
    extra = WORDS_PER_FURTHER_QUESTION * max(len(summary.questions) - SHORT_QUIZ, 0)
    told = _within(topics, min(WORDS_FOR_A_SHORT_QUIZ + extra, MOST_WORDS))
    if told != topics:
        told.append(["The remaining results are in the tables and the supplement."])
    turnout, trial, scores, patterns, views, pairs, *rest = map(joined, told)
    paragraphs = [turnout, trial, scores, joined([patterns, pairs]), views, joined(rest)]
    return Section("results", "Results", tuple(Paragraph(text) for text in paragraphs if text), to_paste=True)


def _within(topics: Sequence[Sequence[str]], words: int) -> list[Sequence[str]]:
    """Take the first sentence of each topic, then the second, and so on. A topic ends at one that will not fit."""
    taken = [0] * len(topics)
    for turn, sentences in enumerate(zip_longest(*topics)):
        for topic, sentence in enumerate(sentences):
            if sentence and taken[topic] == turn and len(sentence.split()) <= words:
                taken[topic] += 1
                words -= len(sentence.split())
    return [topic[:count] for topic, count in zip(topics, taken, strict=True)]


def _each_question(summary: Summary) -> str:
    """Give each question's share right if there are few, and otherwise their range."""
    if len(summary.graded) > SHORT_QUIZ or summary.respondents < 2:
        return range_of_questions(summary)
    shares = [
        f"{with_interval(grades.right, question.answered, with_total=True)} on question {question.number} "
        f"({quoted(question.label.rstrip('.'))})"
        for question, grades in summary.graded
    ]
    return f"The number correct was {listed(shares)}." if shares else ""
