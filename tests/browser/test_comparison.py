from playwright.sync_api import expect

from quizzes.rounds.actions import close_round, open_round
from quizzes.storage import tokens
from tests.browser.support import DESKTOP, PHONE, check_page
from tests.support import respond


def test_an_organiser_compares_two_rounds(organiser, round):
    later = open_round(quiz=round.quiz, slug="ward-again", follows=round)
    for person in range(15):
        feedback = respond(round, "staff", q1=1 + person % 4, q2=1 + person % 3, q3=1 + person % 5)
        code = tokens.private_code(feedback.split("/")[-2]) if person < 11 else ""
        respond(later, "staff", q1=4, q2=2 + person % 2, q3=3 + person % 3, extra={"code": code})
    close_round(round=round)
    close_round(round=later)

    organiser.goto("/admin/rounds/ward-again/comparison/")

    expect(organiser.locator("#findings")).to_contain_text("11 could be matched")
    expect(organiser.locator("#findings")).to_contain_text("The share right rose on question 1, from 3 of 15")
    expect(organiser.get_by_role("button", name="Copy Results")).to_be_visible()
    for viewport in (DESKTOP, PHONE):
        organiser.set_viewport_size(viewport)
        organiser.reload()
        organiser.locator("#findings summary").click()
        check_page(organiser, "comparison")
    with organiser.expect_download() as download:
        organiser.get_by_role("link", name="PDF").first.click()
    assert download.value.path().read_bytes().startswith(b"%PDF")
