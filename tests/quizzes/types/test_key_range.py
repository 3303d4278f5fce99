import pytest

from analytics.grading import Move, Verdict
from quizzes.errors import Refused
from quizzes.exports import FORMATS
from quizzes.quizfiles import formats as quiz_files
from quizzes.respond.simulation import TAUGHT, UNTAUGHT, simulate
from quizzes.rounds.actions import open_round
from quizzes.storage.pairing import Pairing
from tests.quizzes.exports.support import exported
from tests.quizzes.types.support import from_file, left_out_of_banks
from tests.quizzes.views.organiser.support import edit, text_of
from tests.support import comparison_of, make_question, make_quiz, report_of, respond


def ranged(low, high, name="q1", **settings):
    return make_question("estimate", name, settings={"key_low": low, "key_high": high, "unit": "%"} | settings)


@pytest.mark.parametrize(
    ("settings", "text"),
    [
        ("{key: 25 to 42%}", "25% to 42%"),
        ("{key: 25%–42%}", "25% to 42%"),
        ("{key: 25-42 mmHg, unit: mmHg}", "25 to 42 mmHg"),
        ("{key: -5 to -2.5}", "−5 to −2.5"),
        ("{key: 30%, key_low: 25, key_high: 42}", "30% (25% to 42% counts as right)"),
        ("{key: 1e-2, tolerance: 0}", "0.01"),
    ],
)
def test_a_range_is_read_as_people_write_it(settings, text):
    assert from_file("estimate", settings).behaviour.key_text == text


@pytest.mark.parametrize(
    ("settings", "format", "cause"),
    [
        ("{key: 25 to 42%}", 1, "belongs to format 2"),
        ("{key: 42 to 25}", 2, "lower one first"),
        ("{key_low: 3}", 2, "both ends"),
        ("{key: 25 to 142%}", 2, "beyond the answers allowed"),
        ("{key: 50, key_low: 25, key_high: 42}", 2, "outside the range"),
        ("{key: 1 to 2, key_low: 1}", 2, "given twice"),
    ],
)
def test_a_range_that_makes_no_sense_is_refused(settings, format, cause):
    with pytest.raises(Refused, match=cause):
        from_file("estimate", settings, format=format)


def test_both_ends_are_right_and_the_guessing_rate_is_the_width():
    behaviour = ranged(25, 42).behaviour

    assert [*map(behaviour.grade, (24.9, 25, 42, 42.1))] == ["under", "correct", "correct", "over"]
    assert behaviour.guessing.grades == {Verdict.UNDER: 0.25, Verdict.CORRECT: 0.17, Verdict.OVER: 0.58}


@pytest.mark.parametrize(("second", "move"), [((50, 60), Move.UP), ((30, 60), None), ((25, 42), Move.SAME)])
def test_ranges_that_only_overlap_expect_no_move(second, move):
    assert Pairing(ranged(25, 42), ranged(*second)).expected is move


@pytest.mark.parametrize("format", ["gift", "moodle"])
def test_a_bank_accepts_the_same_range(db, format):
    quiz = make_quiz(ranged(25, 42), ranged(25, 42, "q2", key=30))
    name = "quiz.gift" if format == "gift" else "quiz.xml"

    read = quiz_files.read_quiz(quiz_files.write_quiz(quiz, format).content, name).questions

    assert [(each.behaviour.key_value, each.behaviour.accepted) for each in read] == [(33.5, (25, 42)), (30, (25, 42))]
    assert all("A range as the truth" in said for said in left_out_of_banks(quiz))


def test_ranges_reach_pairs_and_a_comparison_and_no_middle_is_reported(db):
    quiz = make_quiz(ranged(25, 42), ranged(50, 60, "q2"), pairs=[("q1", "q2")])
    before = open_round(quiz=quiz, slug="before", minimum_group=1)
    after = open_round(quiz=quiz, slug="after", minimum_group=1, follows=before)
    simulate(round=before, people={None: 20}, habits=UNTAUGHT)
    simulate(round=after, people={None: 20}, habits=TAUGHT)

    document = repr(report_of(after).document)

    assert "25% to 42%" in document
    assert "Where the reference was a range" in document
    assert "Median error" not in document
    assert comparison_of(after)
    assert all(exported(after, format).read() for format in FORMATS)


def test_a_changed_range_regrades_once_confirmed(owner, owner_client):
    round = open_round(quiz=make_quiz(ranged(25, 42), owner=owner), slug="ward", minimum_group=1)
    respond(round, q1=45)

    page = edit(owner_client, round.quiz.questions.get(), {"settings-key_high": "50"})

    assert "from “25% to 42%” to “25% to 50%”. 1 of 1 grades will change." in text_of(page)
