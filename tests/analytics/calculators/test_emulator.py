import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import Matern

from analytics.calculators import compute

pytestmark = pytest.mark.filterwarnings("error")


def model(x):
    return x + 3 * np.sin(x / 2)


def emulate(inputs, at, **others):
    return compute("emulator", runs=[{"input": x, "result": model(x)} for x in inputs], at=at, **others)


def test_it_passes_through_each_run_with_no_variance_there():
    inputs = [0, 2.5, 5, 7.5, 10]
    for x in inputs:
        assert emulate(inputs, x).outputs["sd"] == 0
        beside = emulate(inputs, x + 1e-7).outputs
        assert (beside["estimate"], beside["sd"]) == pytest.approx((model(x), 0), abs=1e-5)


def test_the_band_widens_between_runs_and_narrows_from_two_to_three_to_five():
    by_distance = [emulate([0, 10], at).outputs["sd"] for at in (0.5, 2, 5)]
    by_runs = [emulate(np.linspace(0, 10, runs), 3.5).outputs["sd"] for runs in (2, 3, 5)]
    assert by_distance[0] < by_distance[1] < by_distance[2]
    assert by_runs[0] > by_runs[1] > by_runs[2] > 0


def test_far_from_every_run_only_the_prior_is_left():
    outputs = emulate([0, 10], 1e6, spread=4, threshold=model(10) / 2).outputs
    assert (outputs["estimate"], outputs["sd"], outputs["above"]) == pytest.approx((model(10) / 2, 4, 0.5))


@pytest.mark.parametrize(
    ("runs", "message"),
    [([(1, 2), (1, 3)], "same input"), ([(0, 1), (0.001, 3), (9, 2)], "very close"), ([(0, 2), (1, 2)], "same result")],
)
def test_runs_that_fix_no_emulator_are_refused(runs, message):
    with pytest.raises(ValueError, match=message):
        compute("emulator", runs=[{"input": x, "result": y} for x, y in runs], at=0)


@given(st.lists(st.integers(0, 14), min_size=2, max_size=10, unique=True), st.floats(-5, 20), st.floats(0.1, 100))
def test_it_agrees_with_conditioning_a_normal_in_high_precision(inputs, at, reach):
    def correlation(a, b):
        r = mpmath.sqrt(5) * abs(mpmath.mpf(a) - b) / reach
        return (1 + r + r**2 / 3) * mpmath.exp(-r)

    with mpmath.workdps(40):
        level = np.mean([model(x) for x in inputs])
        near = [correlation(x, at) for x in inputs]
        weights = mpmath.lu_solve([[correlation(a, b) for a in inputs] for b in inputs], near)
        mean = level + mpmath.fdot(weights, [model(x) - level for x in inputs])
        variance = 4 * (1 - mpmath.fdot(weights, near))
    result = emulate(inputs, at, reach=reach, spread=2)
    assert result.outputs["estimate"] == pytest.approx(float(mean), abs=1e-3)
    assert result.outputs["sd"] ** 2 == pytest.approx(float(variance), abs=1e-8)
    assert len(result.lesson("sd").alternatives) == 2


def test_by_default_the_band_holds_a_model_that_turns_many_times():
    runs = [{"input": x, "result": np.sin(2 * x)} for x in range(16)]
    for at in np.arange(0.5, 15):
        outputs = compute("emulator", runs=runs, at=at).outputs
        assert outputs["low"] < np.sin(2 * at) < outputs["high"]


def test_it_agrees_with_scikit_learn():
    inputs = np.array([0, 1, 4.5, 7, 10])
    results = model(inputs)
    fitted = GaussianProcessRegressor(Matern(3, "fixed", nu=2.5), alpha=0).fit(
        inputs[:, None], results - results.mean()
    )
    (mean,), (sd,) = fitted.predict([[5.5]], return_std=True)

    outputs = emulate(inputs, 5.5, reach=3, spread=2).outputs
    assert (outputs["estimate"], outputs["sd"]) == pytest.approx((results.mean() + mean, 2 * sd))


CURVES = {
    "emax": lambda dose: 100 * dose / (dose + 10),
    "sigmoid": lambda dose: 100 * dose**3 / (dose**3 + 40**3),
    "straight": lambda dose: dose,
    "falling": lambda dose: 100 * np.exp(-dose / 20),
}


@pytest.mark.parametrize("curve", CURVES.values(), ids=CURVES)
@pytest.mark.parametrize("doses", [(0, 25, 50, 75, 100), (0, 5, 10, 25, 50, 100), (0, 0.1, 1, 3, 10, 30, 60, 100)])
def test_it_follows_a_dose_response_curve_without_turning_back(curve, doses):
    runs, between = [{"input": dose, "result": curve(dose)} for dose in doses], np.linspace(2, 98, 13)
    found = [compute("emulator", runs=runs, at=at).outputs for at in between]
    estimates = np.array([each["estimate"] for each in found])
    assert estimates == pytest.approx(curve(between), abs=3)
    assert (np.sign(np.diff(estimates)) == np.sign(curve(100) - curve(0))).all()
    assert all(each["low"] <= curve(at) <= each["high"] for at, each in zip(between, found, strict=True))


def test_a_straight_line_carries_on_beyond_the_runs_with_growing_doubt():
    runs = [{"input": x, "result": 2 * x} for x in (40, 10, 20, 30)]
    near, far = (compute("emulator", runs=runs, at=at).outputs for at in (45, 60))
    assert (near["estimate"], far["estimate"]) == pytest.approx((90, 120), rel=0.02)
    assert 0 < near["sd"] < far["sd"]
