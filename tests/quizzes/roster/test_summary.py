"""Every row and column of a list is used, or left out with a reason and a remedy that works."""

import io
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from quizzes.errors import Refused
from quizzes.models import Round
from quizzes.roster.actions import people_of
from quizzes.roster.lists import file_table, pasted_table
from quizzes.roster.reading import read_people
from quizzes.rounds.actions import close_round
from quizzes.rounds.people import Person
from tests.quizzes.roster.test_reading import BOTH, GROUPS, NAMED, A, B, as_ods, read
from tests.quizzes.rounds.test_commands import run
from tests.support import hidden_fields

ADD = "/admin/rounds/ward/people/add/"
# The group is merged down each pair of rows, and Person 3 is hidden.
ROWS = [
    ["Grade", "Name", "Email"],
    *([group, f"Person {n}", f"p{n}@example.org"] for n, group in enumerate(["staff", "", "fellow", ""], 1)),
]


def xlsx():
    book, file = Workbook(), io.BytesIO()
    book.active.append(["Cover"])
    book.active.row_dimensions[2].hidden = True
    sheet = book.create_sheet("People")
    for row in ROWS:
        sheet.append(row)
    sheet.merge_cells("A2:A3")
    sheet.merge_cells("A4:A5")
    sheet.row_dimensions[4].hidden = True
    book.save(file)
    return file.getvalue()


def zipped_xlsx():
    with ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("list.xlsx", xlsx())
    return file.getvalue()


def ods():
    def cell(text):
        spans = ' table:number-rows-spanned="2"' if text in GROUPS else ""
        filled = f'<table:table-cell office:value-type="string"{spans}><text:p>{text}</text:p></table:table-cell>'
        return filled if text else "<table:covered-table-cell/>"

    return as_ods(["".join(map(cell, row)) for row in ROWS], hidden={3})


@pytest.mark.parametrize(
    "content", [xlsx, zipped_xlsx, ods, Path(__file__).with_name("merged-and-hidden.xls").read_bytes]
)
def test_merged_cells_fill_their_rows_and_hidden_rows_are_left_out(content):
    listing = file_table(content(), "list")
    reading = read_people(listing, GROUPS)
    assert [person[1:] for person in reading.people] == [
        ("Person 1", "staff"),
        ("Person 2", "staff"),
        ("Person 4", "fellow"),
    ]
    assert [(row.row, row.reason) for row in reading.skipped] == [(4, "It is hidden in the sheet.")]
    assert read_people(listing, GROUPS, with_hidden=True).people[2] == Person("p3@example.org", "Person 3", "fellow")


@pytest.mark.parametrize(
    "heading",
    ["Doctor", "Consultant name", "Clinician", "Trainee", "Nom du médecin", "Name of registrar", "Anaesthetist"],
)
def test_names_are_found_under_any_heading(heading):
    rows = f"East Wing,Person Three,Person One,{A}\nWest Wing,Person Four,Person Two,{B}"
    assert read(f"Ward,Supervisor name,{heading},Email\n{rows}").people == NAMED


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"Consultant,Trainee,Trainee email\nPerson Three,Person One,{A}\nPerson Four,Person Two,{B}", NAMED),
        (f"Trainee's surname,Trainee's first name,Email\nOne,Person,{A}\nTwo,Person,{B}", NAMED),
        (f"Trainee,Hospital,Email\nyes,North Site,{A}\nno,South Site,{B}", [Person(A), Person(B)]),
        (f"Name,Email,Notes\nPerson One,{A},please call\nPerson Two,{B},questions to c@example.org", NAMED),
        (f"Person One, {A}\nPerson de Two {B}", [NAMED[0], Person(B, "Person de Two")]),
    ],
)
def test_lookalikes_are_not_taken_for_names_or_notes(text, expected):
    assert read(text).people == expected


