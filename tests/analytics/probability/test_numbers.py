from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.formatting import fixed, number, percent, share
from analytics.language import speaking
from analytics.probability.numbers import read_count, read_number, write_number


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("13", "13"),
        ("13 %", "13"),
        ("13\u00a0%", "13"),
        ("12,9", "12.9"),
        ("12·9", "12.9"),
        (".5", "0.5"),
        ("0,125", "0.125"),
        ("1.250", "1.25"),
        ("1 in 8", "12.5"),
        ("1/8", "12.5"),
        ("½", "50"),
        ("1 sur 8", "12.5"),
        ("1 in 1,000", "0.1"),
        ("1.6 per 1 000", "0.16"),
        ("5 per cent", "5"),
        ("−3", "-3"),
        ("1,234.5", "1234.5"),
        ("1.234,5", "1234.5"),
        ("1,000,000", "1000000"),
        ("1e-3", "0.001"),
    ],
)
def test_percentages_are_read_as_people_type_them(typed, value):
    assert read_number(typed, percent=True) == Decimal(value)


@pytest.mark.parametrize("typed", ["", "about 5", "1 in 0", "1..2", "5-10", "nan", "inf", "1e999", "1½", "10²", "1 2"])
def test_what_is_not_one_number_is_refused(typed):
    with pytest.raises(ValueError, match=r"cannot be read|too large"):
        read_number(typed, percent=True)


def test_a_lone_comma_before_three_digits_is_asked_about_unless_a_count_is_expected():
    with pytest.raises(ValueError, match=r"could mean 1000 or 1\.000"):
        read_number("1,000")
    assert read_count("2,099") == read_count("2 099") == 2099


def test_a_plain_number_takes_a_fraction_but_no_percent_sign():
    assert read_number("1/8") == Decimal("0.125")
    with pytest.raises(ValueError, match="not a percentage"):
        read_number("13%")


@settings(max_examples=400)
@given(st.text(max_size=12) | st.lists(st.sampled_from([*"0123456789.,%/ -e'", " in ", "e999", "e-999"])).map("".join))
def test_any_text_gives_a_finite_number_or_a_sentence(typed):
    try:
        outcome = read_number(typed, percent=True)
    except ValueError as error:
        outcome = str(error)
    assert outcome.endswith(".") if isinstance(outcome, str) else abs(outcome) < 10**17


@given(st.floats(-1e12, 1e12))
def test_written_numbers_read_back_exactly(value):
    assert float(read_number(write_number(value))) == value


def test_numbers_are_shown_without_false_certainty():
    assert [percent(p) for p in (0, 1e-9, 0.0561, 0.9996, 1)] == ["0%", "<0.0001%", "5.61%", "99.96%", "100%"]
    assert [share(1, 8), share(1, 1000), share(999, 1000)] == ["13%", "0.1%", "99.9%"]
    assert [number(2500), number(-0.03846), fixed(-0.01, 1), fixed(2.675, 2)] == ["2,500", "−0.0385", "0.0", "2.68"]


def test_french_numbers():
    with speaking("fr"):
        assert number(1234.5, 5) == "1\u202f234,5"


@pytest.mark.parametrize(("typed", "value"), [("$50,000", 50_000), ("-£1.25", -1.25), ("6 000,5 €", 6000.5)])
def test_money_is_read_with_its_sign(typed, value):
    assert read_number(typed) == value


@pytest.mark.parametrize(("typed", "percent"), [("1,500 €", False), ("$5%", False), ("$5$", False), ("$5", True)])
def test_doubtful_money_is_refused(typed, percent):
    with pytest.raises(ValueError, match=r"could mean|cannot be read"):
        read_number(typed, percent=percent)


@pytest.mark.parametrize(
    ("typed", "value"), [("1.00000E+0002", "100"), ("8,50000E+0001", "85"), ("2.5e-00003", "0.0025"), ("7E+0000", "7")]
)
def test_an_exponent_may_be_padded_with_zeros(typed, value):
    assert read_number(typed) == Decimal(value)
