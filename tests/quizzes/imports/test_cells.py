"""What a column's cells mean. Where they could mean two things, nothing is imported until the organiser says which."""

import datetime

import pytest

from tests.quizzes.imports.support import answers_to, as_csv, as_workbook, asking, problems, read, round_of

pytestmark = pytest.mark.django_db

DRUGS = ("Aspirin", "Heparin", "Warfarin")


def column(*cells, heading="q1"):
    return as_csv([["id", heading], *enumerate(cells, 1)])


def estimating(unit="%"):
    return round_of(asking("estimate", "q1", settings={"unit": unit}))


@pytest.mark.parametrize(
    ("labels", "cells", "expected"),
    [
        (DRUGS, ["HEPARIN ", "warfarin."], ["Heparin", "Warfarin"]),
        (DRUGS, ["1", "3.0", "NA"], ["Aspirin", "Warfarin"]),
        (DRUGS, ["a", "C"], ["Aspirin", "Warfarin"]),
        (("2", "4", "6"), ["2", "6"], ["2", "6"]),
        (("0", "1", "2"), ["1", "2"], ["1", "2"]),
        (("0", "1", "2"), ["1.0", "2.0"], ["1", "2"]),
        (("0 = none", "1 = mild", "2 = severe"), ["0", "2"], ["0 = none", "2 = severe"]),
        (("0 (none)", "1", "2 (worst)"), ["1", "2"], ["1", "2 (worst)"]),
        (("1-4 years", "5-9 years"), ["1", "2"], ["1-4 years", "5-9 years"]),
        (("10", "20", "30"), ["1", "3"], ["10", "30"]),
        (("Yes", "No"), ["1", "0"], ["Yes", "No"]),
        (("No", "Yes"), ["1", "0"], ["Yes", "No"]),
        (("No", "Yes"), ["1", "2"], ["No", "Yes"]),
        (("Yes", "No"), ["TRUE", "no", "Y"], ["Yes", "No", "Yes"]),
        (("None", "Some"), ["None", "NA", "n/a", "", "none"], ["None", "None"]),
        (("N/A", "Some"), ["N/A", "-"], ["N/A"]),
        (DRUGS, ["3. Aspirin", "(b) Heparin", "1 - Warfarin", "Aspirin (1)"], [*DRUGS, "Aspirin"]),
        (("1. Low", "2. High"), ["High", "1. Low"], ["2. High", "1. Low"]),
        (("Yes", "No"), ["Ja", "Nein"], ["Yes", "No"]),
        (("Aspirin", "Other"), ["Other (please specify)", "-oth-"], ["Other", "Other"]),
    ],
)
def test_options(labels, cells, expected):
    assert answers_to("q1", round_of(asking("choice", "q1", *labels)), column(*cells)) == expected


@pytest.mark.parametrize(
    ("labels", "cells", "message"),
    [
        (("2", "4", "6"), ["1", "2", "3"], "or option numbers, counted from 1 (1 = 2, 2 = 4, 3 = 6)"),
        (("0", "1", "2"), ["1", "2", "3"], "or option numbers, counted from 1 (1 = 0, 2 = 1, 3 = 2)"),
        (("0 = none", "1 = mild", "2 = severe"), ["1", "2"], "could be the numbers that the labels start with"),
        (DRUGS, ["0", "1"], "counted from 0 (0 = Aspirin, 1 = Heparin), but the codes may mean something else"),
        (DRUGS, ["Aspirin", "2"], "Row 3, column B (q1): “2” is not one of the options"),
        (DRUGS, ["1", "2", "99"], "Row 4, column B (q1): “99”"),
        (("No", "Yes"), ["1", "1"], "could be 1 for yes"),
        (("Not applicable", "Some"), ["NA"], "could be an answer or stand for a blank"),
        (("5", "10"), ["5", "2.5", "1 - 10"], "“2.5” is not one of the options"),
        (("Yes", "No", "Unknown"), ["1", "0", "9"], "(0 = No, 1 = Yes, 9 = Unknown), but the codes may"),
        (("Na", "K"), ["NA", "K"], "could be an answer or stand for a blank"),
    ],
)
def test_options_that_need_settling(labels, cells, message):
    assert message in problems(round_of(asking("choice", "q1", *labels)), column(*cells))


def test_the_organiser_settles_codes():
    round = round_of(asking("choice", "q1", *DRUGS))
    assert answers_to("q1", round, column(0, 1), ways={"q1": "from-0"}) == ["Aspirin", "Heparin"]
    assert answers_to("q1", round, column(0, 1, 99), values={"q1": {"0": "", "99": ""}}) == ["Aspirin"]
    assert answers_to("q1", round, column(0, 1), values={"q1": {"0": "Aspirin"}}) == ["Aspirin", "Heparin"]
    assert "“1” is not one of" in problems(round, column(0, 1), values={"q1": {"0": "Warfarin"}})


