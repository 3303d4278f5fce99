import pytest
from playwright.sync_api import expect

from tests.browser.support import DESKTOP, PHONE, check_page
from tests.quizzes.imports.support import WARD, WARD_READ, bag, stored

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
