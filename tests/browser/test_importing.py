import io

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect

from quizzes.rounds.actions import open_round
from tests.browser.support import DESKTOP, PHONE, check_page
from tests.quizzes.imports.support import WARD, WARD_READ, asking, bag, stored
from tests.support import make_quiz

UNTIDY = WARD.replace("id,q1,q2", "Email,Higher risk,Same risk").replace("fellow", "trainee").replace("25-50%", "half")


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_an_organiser_corrects_imports_and_undoes(organiser, round, viewport):
    page = organiser
    page.set_viewport_size(viewport)
    page.goto("/admin/rounds/ward/import/")
    file = {"name": "ward.csv", "mimeType": "text/csv", "buffer": UNTIDY.encode()}
    page.get_by_label("File of responses").set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("alert")).to_contain_text("Row 4, column D (q3): “half” is not one of the options")
    check_page(page, "import-problems")

    page.get_by_label("Holds (B").select_option("q2")
    page.get_by_label("Read “half” as").select_option(label="25-50%")
    page.get_by_label("Read “trainee” as").select_option(label="fellow")
    page.get_by_label("Holds (C").select_option("q1")
    page.get_by_role("button", name="Update the preview").click()
    expect(page.get_by_text("3 responses from “ward.csv” are ready to import.")).to_be_visible()
    expect(page.get_by_text("identifying columns are dropped: A (Email)")).to_be_visible()
    check_page(page, "import-preview")

    page.get_by_role("button", name="Import 3 responses").click()
    expect(page.get_by_role("status")).to_have_text("3 responses were imported.")
    assert stored(round) == bag(row | {"q1": row["q2"], "q2": row["q1"]} for row in WARD_READ)
    check_page(page, "import-done")

    page.get_by_role("link", name="Undo").click()
    expect(page.get_by_role("heading", name="Undo this import?")).to_be_visible()
    check_page(page, "import-undo")
    page.get_by_role("button", name="Remove them").click()
    expect(page.get_by_role("status")).to_have_text("3 responses were removed.")
    assert not round.responses.exists()


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_an_organiser_settles_events_unfinished_rows_and_a_slip(organiser, owner, viewport):
    round = open_round(quiz=make_quiz(asking("estimate", "risk"), owner=owner), slug="visits")
    page = organiser
    page.set_viewport_size(viewport)
    page.goto("/admin/rounds/visits/import/")
    file = "record_id,redcap_event_name,redcap_repeat_instance,bed,risk,ward_complete\n"
    file += "1,before_arm_1,1,A,5,0\n1,before_arm_1,2,A,1o,0\n1,after_arm_1,1,A,30,2\n2,before_arm_1,1,B,20,2\n"
    page.get_by_label("File of responses").set_input_files(
        {"name": "visits.csv", "mimeType": "text/csv", "buffer": file.encode()}
    )
    page.get_by_role("button", name="Preview").click()
    update = page.get_by_role("button", name="Update the preview")
    page.get_by_label("Event to import").select_option("before")
    update.click()
    page.get_by_label("Import them").check()
    update.click()
    page.get_by_label("Take their last answers").check()
    update.click()
    page.get_by_label("Or type the answer").fill("10")
    check_page(page, "import-visits")
    page.get_by_label("Or type the answer").press("Enter")
    page.get_by_role("button", name="Import 2 responses").dblclick()
    expect(page.get_by_role("status")).to_have_text("2 responses were imported.")
    assert stored(round) == bag([{"risk": "10%"}, {"risk": "20%"}])


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_an_organiser_is_told_of_hidden_rows(organiser, owner, viewport):
    quiz = make_quiz(asking("choice", "drug", "Aspirin", "Heparin"), owner=owner)
    round, book, content = open_round(quiz=quiz, slug="filtered"), Workbook(), io.BytesIO()
    for row in (["ResponseId", "Finished", "drug"], ["R_1", 1, 1], ["R_2", 1, 2], ["R_3", 1, 2]):
        book.active.append(row)
    book.active.row_dimensions[3].hidden = True
    book.save(content)
    page = organiser
    page.set_viewport_size(viewport)
    page.goto("/admin/rounds/filtered/import/")
    file = {"name": "survey.xlsx", "mimeType": "application/octet-stream", "buffer": content.getvalue()}
    page.get_by_label("File of responses").set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_text("The sheet hides some rows")).to_be_visible()
    check_page(page, "import-hidden")

    page.get_by_label("Import them").check()
    page.get_by_role("button", name="Update the preview").click()
    page.get_by_role("button", name="Import 3 responses").click()
    expect(page.get_by_role("status")).to_have_text("3 responses were imported.")
    assert stored(round) == bag({"drug": drug} for drug in ("Aspirin", "Heparin", "Heparin"))