def test_codes_are_not_counted_from_one_where_the_file_suggests_otherwise():
    round = round_of(asking("choice", "q1", *DRUGS), asking("choice", "q2", *DRUGS))
    assert "--read q2=" in problems(round, "q1,q2\n0,1\n1,2\n")
    assert "--read q1=" in problems(round, "record_id,q1,q2,form_complete\n1,1,3,2\n2,2,1,2\n")


@pytest.mark.parametrize(
    ("file", "values", "reason"),
    [
        ("q1,q2\n1,2\n4,1\n", {"q1": {"4": ""}}, "has the code 4 for 3 options"),
        ("q1,q2\n1,2\n99,1\n", {"q1": {"1": "Aspirin", "99": "Warfarin"}}, "has the code 99 for 3 options"),
        ("q1,q2\n1,2\n2,9\n", {}, "has a 9 but no 7 or 8"),
    ],
)
def test_option_numbers_are_confirmed_where_the_file_shows_signs_of_recoding(file, values, reason):
    round = round_of(asking("choice", "q1", *DRUGS), asking("choice", "q2", *(f"Ward {name}" for name in "ABCDEFGHIJ")))
    assert reason in problems(round, file, values=values)
    assert answers_to("q2", round, file, values=values, ways={"q1": "from-1", "q2": "from-1"})[0] == "Ward B"


def test_a_code_for_no_answer_casts_no_doubt_on_the_others():
    round = round_of(asking("choice", "q1", *DRUGS))
    assert answers_to("q1", round, column(1, 3, 9), values={"q1": {"9": ""}}) == ["Aspirin", "Warfarin"]


def test_a_redcap_1_is_not_taken_for_no():
    file = "record_id,q1,form_complete\n1,1,2\n2,2,2\n"
    assert "(1 = No, 2 = Yes), or" in problems(round_of(asking("choice", "q1", "No", "Yes")), file)


def test_numeric_labels_are_in_doubt_beside_coded_columns():
    round = round_of(asking("choice", "q1", *DRUGS), asking("rating", "q2", "0", "1", "2", "3"))
    assert "--read q2=" in problems(round, "q1,q2\n1,1\n3,2\n")
    assert answers_to("q2", round, "q1,q2\nAspirin,1\nHeparin,2\n") == ["1", "2"]


def test_a_band_that_a_spreadsheet_turned_into_a_date_is_named():
    round = round_of(asking("band", "q1", "1-4", "5-9", settings={}))
    for content in (as_workbook([["q1"], [(datetime.date(2024, 1, 4), "d-mmm")]]), column("04-Jan")):
        assert "turned the answer into a date" in problems(round, content)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1;3", "2"], ["Aspirin; Warfarin", "Heparin"]),
        (["1,2", "3"], ["Aspirin; Heparin", "Warfarin"]),
        (["13", "2"], ["Aspirin; Warfarin", "Heparin"]),
        (["ca", "A and B", "B/C"], ["Aspirin; Warfarin", "Aspirin; Heparin", "Heparin; Warfarin"]),
        (["1. Aspirin, 3. Warfarin"], ["Aspirin; Warfarin"]),
    ],
)
def test_lists_of_option_numbers(cells, expected):
    assert answers_to("q1", round_of(asking("multiple", "q1", *DRUGS)), column(*cells)) == expected


def test_a_list_does_not_mix_labels_and_numbers():
    assert "could be the options' labels" in problems(round_of(asking("multiple", "q1", "2", "4")), column("1;2", "2"))


def test_an_option_called_no_is_not_mistaken_for_an_empty_box():
    round = round_of(asking("multiple", "q1", "No", "Maybe"))
    assert answers_to("q1", round, "q1 [No],q1 [Maybe]\nNo,\n,Maybe\n") == ["No", "Maybe"]
    assert answers_to("q1", round, "q1 [No],q1 [Maybe]\nNo,Yes\nYes,No\n") == ["Maybe", "No"]


def test_ticks_with_unknown_codes_need_settling():
    round, file = round_of(asking("multiple", "q1", *DRUGS)), "q1___1,q1___2,q1___9\n1,0,1\n"
    assert "not which option" in problems(round, file)
    assert answers_to("q1", round, file, columns={"A": "q1.1", "B": "q1.2", "C": "q1.3"}) == ["Aspirin; Warfarin"]
    assert "does not say whether “Heparin” was ticked" in problems(round, "q1_1,q1_2,q1_3\n1,maybe,0\n")


