"""Finding the headings, the rows that are responses, and what each column holds."""

import io
from contextlib import suppress

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from quizzes.errors import Refused
from quizzes.imports.choices import Choices
from quizzes.imports.preview import preview
from quizzes.rounds.actions import open_round
from tests.quizzes.imports.support import WARD, WARD_READ, as_csv, asking, plan_for, problems, read, round_of
from tests.support import quiz_of_every_type

HEADER, *ROWS = WARD.splitlines(keepends=True)
BODY = "".join(ROWS)
SAVED = {
    "upper case": WARD.upper(),
    "semicolons and decimal commas": WARD.replace(",", ";").replace(".", ",").replace("-", " – "),
    "title": "Ward quiz\nExported,2024-03-01\n\n" + WARD,
    "padded title": "Ward quiz,,,,\n,,,,\n" + WARD,
    "empty rows": WARD.replace("\n", "\n,,,,\n\n"),
    "empty first column": "".join(f",{line}" for line in (HEADER, *ROWS)),
    "trailing separators": HEADER + BODY.replace("\n", ",\n"),
    "spaces": WARD.replace(",", " , "),
    "two files joined": HEADER + ROWS[0] + HEADER + BODY,
    "footer": WARD + "Total,3,3,3,\nEnd of report\n",
    "numbered headings": WARD.replace("q1,", "Q1. Same risk,").replace("q2,", "Q2: Higher risk,"),
    "known by values": WARD.replace("q3", "safe"),
}


@pytest.mark.parametrize("way", SAVED)
def test_ways_of_saving_give_the_same_responses(round, way):
    assert read(round, SAVED[way]) == WARD_READ


def test_a_file_without_headings_does_not_lose_its_first_row(round):
    assert "Row 1 looks like a response" in problems(round, BODY)
    assert "Row 1 looks like a response" in problems(round, ROWS[0] + HEADER + ROWS[1])


def test_a_first_answer_that_sounds_like_a_heading_is_kept(db):
    assert read(round_of(asking("text", "q1")), "q1\nTime\nMoney\n") == [{"q1": "Time"}, {"q1": "Money"}]


def test_the_sheet_with_the_responses_is_found_or_given(round):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        for name, text in {"Cover": "Ward quiz", "Spring": WARD, "Autumn": HEADER + ROWS[0]}.items():
            sheet = book.add_worksheet(name)
            for number, line in enumerate(text.splitlines()):
                sheet.write_row(number, 0, line.split(","))
    assert "--sheet Spring or --sheet Autumn" in problems(round, content.getvalue())
    assert read(round, content.getvalue(), sheet="Spring") == WARD_READ
    assert "Only the sheet “Spring” is read" in plan_for(round, content.getvalue()).notes[1]
    assert read(round, content.getvalue(), sheet="autumn") == WARD_READ[:1]
    with pytest.raises(Refused, match="no sheet “Winter”"):
        plan_for(round, content.getvalue(), sheet="Winter")


def test_the_row_of_headings_can_be_given(round):
    assert read(round, ROWS[0] + WARD, header_row=2) == WARD_READ


def test_an_unquoted_decimal_comma_is_not_read_as_two_cells(db):
    round = round_of(asking("estimate", "q1"), asking("estimate", "q2"))
    assert "Row 3 has 3 cells, but there are 2 headings" in problems(round, "q1,q2\n10,20\n12,5,\n30,40\n")
    assert "Row 2 has 3 cells" in problems(round, "q1,q2\n12,5,20\n")


def test_a_short_row_is_never_passed_over_in_silence(db):
    round = round_of(asking("estimate", "q1"), asking("estimate", "q2"), asking("estimate", "q3"))
    assert "Row 3 has only 2 cells" in problems(round, "q1,q2,q3\n10,20,\n10,30\n10,20,30\n")
    assert "These rows end early, and are blank from there on: 3." in plan_for(round, "q1,q2,q3\n5,6,7\n5,6\n").notes


def test_numbering_is_doubted_when_a_numbered_column_is_left_over(round):
    rows = [
        ["Q1", "Q2", "Q3", "Q4"],
        ["Your role", "Same risk", "Higher risk", "As safe"],
        ['{"ImportId":1}'],
        [1, 2, 3, 4],
    ]
    assert "may hold q1, but that is a guess" in problems(round, as_csv(rows))


def test_a_status_that_is_never_complete_is_asked_about(round):
    file = "record_id,q1,q2,q3,quiz_complete\n1,5,5,5,0\n2,1,1,1,1\n"
    assert problems(round, file).endswith("2 are marked as unfinished in column E (quiz_complete). --unfinished")
    assert len(read(round, file, unfinished=True)) == 2


