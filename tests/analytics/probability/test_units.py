import pytest

from analytics.probability.units import same_unit


@pytest.mark.parametrize(
    "units",
    ["mmhg|mmHg", "mm Hg|mmHg", "mmol/l|mmol/L", "mcg|µg", "ug/kg|μg per kg", "day|Days", "patinets|patients", "m2|m²"],
)
def test_a_new_spelling_is_the_same_unit(units):
    assert same_unit(*units.split("|"))


@pytest.mark.parametrize(
    "units",
    [
        "mg|g",
        "mU|MU",
        "mm|mM",
        "ms|m",
        "mmol/L|µmol/L",
        "days|weeks",
        "%|",
        "per 100|per 1000",
        "milligrams|micrograms",
        "calories|kcalories",
        "millions|billions",
        "patients|inpatients",
        "millimolar|micromolar",
        "mg|mg/kg",
    ],
)
def test_another_unit_is_not(units):
    assert not same_unit(*units.split("|"))
