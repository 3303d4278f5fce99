from playwright.sync_api import expect

from quizzes.respond.simulation import simulate
from quizzes.rounds.actions import open_round
from tests.browser.support import DESKTOP, PHONE, check_page
from tests.support import make_question, make_quiz


def test_an_organiser_sets_the_pooled_belief_against_data(organiser, owner):
    quiz = make_quiz(
        make_question("choice", "pick", ask_confidence=True),
        make_question("band", "band", ask_confidence=True),
        make_question("interval", "seed"),
        make_question("interval", "risk", settings={"unit": "%"}),
        owner=owner,
    )
    simulate(round=open_round(quiz=quiz, slug="ward"), people={None: 24})
    organiser.goto("/admin/rounds/ward/report/?split=pick#prior")

    organiser.get_by_label("Risk", exact=True).select_option("risk")
    for events in ("60", "6"):
        organiser.get_by_label("Patients who had the event").fill(events)
        organiser.get_by_label("Patients observed").fill("50")
        organiser.get_by_role("button", name="Update the belief").click()
        if events == "60":
            expect(organiser.locator("#observed")).to_contain_text("More patients cannot have had the event")

    expect(organiser.locator("#posterior")).to_contain_text("After 6 events in 50 patients, the median for question 4")
    assert "split=pick" in organiser.url
    for viewport in (DESKTOP, PHONE):
        organiser.set_viewport_size(viewport)
        organiser.reload()
        check_page(organiser, "further-analyses")
