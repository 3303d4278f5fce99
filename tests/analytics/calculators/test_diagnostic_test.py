from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics import parameters
from analytics.calculators import calculator, compute

pytestmark = pytest.mark.filterwarnings("error")

CA_125 = {"prevalence": 0.015, "sensitivity": 0.8, "specificity": 0.96}
chances = st.sampled_from([1e-12, 1e-6, 1 - 1e-9]) | st.floats(1e-4, 1 - 1e-4)


def test_ca_125_in_ten_thousand_women():
    result = compute("diagnostic_test", **CA_125)
    lesson = result.lesson("after_positive")
    assert lesson.charts[0].table.rows == (
        ("with the disease", "150", "120", "30"),
        ("without the disease", "9,850", "394", "9,456"),
    )
    assert "Of the 514 who test positive, 120 have the disease." in lesson.steps[3]
    assert result.outputs["after_positive"] == pytest.approx(120 / 514)
    assert result.outputs["lr_positive"] == 20


def test_mammography_is_not_the_figure_that_comes_from_rounded_odds():
    result = compute("diagnostic_test", prevalence=0.01, sensitivity=0.8, specificity=0.904)
    assert result.lesson("after_positive").steps[-1].endswith("7.76%.")


def test_the_known_wrong_routes():
    routes = compute("diagnostic_test", **CA_125).lesson("after_positive").wrong_routes
    assert {route.name: route.value for route in routes} == pytest.approx(
        {
            "Giving the sensitivity": 0.8,
            "Subtracting the false-positive rate": 0.96,
            "Ignoring the base rate": 20 / 21,
            "Not updating": 0.015,
        }
    )


def test_a_negative_result_marks_the_negative_boxes_and_line():
    tree, nomogram = compute("diagnostic_test", **CA_125).lesson("clear_after_negative").charts
    assert [leaf.count for branch in tree.root.branches for leaf in branch.branches if leaf.marked] == ["30", "9,456"]
    assert [reading.after for reading in nomogram.readings if reading.marked] == pytest.approx([30 / 9486])


def test_a_perfect_test_has_no_finite_positive_ratio():
    outputs = compute("diagnostic_test", prevalence=0.2, sensitivity=1, specificity=1).outputs
    assert outputs == {"after_positive": 1, "after_negative": 0, "clear_after_negative": 1, "lr_negative": 0}


@pytest.mark.parametrize(("prevalence", "sensitivity", "specificity"), [(0, 0.8, 1), (0.3, 0, 1), (1, 0, 0.5)])
def test_a_positive_that_cannot_occur_is_refused(prevalence, sensitivity, specificity):
    with pytest.raises(ValueError, match="positive result cannot occur"):
        compute("diagnostic_test", prevalence=prevalence, sensitivity=sensitivity, specificity=specificity)


@given(chances, chances, chances)
def test_it_agrees_with_a_table_of_exact_fractions(prevalence, sensitivity, specificity):
    ill, found, cleared = (Fraction(str(value)) for value in (prevalence, sensitivity, specificity))
    tp, fn, fp, tn = ill * found, ill * (1 - found), (1 - ill) * (1 - cleared), (1 - ill) * cleared
    expected = [tp / (tp + fp), fn / (fn + tn), tn / (fn + tn), found / (1 - cleared), (1 - found) / cleared]
    outputs = compute(
        "diagnostic_test", prevalence=prevalence, sensitivity=sensitivity, specificity=specificity
    ).outputs
    assert list(outputs.values()) == pytest.approx([float(value) for value in expected], rel=1e-6, abs=0)


@pytest.mark.parametrize(("typed", "meant"), [("0.80", "80% or 0.8%"), ("1.00", "100% or 1%")])
def test_a_sensitivity_typed_as_a_proportion_is_not_taken_for_a_percentage(typed, meant):
    model, others = calculator("diagnostic_test").parameters, {"prevalence": "0.1", "specificity": "95"}
    with pytest.raises(ValueError, match=f"could mean {meant}"):
        parameters.read(model, others | {"sensitivity": typed}, bare_percent=True)

    values = parameters.read(model, others | {"sensitivity": f"{typed}%"}, bare_percent=True)
    assert values["sensitivity"] == pytest.approx(float(typed) / 100)
    assert parameters.read(model, parameters.write(model, values, bare_percent=True), bare_percent=True) == values
