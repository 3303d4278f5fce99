"""What respondents and authors type: numbers, keys, options, bands and parameters."""

import pytest
from django.utils.datastructures import MultiValueDict

from analytics.calculators import NAMES, calculator, compute
from analytics.probability.bands import read_band
from quizzes.authoring.option_forms import read_lines
from quizzes.authoring.parameters_form import ParametersForm
from quizzes.authoring.suggestions import presets, suggestion
from quizzes.errors import Refused
from quizzes.language import in_language
from quizzes.types import TYPES
from quizzes.types.editing import options_in_preset
from quizzes.types.numeric import read_quantity
from tests.quizzes.quizfiles.support import options, read
from tests.support import make_question


@pytest.mark.parametrize(
    ("language", "typed", "unit", "value"),
    [
        ("en", "2,500", "", 2500),
        ("en", "-2,500 ml", "mL", -2500),
        ("en", "5,605", "%", 5.605),
        ("en", "2.500", "", 2.5),
        ("en", "12,5", "", 12.5),
        ("en", "1,500 in 10,000", "%", 15),
        ("fr", "5,605", "%", 5.605),
        ("fr", "2,500 mg", "mg", 2.5),
        ("fr", "5.605", "", 5.605),
        ("fr", "environ 2 500 personnes", "", 2500),
        ("fr", "1 sur 1,000", "%", 0.1),
        ("en", "1:8", "%", 12.5),
        ("en", "3 : 1,000", "%", 0.3),
        ("en", "3:2", "", 1.5),
        ("en", "~13", "%", 13),
        ("en", "About 13% of patients", "%", 13),
        ("en", "1 patient in 8", "%", 12.5),
        ("en", "2500 people", "", 2500),
        ("en", "≈2,500 people", "patients", 2500),
        ("en", "500mcg", "µg", 500),
        ("en", "1 day", "days", 1),
        ("en", "90 mm Hg", "mmHg", 90),
        ("en", "5 ×10⁹/L", "×10⁹/L", 5),
        ("en", "4 percentage points", "points", 4),
        ("en", "1 in 8", "per 1,000 patients", 125),
        ("en", "1/2", "mg per 100 ml", 0.5),
    ],
)
def test_a_number_is_read_by_the_language_and_the_unit(language, typed, unit, value):
    with in_language(language):
        assert read_quantity(typed, unit) == value


@pytest.mark.parametrize(
    ("language", "typed", "unit"),
    [
        ("fr", "2.500", ""),
        ("en", "1,000", "%"),
        ("en", "50:50", "%"),
        ("en", "1:30", "hours"),
        ("en", "13 people", "%"),
        ("en", "3 weeks", "days"),
        ("en", "5 mg", "g"),
        ("en", "2 thousand", ""),
        ("en", "10² mmHg", "mmHg"),
        ("en", "<13", ""),
        ("en", "10~13", ""),
    ],
)
def test_a_number_in_doubt_gets_a_message(language, typed, unit):
    with in_language(language), pytest.raises(ValueError, match=r"[“«]"):
        read_quantity(typed, unit)


@pytest.mark.parametrize(("type", "answer"), [("estimate", 2500), ("interval", [1000, 2500, 3000])])
def test_a_form_follows_the_language_and_a_cell_does_not(type, answer):
    behaviour = make_question(type, settings={}).behaviour
    data = {name: [f"{float(typed):,.0f}"] for name, (typed,) in behaviour.form_data(answer).items()}
    assert behaviour.read_form(MultiValueDict(data)) == answer
    with pytest.raises(ValueError, match="could mean"):
        behaviour.read_cell("; ".join(typed for (typed,) in data.values()))


def question_with(fields):
    text = f"format: 1\ntitle: T\nquestions:\n  - {{key: q1, wording: W, {fields}}}"
    return read(text, "a.yaml").questions[0]


@pytest.mark.parametrize(
    ("fields", "key"),
    [
        ('type: estimate, settings: {key: "1 in 8", unit: "%"}', 12.5),
        ('type: interval, settings: {key: "1/8", unit: "%"}', 12.5),
        ('type: estimate, settings: {key: "1/8"}', 0.125),
        ("type: estimate, settings: {key: 90 mmHg, unit: mmHg}", 90),
        ('type: band, options: ["<10%", "≥10%"], settings: {key: "1 in 8"}', 12.5),
        ('type: band, options: ["<0.1", "≥0.1"], settings: {key: "1 in 8"}', 0.125),
        ('type: band, options: ["<10", "≥10"], settings: {key: "13%"}', 13),
    ],
)
def test_a_key_is_read_as_an_answer_would_be(fields, key):
    assert question_with(fields).behaviour.key_value == key