def test_columns_that_could_be_swapped_are_only_guessed(round):
    file = WARD.replace("q1,q2", "before,after")
    assert "--column B=q1" in problems(round, file)
    assert read(round, file, columns={"before": "q1", "C": "q2"}) == WARD_READ


def test_a_similar_wording_is_only_a_guess(db):
    round = round_of(asking("estimate", "q1", wording="How likely is it that the patient has the disease?"))
    assert "a guess" in problems(round, "How likely is it that the patient has no disease?\n10\n")


def test_yes_and_no_are_not_enough_to_know_a_column_by(db):
    round = round_of(asking("choice", "q1", "Yes", "No"), asking("text", "q2"))
    assert "a guess" in problems(round, "Do you consent?,q2\nYes,Fine\n")


def test_two_columns_cannot_answer_one_question(round):
    assert "Only one column can hold q1" in problems(round, WARD.replace("q2", "q1"))


def test_a_question_without_a_column_is_blank_only_if_no_column_could_be_it(round):
    plan = plan_for(round, "id,q1,q2,group\n1,<1%,<1%,staff\n")
    assert (plan.problems, plan.notes[-1]) == ([], "Blank in every response, for want of a column: q3.")
    file = "q1,q2,group,third\n<1%,<1%,staff,4\n"
    assert "--column COLUMN=q3 or --absent q3" in problems(round, file)
    assert read(round, file, absent=["q3"]) == [{"group": "staff", "q1": "<1%", "q2": "<1%"}]
    assert read(round, file, columns={"third": "q3"})[0]["q3"] == "76-95%"


def test_a_group_that_the_round_lacks(round):
    file = WARD.replace("fellow", "Nurse")
    assert "Row 3, column E (role): The round has no group “Nurse”. It has: staff, fellow." in problems(round, file)
    assert read(round, file, values={"group": {"Nurse": "fellow"}}) == WARD_READ
    assert plan_for(round, file, add_groups=True).new_groups == ["Nurse"]


def test_one_group_for_the_whole_file(round):
    assert read(round, "q1,q2,q3\n1,2,3\n", group="Fellow")[0]["group"] == "fellow"
    with pytest.raises(Refused, match="no group “nurse”"):
        plan_for(round, "q1,q2,q3\n1,2,3\n", group="nurse")


@pytest.mark.parametrize(
    ("file", "choices", "message"),
    [
        ("respondent,group,question,answer\n1,staff,q1,<1%\n1,staff,q2,<1%\n", {}, "This is a long table"),
        (HEADER, {}, "no responses below its headings"),
        (WARD, {"columns": {"nothing": "q1"}}, "no column “nothing”"),
        (WARD, {"columns": {"B": "q9"}}, "cannot hold “q9”"),
        (WARD.replace("role", "B"), {"columns": {"B": "group"}}, "could mean several columns"),
        (WARD, {"ways": {"q9": "from-0"}}, "no “q9”"),
        (WARD, {"ways": {"q1": "fraction"}}, "cannot be read as “fraction”"),
        (WARD, {"header_row": 9}, "Row 9 is empty"),
    ],
)
def test_refusals(round, file, choices, message):
    with pytest.raises(Refused, match=message):
        plan_for(round, file, **choices)


def test_a_file_about_something_else(round):
    assert "No column matches a question" in problems(round, "ward,beds\nNorth,12\n")


HEADINGS = ["band", "estimate", "interval", "interval_low", "interval_best", "interval_high", "choice", "multiple"]
HEADINGS += ["multiple_1", "multiple___2", "rating", "text", "group", "id", "name", "Status", "f_complete", "", "?"]
CELLS = [
    "",
    "0",
    "1",
    "2",
    "0.5",
    "1,250",
    "-99",
    "NA",
    "<5%",
    "Agree",
    "Prevalence;",
    "1;2;3",
    "staff",
    "a + b",
    "Response",
]
ROW = st.lists(st.sampled_from(CELLS) | st.text(max_size=5), min_size=4, max_size=4)


def test_any_table_gives_a_plan_that_can_be_shown_or_a_refusal(db):
    round = open_round(quiz=quiz_of_every_type(), slug="any", named=True, invited={"staff": 1, "fellow": 1})

    @given(st.lists(st.sampled_from(HEADINGS), min_size=4, max_size=4), st.lists(ROW, max_size=4))
    def check(headings, rows):
        with suppress(Refused):
            plan = plan_for(round, as_csv([headings, *rows]))
            assert plan.records or plan.obstacles
            assert preview(plan, Choices())["plan"] is plan

    check()
