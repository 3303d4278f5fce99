from playwright.sync_api import expect

from quizzes.rounds.actions import change_round
from tests.browser.support import PHONE, answer_mviv, check_page, send


def test_a_changed_consent_text_is_asked_again_and_counted_for_the_organiser(phone, organiser, round):
    change_round(round=round, consent="We will publish the totals.")
    phone.goto(round.link)
    answer_mviv(phone)
    phone.get_by_label("I agree to take part").check()
    change_round(round=round, consent="We will publish the totals, and may **quote** what you write in a journal.")

    phone.get_by_role("button", name="Send my answers").click()

    expect(phone.get_by_role("alert")).to_contain_text("The consent text has changed")
    expect(phone.get_by_label("I agree to take part")).not_to_be_checked()
    check_page(phone, "consent-changed")
    phone.get_by_label("I agree to take part").check()
    send(phone)
    organiser.goto("/admin/rounds/ward/")
    organiser.get_by_text("One person accepted").click()
    expect(organiser.get_by_text("what you write in a journal")).to_be_visible()
    check_page(organiser, "consent-given")
    organiser.set_viewport_size(PHONE)
    check_page(organiser, "consent-given")
