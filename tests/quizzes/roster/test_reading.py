import io
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from quizzes.errors import Refused
from quizzes.roster.lists import file_table, pasted_table
from quizzes.roster.reading import MOST_ROWS, read_people
from quizzes.rounds.people import Person, read_address

GROUPS = ["staff", "fellow"]
A, B = "a@example.org", "b@example.org"
BOTH = [Person(A, "Person One", "staff"), Person(B, "Person Two", "fellow")]
NAMED = [person._replace(group="") for person in BOTH]


def read(text, **options):
    return read_people(pasted_table(text), GROUPS, **options)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"name,email,group\nPerson One,{A},staff\nPerson Two,{B},fellow", BOTH),
        (f"Email list\n\nRole;E-Mail;Name\nstaff;{A.upper()};Person One\n;;\nfellow; {B} ;Person Two\n", BOTH),
        (f"Nom\tPrénom\tCourriel\tStatut\nOne\tPerson\t{A}\tstaff\nTwo\tPerson\t{B}\tfellow", BOTH),
        (f"Surname,First name,Ward,Email,Grade\nOne,Person,East,{A},staff\nTwo,Person,East,{B},fellow", BOTH),
        (f"Name,Assistant's email,Email\nPerson One,c@example.org,{A}\nPerson Two,c@example.org,{B}", NAMED),
        (f"Name,Email,Personal email\nPerson One,{A},c@example.org\nPerson Two,{B},", NAMED),
        (f"Name,Email sent,Address\nPerson One,yes,{A}\nPerson Two,no,{B}", NAMED),
        (f"Name,Email\nPerson One,mailto:{A}\nName,Email\nPerson Two,\u200b{B};", NAMED),
        (f"Person One, {A}, staff\nPerson Two, {B}, fellow", BOTH),
        (f"1\tFirst\tOne\t{A}\n2\tSecond\tTwo\t{B}", [Person(A, "First One"), Person(B, "Second Two")]),
        (f"Person One, {A}\nPerson Two, {B}", NAMED),
        (f"Person One, staff., {A}\nPerson Two, fellow, {B}", [BOTH[0]._replace(group="staff."), BOTH[1]]),
        (f"One, {A}\nTwo, {B}", [Person(A, "One"), Person(B, "Two")]),
        (f"{A}, Person One\n{B}, Person Two", NAMED),
        (f"Person One <{A}>, staff\nPerson Two ({B}), fellow", BOTH),
        (f"Staff:\nPerson One <{A}>\nfellow\nPerson Two {B}", [BOTH[0]._replace(group="Staff"), BOTH[1]]),
        (f'Person One <{A}>; "Person Two" <{B}>', NAMED),
        (f'One, Person <{A}>, "Two, Person" <{B}>', [Person(A, "One, Person"), Person(B, "Two, Person")]),
        (f"'{A}' <{A}>; <{B}>", [Person(A), Person(B)]),
        (f"{A}, {B}", [Person(A), Person(B)]),
        (f"{A} {B}", [Person(A), Person(B)]),
        (f"Email\n{A}\n{B}", [Person(A), Person(B)]),
        (f"{A},staff\n{B},fellow", [Person(A, "", "staff"), Person(B, "", "fellow")]),
        ("o’neil@example.org", [Person("o'neil@example.org")]),
    ],
)
def test_a_list_is_read_however_it_is_kept(text, expected):
    reading = read(text)
    assert (reading.people, reading.skipped) == (expected, [])


def test_a_workbook_with_a_title_and_a_contact_above_its_header():
    book, file = Workbook(), io.BytesIO()
    for row in (
        ["Department list"],
        ["Kept by", "office@example.org"],
        [],
        ["Pager", "Group", "Contact"],
        [101, "staff", f"Person One <{A}>"],
        [102, "fellow", f"Person Two <{B}>"],
    ):
        book.active.append(row)
    book.save(file)
    assert read_people(file_table(file.getvalue(), "list.xlsx"), GROUPS).people == BOTH


def test_rows_that_cannot_be_read_are_named_and_none_is_guessed():
    cells = ["", "first last@example.org", "c@example", f"{B}; c@example.org", "=?utf-8?q?x?=@example.org", "n/a"]
    reading = read(f"Name\tEmail\nPerson One\t{A}\n" + "".join(f"Person\t{cell}\n" for cell in cells))

    assert reading.people == NAMED[:1]
    assert [skipped.row for skipped in reading.skipped] == [3, 4, 5, 6, 7, 8]
    assert reading.skipped[0].reason == "There is no email address."
    assert "more than one address" in reading.skipped[3].reason