@pytest.mark.parametrize(
    ("unit", "cells", "expected"),
    [
        ("%", ["13", "0.5", "12,5 %", "1 in 8", "0", "NA"], ["13%", "0.5%", "12.5%", "12.5%", "0%"]),
        ("%", ["0.13%", "0.5%"], ["0.13%", "0.5%"]),
        ("%", ["1.25E+01", "5E-01"], ["12.5%", "0.5%"]),
        ("%", ["12,988"], ["12.988%"]),
        ("mg", ["1,250", "0,5"], ["1.25 mg", "0.5 mg"]),
        ("mg", ["1,250", "0.5"], ["1,250 mg", "0.5 mg"]),
        ("mg", ["1.250 mg", "0,5"], ["1,250 mg", "0.5 mg"]),
        ("mg", ["'-5", "1 250"], ["−5 mg", "1,250 mg"]),
    ],
)
def test_numbers(unit, cells, expected):
    assert answers_to("q1", estimating(unit), column(*cells)) == expected


@pytest.mark.parametrize(
    ("unit", "cells", "message"),
    [
        ("%", ["0.13", "0.5", "1"], "could be a percentage or a fraction"),
        ("%", ["13%", "0.13"], "could be a percentage or a fraction"),
        ("%", ["13", "130"], "Row 3, column B (q1): Give a percentage between 0 and 100."),
        ("mg", ["1,250", "980"], "decimals or thousands"),
        ("mg", ["1.250", "980"], "decimals or thousands"),
        ("mg", ["5", "-99"], "could be an answer or stand for a blank"),
    ],
)
def test_numbers_that_need_settling(unit, cells, message):
    assert message in problems(estimating(unit), column(*cells))


def test_fractions_and_percentages():
    round, cells = estimating(), ("0.13", "0,07", "50%")
    assert answers_to("q1", round, column(*cells), ways={"q1": "fraction"}) == ["13%", "7%", "50%"]
    assert answers_to("q1", round, column(*cells), ways={"q1": "percent"}) == ["0.13%", "0.07%", "50%"]
    assert answers_to("q1", round, column(*cells, heading="q1 (%)")) == ["0.13%", "0.07%", "50%"]
    assert answers_to("q1", round, as_workbook([["q1"], [(0.13, "0%")], [20]])) == ["13%", "20%"]


@pytest.mark.parametrize(
    "file",
    [
        "id,q1\n1,5; 10; 20.5\n2,\n",
        "q1_high,q1_low,q1_best\n20.5,5,10\nNA,NA,NA\n",
        "Wording of q1? [Low];Wording of q1? [Best guess];Wording of q1? [High]\n5;10;20,5\n",
        "q1 5%,q1 50%,q1 95%\n5,10,20.5\n",
    ],
)
def test_intervals(file):
    assert answers_to("q1", round_of(asking("interval", "q1")), file) == ["10% (from 5% to 20.5%)"]


def test_an_interval_needs_all_its_parts():
    round = round_of(asking("interval", "q1"))
    assert "No column was found for q1.best" in problems(round, "q1_low,q1_high\n5,20\n")
    assert "Row 2" in problems(round, "q1_low,q1_best,q1_high\n5,,20\n")


def test_confidence():
    options = [{"label": "Aspirin", "correct": True}, {"label": "Heparin"}]
    round = round_of(asking("choice", "q1", options=options, ask_confidence=True), asking("text", "q2"))
    expected = [{"q1": "Aspirin", "q1.sure": 90}, {"q1": "Heparin", "q1.sure": 100}, {"q2": "x"}]
    assert read(round, "q1,q1_sure,q2\nAspirin,90,\nHeparin,100%,\n,50,x\n") == expected
    assert read(round, "q1,How sure are you?,q2\nAspirin,0.9,\nHeparin,1,\n,0.5,x\n") == expected
    assert "not one of the levels" in problems(round, "q1,q1_sure,q2\nAspirin,85,\n")


def test_free_text_keeps_na_unless_the_file_uses_it_for_blanks():
    round = round_of(asking("text", "q1"), asking("choice", "q2", *DRUGS))
    assert answers_to("q1", round, "q1,q2\nNA,Aspirin\n'=1+1,\n'tis so,\n") == ["NA", "=1+1", "'tis so"]
    assert answers_to("q1", round, "q1,q2\nNA,Aspirin\nFine,NA\n") == [None, "Fine"]
