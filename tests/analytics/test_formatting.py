import pytest

from analytics.formatting import shortened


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
