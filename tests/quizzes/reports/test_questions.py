"""Each type's numbers and sentences, against cohorts small enough to count by eye."""

import pytest

from analytics.writeup.document import Bullets
from quizzes.errors import Refused
from quizzes.rounds.actions import open_round
from tests.quizzes.reports.support import prose, section
from tests.support import make_question, make_quiz, report_of

NO_DEATHS = {"calculator": "event_count", "parameters": {"n": 50, "risk": 0.04}, "output": "exactly"}


@pytest.fixture
def answered(db, store):
    """The report, and its JSON for the question, when each cell is one person's answer and None is a skip."""

    def report_on(question, *cells):
        round = open_round(quiz=make_quiz(question), slug="round")
        store(round, *({} if cell is None else {"q1": cell} for cell in cells))
        report = report_of(round)
        return report, report.as_json()["questions"]["q1"]

    return report_on


def test_bands_count_direction_distance_and_skips_apart(answered):
    report, data = answered(make_question("band", settings={"key": 30}), "<5%", "<5%", "5-20%", ">20%", None, None)

    assert [data[key] for key in ("under", "correct", "over", "answered", "skipped", "truth")] == [3, 1, 0, 4, 2, 0.3]
    assert (data["bands_from_truth"], data["median_options"]) == ({"-2": 2, "-1": 1, "0": 1}, [1, 2])
    assert "The median answer lay between the bands <5% and 5-20%." in prose(report, "question-q1")
    assert "Of 4 respondents, 1 (25%;" in prose(report, "question-q1")
    assert "Another 2 respondents skipped the question." in prose(report, "question-q1")


def test_estimates_give_quartiles_errors_wrong_routes_and_the_published_result(answered):
    published = {"finding": "Most were right", "source": "A journal", "right": 0.9}
    question = make_question("estimate", **NO_DEATHS, settings={}, published=published)

    report, data = answered(question, 4, 4, 4.2, 13, 96)

    assert data["estimate"] == {"lower": 4, "median": 4.2, "upper": 13}
    assert data["median_error"] == pytest.approx(4.2 - 100 * 0.96**50)
    assert data["median_absolute_error"] == pytest.approx(100 * 0.96**50 - 4)
    assert [route["count"] for route in data["wrong_routes"]] == [3, 1]
    text = prose(report, "question-q1")
    assert "The median estimate was 4.2% (interquartile range 4% to 13%), 8.79 percentage points below" in text
    assert "On question 1, 3 of 4 wrong answers matched a known mistake, giving the risk itself, more than" in text
    assert "(A journal): Most were right. The reference value" in text


@pytest.mark.parametrize(
    ("counts", "message"), [("1, 2", "it has 2 for 3"), ("1, 2, many", "whole numbers"), ("0, 0, 0", "not all 0")]
)
def test_published_counts_must_fit_the_options(counts, message):
    with pytest.raises(Refused, match=message):
        make_question("band", published={"finding": "Few were right", "source": "A journal", "counts": counts})


def test_close_estimates_keep_the_digits_that_tell_them_apart(answered):
    report, _data = answered(make_question("estimate", settings={"unit": "g"}), 7.351, 7.352, 7.354)

    assert "The median estimate was 7.352 g" in prose(report, "question-q1")


def test_intervals_are_right_when_they_hold_the_truth(answered):
    report, data = answered(make_question("interval"), "1;2;3", "5;10;13", "10;20;40", "14;30;50")

    assert [data[key] for key in ("under", "correct", "over")] == [1, 2, 1]
    assert (data["interval"]["best"]["median"], data["interval"]["width"]["median"]) == (15, 19)
    assert "Of 4 intervals, 2 (50%; 95% CI 15% to 85%) held the reference value, 1 (25%) lay below it" in prose(
        report, "question-q1"
    )


def test_a_choice_is_right_or_not(answered):
    report, data = answered(make_question("choice"), 1, 2, 2)

    assert (data["counts"], data["correct"], data["wrong"], data["correct_option"]) == ({"everyone": [1, 2]}, 2, 1, 2)
    assert "The commonest wrong choice was “Sensitivity” (1 of 3; 33%)." in prose(report, "question-q1")


def test_several_ticks_count_for_each_option_but_are_graded_as_a_set(answered):
    report, data = answered(make_question("multiple"), "1;2", "1", "1;2;3", "1;3", "1;2")

    assert (data["counts"], data["correct"], data["correct_options"]) == ({"everyone": [5, 3, 2]}, 2, [1, 2])
    assert "The right option most often missed was “Specificity” (2 of 5; 40%)." in prose(report, "question-q1")


def test_ratings_diverge_from_the_middle(answered):
    report, data = answered(make_question("rating"), 1, 3, 4, 5)

    assert "correct" not in data
    assert "1 (25%) leaned towards “Strongly disagree” and 2 (50%) towards" in prose(report, "question-q1")
    chart = report.document.charts["question-q1"]
    (row,), (middle,) = chart.rows, chart.guides
    assert row.start + row.segments[0].length + row.segments[1].length / 2 == pytest.approx(middle.place)


def test_texts_are_capped_and_in_an_order_that_owes_nothing_to_arrival(db, store):
    quiz, texts, lists = make_quiz(make_question("text")), [f"Comment {number}" for number in range(130)], []
    for slug, arrivals in (("forwards", texts), ("backwards", texts[::-1])):
        round = open_round(quiz=quiz, slug=slug)
        store(round, *({"q1": text} for text in arrivals))
        report = report_of(round)
        lists += [block.items for block in section(report, "question-q1").blocks if isinstance(block, Bullets)]

    assert lists[0] == lists[1] != tuple(sorted(lists[0]))
    assert len(lists[0]) == 100
    assert "Another 30 are not shown: export the responses" in prose(report, "question-q1")


def test_a_pair_notes_those_with_nowhere_to_go_and_leaves_out_skips(round, store):
    store(round, *({"q1": first, "q2": second} for first, second in [(1, 1), (1, 2), (3, 3), (4, 3)]), {"q1": 1})

    (pair,) = report_of(round).as_json()["pairs"]

    assert [pair[key] for key in ("expected", "down", "same", "up", "at_end_of_scale")] == ["down", 1, 2, 1, 1]


def test_a_pair_on_different_scales_compares_grades(db, store):
    quiz = make_quiz(make_question("band"), make_question("choice", "q2"), pairs=[("q1", "q2")])
    round = open_round(quiz=quiz, slug="round")
    store(round, {"q1": 1, "q2": 2}, {"q1": 3, "q2": 2}, {"q1": 2, "q2": 2})

    assert "2 (67%) got only the second right, none only the first, and 1 (33%) both" in prose(
        report_of(round), "results"
    )
