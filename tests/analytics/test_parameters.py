from typing import Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics import parameters as field
from analytics.language import speaking
from analytics.parameters import ParameterError, placeholders, read, validate, write


class Visit(field.Parameters):
    day: int = field.count("Day", le=365)


class Study(field.Parameters):
    n: int = field.count("Patients", ge=1, le=100_000)
    risk: float = field.probability("Risk", default=0.5)
    ratio: float | None = field.number("Ratio", default=None, gt=0, lt=10)
    model: Literal["exact", "rough"] = field.choice("Model", {"exact": "Exact", "rough": "Rough"}, default="exact")
    name: str = field.text("Name", max_length=5)
    visits: tuple[Visit, ...] = field.rows("Visits", Visit, max_length=2)

    def phrases(self):
        return {"both_arms": str(2 * self.n)}


TYPED = {"n": "1,200", "visits": [{"day": "7"}]}
VALUES = {"n": 1200, "risk": 0.5, "ratio": None, "model": "exact", "name": "", "visits": [{"day": 7}]}


def test_blanks_take_their_defaults():
    assert read(Study, TYPED | {"risk": " ", "ratio": None}) == VALUES


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("risk", "4%", 0.04),
        ("risk", "5,6 %", 0.056),
        ("risk", "1 in 8", 0.125),
        ("risk", "0", 0),
        ("ratio", "1,4", 1.4),
        ("model", " Rough ", "rough"),
        ("name", " MVIV ", "MVIV"),
    ],
)
def test_values_as_people_type_them(name, typed, value):
    assert read(Study, TYPED | {name: typed})[name] == value


def test_a_bare_number_is_a_percentage_only_beside_a_printed_sign():
    assert read(Study, TYPED | {"risk": "4"}, bare_percent=True)["risk"] == 0.04
    with pytest.raises(ParameterError, match="with a percent sign"):
        read(Study, TYPED | {"risk": "0.04"})


@pytest.mark.parametrize(
    ("name", "typed", "message"),
    [
        ("n", "", "“Patients” is needed."),
        ("n", "0", "“Patients” must be at least 1."),
        ("n", "2.5", "Patients: “2.5” is not a whole number."),
        ("n", ["5"], "Patients: Give a single value."),
        ("risk", "101%", "“Risk” must be at most 100%."),
        ("ratio", "0", "“Ratio” must be above 0."),
        ("ratio", "10", "“Ratio” must be below 10."),
        ("model", "other", "“Model” must be one of: exact, rough."),
        ("name", "Too long", "“Name” can hold at most 5 characters."),
        ("visits", [], "“Visits” needs 1 or more rows."),
        ("visits", [{"day": "1"}] * 3, "“Visits” can hold at most 2 rows."),
        ("visits", "7", "Visits: Give a list of rows, each with day."),
        ("visits", [{"day": "1"}, {"day": "400"}], "Visits, row 2: “Day” must be at most 365."),
        ("visits", [{"day": "x"}], "Visits: row 1, Day: “x” cannot be read as a number."),
        ("size", "5", "“size” is not known here. Use: n, risk, ratio, model, name, visits."),
    ],
)
def test_a_refusal_is_one_sentence_about_one_field(name, typed, message):
    with pytest.raises(ParameterError) as refusal:
        read(Study, TYPED | {name: typed})
    assert (refusal.value.name, str(refusal.value)) == (name, message)


@pytest.mark.parametrize("change", [{"n": 2.5}, {"n": True}, {"risk": True}, {"risk": float("inf")}, {"visits": [7]}])
def test_python_values_of_the_wrong_kind_are_refused(change):
    with pytest.raises(ParameterError):
        validate(Study, VALUES | change)


@given(st.floats(0, 1), st.floats(0, 10, exclude_min=True, exclude_max=True), st.booleans())
def test_writing_then_reading_loses_nothing(risk, ratio, bare_percent):
    values = VALUES | {"risk": risk, "ratio": ratio}
    assert read(Study, write(Study, values, bare_percent=bare_percent), bare_percent=bare_percent) == values


def test_placeholders_cover_fields_rows_and_phrases():
    assert placeholders(validate(Study, VALUES)) == {
        "n": "1,200",
        "risk": "50%",
        "model": "Exact",
        "name": "",
        "visits.1.day": "7",
        "both_arms": "2400",
    }


def test_placeholders_follow_the_language():
    with speaking("fr"):
        assert placeholders(validate(Study, VALUES | {"ratio": 1.4}))["ratio"] == "1,4"