@pytest.mark.parametrize("header", ["", "Name\tEmail\tGrade\n"])
@pytest.mark.parametrize(
    "note",
    [
        "Total: 2. Queries to c@example.org",
        "Queries to:\tc@example.org",
        "\tc@example.org for corrections",
        "Rückfragen bitte an c@example.org",
        "Kept by the office (c@example.org)",
    ],
)
def test_a_note_that_holds_an_address_is_nobody(header, note):
    people = f"{header}Person One\t{A}\tstaff\nPerson Two\t{B}\tfellow"
    reading = read(f"{people}\n{note}")
    assert (reading.people, [row.faulty for row in reading.skipped]) == (BOTH, [False])
    assert read(f"{note}\n{people}").people == BOTH


def test_an_address_in_the_wrong_column_is_said_to_be_there():
    (row,) = read(f"Name,Email,Grade\nPerson One,{A},staff\nPerson Two,,{B}").skipped
    assert (row.faulty, row.reason) == (True, "The address is not in column B, where the others are. Move it there.")


CELLS = st.sampled_from([A, B, "c@example", "Name", "Email", "staff", "Person One", "Other", "Total", "7", ""])


@given(st.lists(st.lists(CELLS, min_size=3, max_size=3), min_size=1))
def test_every_row_and_every_column_of_a_person_is_accounted_for(rows):
    with suppress(Refused):
        listing = pasted_table("\n".join(map("\t".join, rows)))
        reading = read_people(listing, GROUPS)
        others = {row.row for row in (*reading.skipped, *reading.repeated, *reading.headings)}
        used = [row for row in listing.rows if row.number not in others]
        assert len(listing.rows) == sum(map(len, (reading.people, reading.skipped, reading.repeated, reading.headings)))
        assert {index for row in used for index, cell in enumerate(row.cells) if cell} <= reading.columns.filled.keys()


def test_the_preview_accounts_for_the_list_and_its_buttons_work(round, owner_client):
    page = owner_client.post(ADD, {"file": SimpleUploadedFile("list.xlsx", xlsx())})
    assert "Row 4 (fellow, Person 3, p3@example.org): It is hidden in the sheet." in page.text
    for button in ({"with_hidden": "on"}, {"name_column": -1}):
        page = owner_client.post(ADD, hidden_fields(page) | button)
    assert "Column B (Name): Left out" in page.text
    assert "4 people have no name" in page.text
    owner_client.post(ADD, hidden_fields(page) | {"confirm": ""})
    assert people_of(round)[2:] == [Person(f"p{n}@example.org", "", "fellow") for n in (3, 4)]


@pytest.mark.parametrize("button", ["change", "confirm"])
def test_a_pasted_list_comes_back_to_be_changed_or_when_it_is_refused(round, owner_client, button):
    preview = owner_client.post(ADD, {"pasted": f"Person One, {A}"})
    close_round(round=round)
    assert f"Person One, {A}</textarea>" in owner_client.post(ADD, hidden_fields(preview) | {button: ""}).text


def test_the_command_accounts_for_the_list_and_its_remedies_work(mviv, tmp_path):
    (file := tmp_path / "list.csv").write_text(f"Name,Known as,Email,Home email\nOne,Uno,{A},{B}\nTwo,Dos,c@example,\n")
    notes = run("open_round mviv ward --dry-run --roster", file)[1]
    assert "Column B (Known as): Left out" in notes
    assert "Column D (Home email): Left out: each person has one address, from column C." in notes
    assert "Left out row 3" in notes
    for options, reason in (
        ("", "--skip-faulty"),
        ("--column E=name", "from A to D"),
        ("--column A=email", "cannot give"),
    ):
        with pytest.raises(CommandError, match=reason):
            run(f"open_round mviv ward {options} --roster", file)
    assert not Round.objects.exists()
    run("open_round mviv ward --skip-faulty --column B=name --column D=email --roster", file)
    assert people_of(Round.objects.get()) == [Person(B, "Uno")]


def test_the_command_reads_hidden_rows_when_asked(mviv, tmp_path):
    (file := tmp_path / "list.xlsx").write_bytes(xlsx())
    assert "--hidden-rows" in run("open_round mviv shown --roster", file)[1]
    run("open_round mviv all --hidden-rows --roster", file)
    assert dict(Round.objects.values_list("slug", "roster_size")) == {"shown": 3, "all": 4}
