"""Which rows count: finished ones, and one for each person. Every row and column is accounted for."""

import re
import shlex

import pytest
from django.core.management import CommandError

from quizzes.rounds.actions import open_round
from tests.quizzes.imports.support import answers_to, asking, plan_for, problems, read, round_of, run

DAYS, DRUG = "How many days?", "Which drug comes first?"


@pytest.fixture
def ward(db):
    return round_of(
        asking("estimate", "days", wording=DAYS, settings={"unit": "d"}),
        asking("choice", "drug", "Aspirin", "Heparin", "Other", wording=DRUG),
    )


def days(round, file, **choices):
    return sorted(int(answer.split()[0]) for answer in answers_to("days", round, file, **choices) if answer)


@pytest.mark.parametrize(
    ("heading", "done", "undone"),
    [
        ("Finished", "Verdadero", "Falso"),
        ("FINISHED", "1.0", "0.0"),
        ("Status", "Complete", "Partial"),
        ("Response Type", "completed", "partial"),
        ("Progress", "100", "45"),
        ("Datum Abgeschickt", "01.03.2026 09:00:00", ""),
        ("Submitted at", "2026-03-01", "NA"),
        ("Complete?", "Complete", "Unverified"),
        ("Completed", "01/03/2026", ""),
        ("ward_timestamp", "2026-03-01 09:00:00", "[not completed]"),
        ("Complete?", "Yes", "No"),
        ("¿Completo?", "Completo", "Incompleto"),
        ("ward_complete", "2", "1"),
    ],
)
def test_an_unfinished_row_is_left_out(ward, heading, done, undone):
    file = f"id,days,{heading}\n1,3,{done}\n2,5,{undone}\n3,7,{done}\n"
    assert (days(ward, file), days(ward, file, unfinished=True)) == ([3, 7], [3, 5, 7])


def test_every_redcap_form_that_was_begun_must_be_complete(ward):
    file = "record_id,days,a_complete,drug,b_complete\n1,3,2,Aspirin,2\n2,5,2,Aspirin,0\n3,7,2,,0\n"
    assert days(ward, file) == [3, 7]


def test_a_redcap_record_is_one_person_whatever_its_id_is_called(db):
    round = round_of(asking("estimate", "days"), asking("estimate", "dose"), invited={"staff": 1, "fellow": 1})
    file = "mrn,redcap_event_name,role,days,dose\n1,start_arm_1,staff,,\n1,mid_arm_1,,3,\n1,end_arm_1,,,20\n"
    file += "2,start_arm_2,fellow,,\n2,mid_arm_2,,5,\n"
    assert read(round, file) == [{"group": "staff", "days": "3%", "dose": "20%"}, {"group": "fellow", "days": "5%"}]
    assert read(round, file, event="end") == [{"group": "staff", "dose": "20%"}]


def test_the_last_instance_is_that_with_the_highest_number(ward):
    file = "Record ID,Repeat Instrument,Repeat Instance,days\n1,Review,10,7\n1,Review,2,5\n"
    assert (days(ward, file, same_person="first"), days(ward, file, same_person="last")) == ([5], [7])


def test_a_question_that_moved_to_another_column_keeps_the_answers_in_both(ward):
    file = f"{DAYS},{DAYS}.1\n3,\n,5\n"
    assert "--column A=days --column B=days" in problems(ward, file)
    assert days(ward, file, columns={"A": "days", "B": "days"}) == [3, 5]


def test_an_empty_column_gives_way_to_a_reworded_one(ward):
    assert "--column B=drug" in problems(ward, f"{DRUG},First choice,days\n,Aspirin,3\n")


def test_text_typed_under_other_chooses_it(ward):
    file = f"Respondent ID,{DRUG},\n,Response,Other (please specify)\n1,Aspirin,\n2,,Rest\n"
    assert answers_to("drug", ward, file) == ["Aspirin", "Other"]


def test_a_second_set_of_ticks_is_read_if_the_first_is_empty_and_else_asked_about(db):
    round = round_of(asking("multiple", "signs", "Rash", "Fever"))
    headings = "signs [Rash],signs [Fever],signs [Rash],signs [Fever]\n"
    assert answers_to("signs", round, headings + ",,1,0\n,,0,1\n") == ["Rash", "Fever"]
    assert "--column A=ignore --column C=signs.1" in problems(round, headings + "0,1,1,0\n")