def test_a_tolerance_may_be_one_in_a_hundred():
    settings = '{key: 13%, tolerance_type: absolute, tolerance: "1 in 100"}'
    assert question_with(f"type: estimate, settings: {settings}").behaviour.accepted == (12, 14)


def test_a_form_asks_what_a_ratio_means_where_it_knows_no_unit():
    form = ParametersForm(TYPES["band"].Settings, {"key": "1 in 8"})
    assert "could mean 12.5% or 0.125" in form.errors["key"][0]


NONE_DIE = "calculator: event_count, parameters: {n: 50, risk: 4%}, output: exactly"


@pytest.mark.parametrize("truth", [NONE_DIE, "settings: {key: 13%}"])
def test_bands_that_are_fractions_of_one_are_not_taken_for_percentages(truth):
    with pytest.raises(Refused, match="% signs"):
        question_with(f'type: band, options: ["<0.1", "0.1-0.2", ">0.2"], {truth}')


@pytest.mark.parametrize("labels", ['["<10", "≥10"]', '["<1", "≥1"]', '["<1 in 200", "≥1 in 200"]'])
def test_other_bands_need_no_percent_sign(labels):
    assert question_with(f"type: band, options: {labels}, {NONE_DIE}").behaviour.options[1].correct


@pytest.mark.parametrize(("language", "right"), [("en", "5 to <10%"), ("fr", "5 à <10\u00a0%")])
def test_suggested_bands_hold_every_value(language, right):
    band = TYPES["band"]
    labels = suggestion(band, calculator("event_count").outputs["exactly"], language).options
    fields = {"calculator": "event_count", "parameters": {"n": 45, "risk": 0.05}, "output": "exactly", "settings": {}}
    question = make_question("band", options=options(*labels), **fields)
    assert [option.label.split() for option in question.behaviour.options if option.correct] == [right.split()]
    for preset in presets(band, language):
        bands = list(map(read_band, options_in_preset(preset)))
        assert [each.high for each in bands[:-1]] == [each.low for each in bands[1:]]


def test_the_author_is_told_of_a_placeholder_that_a_formula_shows_as_letters():
    question = question_with(f'type: interval, explanation: "$0.96^{{n}}$", {NONE_DIE}')
    assert question.behaviour.cautions() == ["In a formula, {n} is shown as letters. For its value, write {{n}}."]


@pytest.mark.parametrize(
    ("line", "label", "correct"),
    [
        ("Aspirin *", "Aspirin", True),
        ("Aspirin*", "Aspirin", True),
        ("CYP2C19*2*", "CYP2C19*2", True),
        ("*Heparin* *", "*Heparin*", True),
        *((line, line, False) for line in ("*Heparin*", "**Heparin**", "Treat *E. coli*", "*", "***")),
    ],
)
def test_a_star_that_closes_a_pair_marks_nothing(line, label, correct):
    assert read_lines(line) == [{"label": label, "correct": correct}]


def example_form(name, **typed):
    found = calculator(name)
    return ParametersForm(found.parameters, ParametersForm(found.parameters, values=found.example).as_posted() | typed)


@pytest.mark.parametrize(
    ("name", "field"),
    [
        ("two_arm", "events_a"),
        ("two_arm", "events_b"),
        ("event_count", "events"),
        ("risk_limit", "events"),
        ("uncertain_count", "events_seen"),
        ("area_under_curve", "spread"),
    ],
)
def test_a_form_asks_for_a_fact_left_blank(name, field):
    assert example_form(name, **{field: " "}).errors[field][0].endswith("is needed.")


def test_programs_and_files_keep_the_default_events():
    assert compute("two_arm", n_a=50, n_b=50).outputs["a_no_worse"] == pytest.approx(0.5)
    question = question_with("type: estimate, calculator: two_arm, parameters: {n_a: 5, n_b: 5}, output: a_no_worse")
    assert question.parameters["events_a"] == 0


@pytest.mark.parametrize("name", NAMES)
def test_a_form_is_valid_as_a_browser_sends_it(name):
    menus = {key: field.choices[0][0] for key, field in example_form(name).fields.items() if hasattr(field, "choices")}
    spare = {key: first for key, first in menus.items() if not example_form(name).data.get(key)}
    form = example_form(name, **spare)
    assert (form.errors, form.row_counts) == ({}, example_form(name).row_counts)
