"""The Results keep to a paper's length, however much there is to tell, and lose nothing to it."""

import pytest

from quizzes.respond.simulation import simulate
from quizzes.rounds.actions import open_round
from tests.analytics.figures.support import faults_of_layout
from tests.quizzes.reports.support import answer_with_many_effects, long_quiz, prose, section, words
from tests.support import make_question, make_quiz, report_of

INVITED = {"staff": 60, "fellow": 50}


def test_mviv_with_many_effects_takes_300_words(mviv):
    round = open_round(quiz=mviv, slug="round", invited=INVITED)
    answer_with_many_effects(round)

    report = report_of(round)

    assert len(report.summary.claims) > 5
    assert words(report, "results") <= 300


def test_22_questions_with_many_effects_take_600_words_and_list_every_claim(db):
    round = open_round(quiz=long_quiz(), slug="round", invited=INVITED)
    answer_with_many_effects(round)

    report = report_of(round)

    results, (listing,) = prose(report, "results"), section(report, "claims").blocks
    assert 400 < words(report, "results") <= 600
    assert all(topic in results for topic in ("better than guessing on", "too high", "differed between groups"))
    assert len(listing.table.rows) == len(report.summary.claims) > 40
    assert len(section(report, "questions").blocks[0].table.rows) == 22
    assert [faults_of_layout(report.document.charts["overview"], narrow) for narrow in (False, True)] == [[], []]


@pytest.mark.parametrize(("questions", "most"), [(3, 300), (22, 600), (60, 600)])
def test_a_survey_keeps_to_the_same_length(db, questions, most):
    wording = "How far do you agree that this long statement about the reading of trials applies to you?"
    quiz = make_quiz(*(make_question("rating", f"q{number}", wording=wording) for number in range(questions)))
    round = open_round(quiz=quiz, slug="round", invited=INVITED)
    simulate(round=round, people={"staff": 9, "fellow": 6})

    report = report_of(round)

    assert words(report, "results") <= most
    assert "the median rating" in prose(report, "results")
    assert "guess" not in prose(report, "methods")
    assert len(report.document.charts["overview"].rows) == questions