def test_two_columns_of_names_are_not_run_together(ward):
    named = open_round(quiz=ward.quiz, slug="named", named=True)
    assert "Only one column can hold name" in problems(named, "Name,Name2,days\nPerson 1,P. One,3\n")


# Each file, and the days that are stored after each of the options that its refusal suggests.
REMEDIES = {
    "unknown word for finished": ("days,Finished\n3,Kyllä\n5,Kyllä\n7,0\n", [[3, 5], None, [3, 5, 7]]),
    "mostly unfinished": ("id,days,a_complete\n1,3,2\n2,5,0\n3,7,0\n", [[3, 5, 7], [3]]),
    "unknown time of submission": ("id,Lähetetty,days\n1,2026-03-01 09:00,3\n2,,5\n", [[3], [3, 5]]),
    "an id twice": ("Participant ID,days\n1,3\n1,5\n2,7\n", [[3, 7], [5, 7], [3, 5, 7]]),
    "an address twice": ("Email,days\na@example.org,3\nA@example.org,5\n", [[3], [5], [3, 5]]),
    "visits": ("Badge,Visit,days,drug\n1,week 1,3,\n1,week 2,5,\n2,week 1,7,\n", [[3, 7], [5]]),
    "a key and a wording": (f"days,{DAYS}\n3,5\n", [[3], [5]]),
    "a second version": ("days,days_v2,B\n3,5,\n", [[3], [5]]),
    "old and new": ("days_old,days_new\n3,5\n", [[3], [5]]),
    "a dash": ("days\n3\n-x\n", [[3, 9], [3]]),
    "a long cell": ("days\n3\n" + "it's  long " * 12 + "\n", [[3, 9], [3]]),
    "thousands": ("days;drug\n1.000;Aspirin\n", [[1], [1000]]),
    "a response above the headings": ("3,Aspirin\ndays,drug\n5,Heparin\n", [[5]]),
}


@pytest.mark.parametrize(
    ("case", "number"), [(case, number) for case, (_file, ends) in REMEDIES.items() for number in range(len(ends))]
)
def test_each_suggested_option_works(ward, tmp_path, case, number):
    (path := tmp_path / "file.csv").write_text(REMEDIES[case][0])
    with pytest.raises(CommandError) as refusal:
        run(ward.slug, path)
    suggested = re.search("Settle it with (.*)", str(refusal.value))[1].replace("ANSWER", "9").split(" or ")
    assert len(suggested) == len(REMEDIES[case][1])
    options, expected = shlex.split(suggested[number]), REMEDIES[case][1][number]
    if expected is None:
        with pytest.raises(CommandError, match="3 are marked as unfinished"):
            run(ward.slug, path, *options)
    else:
        run(ward.slug, path, *options)
        name = ward.quiz.questions.get(key="days").field_name
        assert sorted(response.answers[name] for response in ward.responses.all()) == expected


def test_every_row_and_filled_column_is_accounted_for(ward):
    file = "Ward audit\nid,Finished,days,days_grade,Seed,Bed,Spare\n1,1,3,x,8,A,\n1,1,3,x,8,A,\n2,0,5,x,9,B,\n"
    file += "3,1,,,7,C,\n4,1,,,7,C,\n5,1,7,,7,C,\n"
    assert plan_for(ward, file, absent=["drug"]).notes == [
        "Rows with anything in them: 8. Title or headings: 2 (row 1–2). Read as responses: 2. Left out: 4.",
        "Left out, as unfinished: 1 (row 5).",
        "Left out, as copies of a row with the same id: 1 (row 4).",
        "Left out, as holding no answer: 2 (row 6–7).",
        "The round is anonymous, so these identifying columns are dropped: A (id).",
        "Read only to tell which rows are finished: B (Finished).",
        "Left out, as not needed beside the answer itself: D (days_grade).",
        "Left out, as the form tool's own records: E (Seed).",
        "Left out, as matching no question: F (Bed).",
        "Blank in every response, for want of a column: drug.",
    ]
