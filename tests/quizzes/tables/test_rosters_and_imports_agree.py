"""A heading, a group's spelling, a merged cell and a hidden row mean the same in a roster and in a response file."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook

from quizzes.roster.actions import plan_addition
from quizzes.roster.lists import file_table
from quizzes.roster.reading import read_people
from quizzes.tables.groups import GroupMatcher
from tests.quizzes.imports.support import as_csv, as_filled_in, asking, plan_for, problems, read, round_of

GROUPS = ["Médecins", "GP", "Junior doctors"]
ONE, TWO = ("Person One", "a@example.org"), ("Person Two", "b@example.org")


@pytest.fixture
def ward(db):
    return round_of(asking("choice", "q1", "Aspirin", "Heparin"), named=True, invited=dict.fromkeys(GROUPS))


def read_both_ways(ward, content, **choices):
    content = content if isinstance(content, bytes) else as_csv(content).encode()
    people = plan_addition(ward, read_people(file_table(content, "file"), GROUPS).people).people
    plan = plan_for(ward, content, **choices)
    assert plan.obstacles == []
    found = [(record.person.name, record.person.email, record.group or "") for record in plan.records]
    assert found == [(person.name, person.email, person.group) for person in people]
    return found


@pytest.mark.parametrize(
    "headings",
    [
        ("What is your name?", "Adresse de messagerie", "Groupe"),
        ("Nom complet", "Adresse électronique", "Staff group"),
        ("Display name", "Work e-mail", "Grade"),
        ("Name2", "Username", "Job title"),
        ("Name / 姓名", "Contact", "Groups"),
    ],
)
def test_headings(ward, headings):
    rows = [[*headings, "q1"], [*ONE, "Nurses", "Aspirin"], [*TWO, "nurse", "Heparin"]]
    assert read_both_ways(ward, rows, add_groups=True) == [(*ONE, "Nurses"), (*TWO, "Nurses")]


@pytest.mark.parametrize(
    ("cell", "group"),
    [("medecin", "Médecins"), ("GPs", "GP"), ("JUNIOR-DOCTOR:", "Junior doctors"), ("N/A", ""), ("no group given", "")],
)
def test_spellings_of_groups(ward, cell, group):
    assert read_both_ways(ward, [["Name", "Email", "Group", "q1"], [*ONE, cell, "Aspirin"]]) == [(*ONE, group)]


def test_different_groups_stay_apart():
    labels, matcher = ["1-2 years", "12 years", "CN", "CNS", "<5", ">5", "★", "★★"], GroupMatcher()
    assert list(map(matcher.find_or_add, labels)) == labels


def test_a_loose_heading_is_only_a_guess_and_a_question_about_email_is_no_address(ward):
    file = "Doctor,Grade,Do you use email?,q1\nPerson One,Nurse,yes,Aspirin\nPerson Two,Nurse,yes,Heparin\n"
    found = problems(ward, file, add_groups=True)
    assert ("--column A=name" in found, "--column B=group" in found, "--same-person" in found) == (True, True, False)
    assert read(ward, file, group="GP", columns={"A": "name"})[0] == {"group": "GP", "q1": "Aspirin"}


def merged_and_hidden():
    book, file = Workbook(), io.BytesIO()
    for row in (
        ["Group", "Name", "Email", "q1"],
        ["GP", *ONE, "Aspirin"],
        ["", "Person Three", "c@example.org", "Aspirin"],
        ["", *TWO, "Heparin"],
    ):
        book.active.append(row)
    book.active.merge_cells("A2:A4")
    book.active.row_dimensions[3].hidden = True
    book.save(file)
    return file.getvalue()


def test_merged_cells_fill_their_rows_and_hidden_rows_are_left_out_until_asked_for(ward):
    content = merged_and_hidden()
    assert read_both_ways(ward, content) == [(*ONE, "GP"), (*TWO, "GP")]
    assert "row 3. --hidden-rows or --no-hidden-rows" in problems(ward, content)
    assert [len(read(ward, content, hidden_rows=wanted)) for wanted in (False, True)] == [2, 3]


def test_the_import_page_offers_the_hidden_rows(ward, admin_client):
    url = f"/admin/rounds/{ward.slug}/import/"
    page = admin_client.post(url, {"file": SimpleUploadedFile("file.xlsx", merged_and_hidden())})
    assert "Left out, as hidden in the sheet: 1 (row 3)." in page.text
    assert 'name="hidden_rows"' in page.text
    assert "Import 3 responses" in admin_client.post(url, as_filled_in(page) | {"hidden_rows": "True"}).text


def test_headings_merged_downwards_stay_headings_and_a_sheet_may_hide_every_response(ward):
    book, file = Workbook(), io.BytesIO()
    for row in (
        ["Respondent ID", "Name", "Group", "q1"],
        ["", "", "Response", "Response"],
        [1, ONE[0], "GP", "Aspirin"],
    ):
        book.active.append(row)
    book.active.merge_cells("A1:A2")
    book.active.row_dimensions[3].hidden = True
    book.save(file)
    assert read(ward, file.getvalue(), hidden_rows=True) == [{"group": "GP", "q1": "Aspirin"}]
    assert "no response to import. Left out, as hidden" in problems(ward, file.getvalue())