def test_people_under_an_unknown_heading_do_not_join_the_group_above():
    reading = read(f"staff\n{A}\nNurses:\n{B}\nVisitors\nc@example.org")
    assert [person.group for person in reading.people] == ["staff", "Nurses", ""]
    assert [skipped.text for skipped in reading.skipped] == ["Visitors"]


def test_without_a_header_a_second_address_is_never_dropped_silently():
    reading = read(f"Person One\t{A}\t{B}")
    assert (reading.people, [skipped.row for skipped in reading.skipped]) == ([], [1])


def test_a_repeat_fills_in_blanks_but_a_contradiction_is_named():
    reading = read(f"name,email,group\n,{A},staff\nPerson One,{A.upper()},\nPerson One,{A},fellow\nOther,{A},staff")
    assert (reading.people, reading.repeats) == (BOTH[:1], 1)
    assert [(skipped.row, skipped.reason[:26]) for skipped in reading.skipped] == [
        (4, "Row 2 has the same address"),
        (5, "Row 2 has the same address"),
    ]


def test_another_column_or_none_can_give_the_groups():
    text = f"Name,Email,Ward,Role\nPerson One,{A},East,staff\nPerson Two,{B},West,fellow"
    assert read(text).columns.group_choices == {2: "C (Ward)", 3: "D (Role)"}
    assert [person.group for person in read(text, group_column=2).people] == ["East", "West"]
    assert read(text, group_column=-1).people == NAMED


@pytest.mark.parametrize(
    ("text", "reason"), [("Name\nPerson One", "no email"), (f"{A}\n" * (MOST_ROWS + 1), "most")], ids=["none", "many"]
)
def test_a_list_with_no_addresses_or_too_many_is_refused(text, reason):
    with pytest.raises(Refused, match=reason):
        read(text)


@given(st.lists(st.sampled_from([A, B, "Name", "Email", "staff", *'@<>(),;"\t\n é\0']) | st.text(max_size=3)))
def test_any_list_gives_valid_people_or_a_refusal(pieces):
    with suppress(Refused):
        assert all(read_address(person.email) == person.email for person in read("".join(pieces)).people)


def as_ods(rows, hidden=()):
    marks = dict.fromkeys(hidden, ' table:visibility="filter"')
    table = "".join(f"<table:table-row{marks.get(index, '')}>{row}</table:table-row>" for index, row in enumerate(rows))
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content {spaces}><table:table table:name="A">{table}</table:table>'
            "</office:document-content>",
        )
    return file.getvalue()


def test_old_excel_and_open_document_workbooks_are_read():
    people = read_people(file_table(Path(__file__).with_name("people.xls").read_bytes(), "list"), GROUPS).people
    assert (len(people), people[0]) == (5, Person("one@example.org", "Personne É", "Staff"))
    cell = f'<table:table-cell office:value-type="string"><text:p>{A}</text:p></table:table-cell>'
    gap = '<table:table-cell table:number-columns-repeated="16000"/>'
    assert read_people(file_table(as_ods([cell + gap]), "list"), GROUPS).people == [Person(A)]
    with pytest.raises(Refused, match="more than 2000 columns"):
        file_table(as_ods([gap + cell]), "list")


def test_the_sheet_with_the_addresses_is_found_and_a_second_is_not_passed_over():
    def workbook(**sheets):
        book, file = Workbook(), io.BytesIO()
        for name, cell in sheets.items():
            book.create_sheet(name).append([cell])
        book.save(file)
        return file.getvalue()

    assert read_people(file_table(workbook(Cover="Cardiology", Staff=A), "list"), GROUPS).people == [Person(A)]
    with pytest.raises(Refused, match="“Staff” and “Fellows” both hold addresses"):
        file_table(workbook(Staff=A, Fellows=B), "list")


@pytest.mark.parametrize("headings", ["Name,Email,Name,Email", "Name,Staff email,Name,Fellows email"])
def test_a_second_list_beside_the_first_is_not_passed_over(headings):
    with pytest.raises(Refused, match="side by side"):
        read(f"{headings}\nPerson One,{A},Person Two,{B}")
