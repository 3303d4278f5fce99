import pytest

from analytics.formatting import number, one_rounding, percent, quantity, shortened
from analytics.language import speaking


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Exactly twenty chars", "Exactly twenty chars"),
        (" Two\n\tlines ", "Two lines"),
        ("Death, stroke, infarction or bleeding", "Death, stroke…"),
        ("Q1 electroencephalography", "Q1 electroencephalo…"),
        ("死" * 30, "死" * 19 + "…"),
    ],
)
def test_text_is_cut_between_words_unless_little_would_be_left(text, expected):
    assert shortened(text, 20) == expected


def test_a_chance_near_certainty_gets_only_the_digits_that_keep_it_from_100():
    assert [percent(p) for p in (0.99688, 0.9994, 0.99951, 0.999987)] == ["99.7%", "99.9%", "99.95%", "99.999%"]


def test_one_rounding_overrules_callers_for_its_values_only():
    with one_rounding({12.98858: 4}):
        assert [percent(0.1298858), number(-12.98858, 6), number(12.987)] == ["12.99%", "−12.99", "13"]
    assert percent(0.1298858) == "13%"


def test_money_and_units_are_written_as_people_write_them():
    amounts = [(50000, "$"), (-500, "£"), (12.5, "€"), (20000, "$ per QALY"), (120, "mmHg")]
    assert [quantity(*each) for each in amounts] == ["$50,000", "−£500", "€12.50", "$20,000 per QALY", "120 mmHg"]
    with speaking("fr"):
        assert quantity(50000, "$") == "50\u202f000\u00a0$"
