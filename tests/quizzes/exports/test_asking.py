"""Asking for an export from the menu and from the command line."""

import io
import json
import zipfile

import pytest
from bs4 import BeautifulSoup
from django.core.management import CommandError, call_command
from django.urls import reverse
from openpyxl import load_workbook

from quizzes.exports import FORMATS
from quizzes.respond.simulation import simulate
from quizzes.rounds.actions import open_round
from tests.quizzes.exports.support import exported
from tests.support import comparison_of, report_of


def run(*arguments):
    output = io.StringIO(newline="")
    call_command(*arguments, stdout=output)
    return output.getvalue()


def as_sent(report):
    return json.loads(json.dumps(report.as_json()))


def menu(client, address):
    page = BeautifulSoup(client.get(address).text, "html.parser")
    return {link.text: link["href"] for link in page.select(".export-menu a")}


@pytest.fixture
def later(answered):
    round = open_round(quiz=answered.quiz, slug="later", follows=answered)
    simulate(round=round, people={"staff": 4})
    return round


def test_a_co_editor_finds_every_format_in_the_menu(editor_client, answered):
    links = menu(editor_client, reverse("report", args=["ward"]))
    assert list(links.values()) == [reverse("export", args=["ward", name]) for name in FORMATS]
    assert editor_client.get(links["CSV"]).getvalue() == exported(answered, "csv").read()


def test_the_menu_exports_the_report_as_the_page_shows_it(owner_client, mixed):
    links = menu(owner_client, reverse("report", args=["mixed"]) + "?split=test&risk=risk&events=1&patients=50")
    from_page = json.loads(owner_client.get(links["JSON"]).getvalue())
    assert (from_page["split"]["question"], "posterior" in from_page) == ("test", True)
    assert from_page == json.loads(run("report", "mixed", "--split", "test", "--observed", "risk", "1", "50"))
    summary = load_workbook(io.BytesIO(owner_client.get(links["Excel workbook"]).getvalue()))["summary"]
    lines = [cell.value for cell in summary["A"]]
    assert "Report on the round “mixed”, split by question 4" in lines
    assert "The belief after the data" in lines


def test_the_comparison_has_its_own_menu_and_option(owner_client, later):
    links = menu(owner_client, reverse("comparison", args=["later"]))
    reply = owner_client.get(links["JSON"])
    assert "CSV" not in links
    assert reply["Content-Disposition"] == 'attachment; filename="later-before-and-after.json"'
    assert json.loads(reply.getvalue()) == as_sent(comparison_of(later))
    assert json.loads(run("report", "later", "--before-and-after")) == as_sent(comparison_of(later))


@pytest.mark.parametrize(
    ("address", "status"),
    [("sav/", 404), ("json/?split=none", 409), ("json/?events=x", 409), ("json/?before-and-after=1", 409)],
)
def test_a_bad_address_gives_no_file(owner_client, round, address, status):
    reply = owner_client.get(f"/admin/rounds/ward/export/{address}")
    assert (reply.status_code, reply.has_header("Content-Disposition")) == (status, False)


def test_the_commands_print_json_and_csv_by_default(mixed):
    assert json.loads(run("report", "mixed")) == as_sent(report_of(mixed))
    assert run("export_responses", "mixed").encode() == exported(mixed, "csv").read()


def test_the_output_file_chooses_the_format_unless_one_is_given(answered, tmp_path):
    run("export_responses", "ward", "--output", tmp_path / "a.XLSX")
    run("export_responses", "ward", "--output", tmp_path / "b.csv")
    run("export_responses", "ward", "--format", "long", "--output", tmp_path / "c.csv")
    assert "xl/workbook.xml" in zipfile.ZipFile(tmp_path / "a.XLSX").namelist()
    assert (tmp_path / "b.csv").read_bytes() == exported(answered, "csv").read()
    assert (tmp_path / "c.csv").read_bytes() == exported(answered, "long").read()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("export_responses", "none"), "There is no round called “none”"),
        (("export_responses", "ward", "--format", "docx"), "invalid choice"),
        (("report", "ward", "--split", "none"), "“none”"),
        (("report", "ward", "--before-and-after"), "does not follow another"),
        (("report", "ward", "--before-and-after", "--split", "q1"), "cannot be split"),
        (("report", "ward", "--observed", "q1", "1", "50"), "Choose an interval question"),
    ],
)
def test_a_refusal_names_the_cause_and_leaves_the_output_file_alone(round, tmp_path, arguments, message):
    (tmp_path / "out").write_text("kept")
    with pytest.raises(CommandError, match=message):
        run(*arguments, "--output", tmp_path / "out")
    assert (tmp_path / "out").read_text() == "kept"
