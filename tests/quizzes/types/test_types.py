import pytest

from analytics import parameters
from analytics.grading import Move, Verdict
from quizzes.authoring.questions import prepare_question
from quizzes.errors import Refused
from quizzes.storage.pairing import Pairing
from quizzes.types import TYPES
from tests.support import make_question

MVIV = {"calculator": "event_count", "parameters": {"n": 50, "risk": 0.04}, "output": "exactly", "settings": {}}


def options(*labels, correct=()):
    return [{"label": label, "correct": label in correct} for label in labels]


def grades(question, *cells):
    return [question.behaviour.grade(question.behaviour.read_cell(cell)) for cell in cells]


def test_bands_are_sorted_and_graded_by_the_computed_truth():
    question = make_question("band", options=options(">15%", "<10%", "10-14.9%"), **MVIV)

    assert [option.label for option in question.behaviour.options] == ["<10%", "10-14.9%", ">15%"]
    assert grades(question, "< 10 %", "10 – 14,9%", "3") == [Verdict.UNDER, Verdict.CORRECT, Verdict.OVER]


@pytest.mark.parametrize(
    ("labels", "key", "cause"),
    [
        (("10-14.9%", ">15%"), 14.95, "none of the bands"),
        (("10 to 20", "20 to 30"), 20, "lies in both"),
        (("10-20", "15-30"), 12, "overlap"),
        (("10-20", "often"), 12, "cannot be read"),
    ],
)
def test_bands_that_cannot_grade_are_refused(labels, key, cause):
    with pytest.raises(Refused, match=cause):
        make_question("band", options=options(*labels), settings={"key": key})


def test_a_truth_near_an_edge_or_moved_by_another_model_is_pointed_out():
    question = make_question("band", options=options("<5%", "5-13%", ">13%"), **MVIV)

    near, moved = question.behaviour.cautions()

    assert "close to the edge at 13%" in near
    assert "13.5%" in moved
    assert make_question("band", options=options("<5%", "5-20%", ">20%"), **MVIV).behaviour.cautions() == []


def test_a_band_keeps_its_identity_only_with_its_bounds():
    stored = make_question("band", options=options("<5%", "5-20%", ">20%"))
    edited = make_question("band", options=options("under 5 %", "5-25%", ">25%"))

    prepare_question(question=edited, language="en", previous=stored)

    assert [new["id"] == old["id"] for new, old in zip(edited.options, stored.options, strict=True)] == [1, 0, 0]


def test_a_wrong_route_is_named_only_for_an_answer_that_is_wrong():
    narrow = make_question("band", options=options("<1%", "1-4.9%", "≥5%"), **MVIV).behaviour
    wide = make_question("band", options=options("<20%", "≥20%"), **MVIV).behaviour

    assert narrow.wrong_route(narrow.read_cell("1-4.9%")).value == 0.04
    assert wide.wrong_route(wide.read_cell("<20%")) is None


def test_estimates_and_intervals_are_graded_with_their_edges_included():
    assert grades(make_question("estimate"), "9.9", "10", "1 in 8", "16 %", "16,1") == [
        "under", "correct", "correct", "correct", "over",
    ]  # fmt: skip
    assert grades(make_question("interval"), "1;2;12", "1;2;13", "14;20;30") == ["under", "correct", "over"]


@pytest.mark.parametrize(
    ("name", "cell", "cause"),
    [
        ("estimate", "101", "between 0 and 100"),
        ("estimate", "1,000", "could mean"),
        ("interval", "5;1;9", "Low must be below"),
        ("interval", "1;2", "all three"),
        ("text", "x" * 5001, "Shorten"),
        ("choice", "9", "does not name"),
    ],
    ids=lambda value: value[:12],
)
def test_unreadable_input_is_an_error_and_not_a_wrong_answer(name, cell, cause):
    with pytest.raises(ValueError, match=cause):
        make_question(name).behaviour.read_cell(cell)


def test_labels_that_differ_only_by_a_sign_stay_distinct():
    labels = ("<5%", ">5%", "1.5%", "15%", "no", "None", "1:1000", "11000", "Да", "Нет", "+", "-", "?")
    behaviour = make_question("choice", options=options(*labels)).behaviour

    assert [behaviour.describe(behaviour.read_cell(f" {label.upper()} ")) for label in labels] == list(labels)


def test_ticks_are_right_only_together_and_may_hold_the_separator():
    question = make_question("multiple", options=options("a; b", "c, d", "e", correct=("a; b", "e")))

    assert grades(question, "a; b; e;", "e, a; b", "e", "a; b; c, d; e") == ["correct", "correct", "wrong", "wrong"]


def test_pairs_compare_values_on_one_scale_and_otherwise_grades():
    band, choice = make_question("band"), make_question("choice")
    estimate = make_question("estimate", settings={"key": 2, "unit": "%"})
    middle = band.behaviour.read_cell("5-20%")

    assert Pairing(band, estimate).expected is Move.DOWN
    assert [Pairing(band, estimate).move(middle, value) for value in (4, 12, 30)] == ["down", "same", "up"]
    assert Pairing(band, choice).move(middle, choice.behaviour.read_cell("Sensitivity")) is Move.DOWN
    assert not Pairing(band, make_question("text")).comparable


@pytest.mark.parametrize(
    ("name", "typed", "read"),
    [
        ("band", {"key": "13 %"}, {"key": 13}),
        ("interval", {"key": "13%", "unit": ""}, {"key": 13, "unit": "%"}),
        ("estimate", {"key": "120", "tolerance": "±5%"}, {"unit": "", "tolerance": 5, "tolerance_type": "relative"}),
        ("estimate", {"tolerance": "+/- 5", "tolerance_type": "absolute"}, {"tolerance": 5}),
    ],
)
def test_a_right_answer_and_a_tolerance_may_carry_their_signs(name, typed, read):
    assert read.items() <= parameters.read(TYPES[name].Settings, typed).items()


@pytest.mark.parametrize("typed", [{"key": "13%", "unit": "mmHg"}, {"tolerance": "5%", "tolerance_type": "absolute"}])
def test_a_percent_sign_that_contradicts_another_field_is_refused(typed):
    with pytest.raises(ValueError, match="not a percentage"):
        parameters.read(TYPES["estimate"].Settings, typed)


def test_an_interval_names_its_unit_once():
    behaviour = make_question("interval", settings={"key": 120, "unit": "mmHg"}).behaviour

    assert behaviour.describe([100, 120, 150]) == "120 mmHg (from 100 to 150)"
