import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from analytics.calculators import compute

pytestmark = pytest.mark.filterwarnings("error")

STATED = [
    {"chance": 0.5, "value": 0.92},
    {"chance": 0.4, "side": "above", "value": 0.95},
    {"chance": 0.2, "value": 0.85},
]


def test_the_published_judgements():
    result, curve = compute("fitted_belief", judgements=STATED, threshold=0.8), stats.beta(9.585, 1.028)
    low, median, high = curve.ppf([0.025, 0.5, 0.975])
    assert result.outputs == pytest.approx(
        {
            "alpha": 9.585,
            "beta": 1.028,
            "below": curve.cdf(0.8),
            "median": median,
            "low": low,
            "high": high,
            "misfit": 0.028,
        },
        abs=5e-4,
    )
    assert [row[:2] for row in result.lesson("below").charts[1].table.rows] == [
        ("85%", "20%"),
        ("92%", "50%"),
        ("95%", "60%"),
    ]


@pytest.mark.parametrize(
    ("extra", "message"),
    [
        ({"chance": 0.1, "value": 0.9}, "below 90% must be more than"),
        ({"chance": 0.55, "value": 0.92}, "two judgements about 92%"),
    ],
)
def test_contradictions_are_named(extra, message):
    with pytest.raises(ValueError, match=message):
        compute("fitted_belief", judgements=[*STATED, extra], threshold=0.8)


@given(
    st.lists(st.integers(1, 999_999), min_size=2, max_size=2, unique=True),
    st.lists(st.integers(1, 99), min_size=2, max_size=2, unique=True),
)
def test_the_misfit_is_that_of_the_reported_shapes(millionths, hundredths):
    pairs = [(value / 1e6, chance / 100) for value, chance in zip(sorted(millionths), sorted(hundredths), strict=True)]
    result = compute("fitted_belief", judgements=[{"value": v, "chance": c} for v, c in pairs], threshold=0.5)
    curve = stats.beta(result.outputs["alpha"], result.outputs["beta"])
    squares = [(curve.cdf(value) - chance) ** 2 for value, chance in pairs]
    assert result.outputs["misfit"] == pytest.approx((sum(squares) / 2) ** 0.5, abs=1e-9)
    assert result.lesson("median").charts


def test_a_curve_on_a_stated_range_is_recovered_from_its_quartiles():
    curve = stats.beta(3, 2, loc=0.8, scale=0.2)
    judgements = [{"chance": chance, "value": curve.ppf(chance)} for chance in (0.25, 0.5, 0.75)]
    outputs = compute("fitted_belief", judgements=judgements, threshold=0.85, minimum=0.8).outputs
    found = [outputs[name] for name in ("alpha", "beta", "below", "low")]
    assert found == pytest.approx([3, 2, curve.cdf(0.85), curve.ppf(0.025)], rel=1e-5)
    assert compute("fitted_belief", judgements=judgements, threshold=0.8, minimum=0.8).outputs["below"] == 0
    with pytest.raises(ValueError, match="inside the possible range, 80% to 90%"):
        compute("fitted_belief", judgements=judgements, threshold=0.85, minimum=0.8, maximum=0.9)
