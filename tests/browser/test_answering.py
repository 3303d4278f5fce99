from playwright.sync_api import expect

from quizzes.models import Round
from quizzes.respond.simulation import simulate
from quizzes.rounds.actions import close_round, open_round
from tests.browser.support import DESKTOP, answer_mviv, check_page, send
from tests.support import quiz_of_every_type


def test_a_phone_answers_and_reads_the_feedback(phone, round):
    simulate(round=round, people={"staff": 15, "fellow": 4})
    phone.goto(round.link)
    answer_mviv(phone, answers=("1-4.9%", "<1%", "76-95%"))
    check_page(phone, "quiz")
    send(phone)

    for text in ("You got 1 of 3 questions right.", "That is the right way.", "13%, in the band 10-14.9%"):
        expect(phone.locator("main")).to_contain_text(text)
    check_page(phone, "feedback")
    phone.set_viewport_size(DESKTOP)
    check_page(phone, "feedback")


def test_without_javascript_the_quiz_works(new_page, round):
    page = new_page(java_script_enabled=False)
    page.goto(round.link)
    answer_mviv(page)
    send(page)

    expect(page.locator(".lede")).to_have_text("You got 3 of 3 questions right.")


def test_a_phone_follows_the_presenter_through_errors(phone, mviv):
    hall = open_round(quiz=mviv, slug="hall", feedback="live")
    phone.goto(hall.link)
    answer_mviv(phone)
    send(phone)
    faults = {"**/revealed/": [None, 503], phone.url: [503], "**/*.svg*": [503]}

    def fail(route, pending):
        if not pending:
            route.continue_()
        elif status := pending.pop():
            route.fulfill(status=status, body="Busy")
        else:
            route.abort()

    for address, pending in faults.items():
        phone.route(address, lambda route, _request, pending=pending: fail(route, pending))
    close_round(round=hall)
    for revealed, truth in ((1, "13%"), (2, "5.61%")):
        Round.objects.update(revealed=revealed)
        Round.objects.revise()
        expect(phone.locator("main")).to_contain_text(truth)
        expect(phone.locator("figure img").first).not_to_have_js_property("naturalWidth", 0)

    assert not any(faults.values())


def test_every_type_is_answered_by_keyboard_alone_at_double_zoom(new_page, owner):
    round = open_round(quiz=quiz_of_every_type(owner), slug="types")
    page = new_page({"width": 640, "height": 400}, device_scale_factor=2)
    page.goto(round.link)

    ranks = [str(option.number) for option in round.quiz.questions.get(key="ranking").behaviour.shown_options]

    for keys in (" ", "1 in 8", "5", "12,5", "20", " ", " ", " ", "", *ranks, " ", "No comment"):
        page.keyboard.press("Tab")
        page.keyboard.type(keys)
    expect(page.locator("output").first).to_have_text("Read as 12.5%")
    check_page(page, "every-type")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.wait_for_url("**/f/*/")

    expect(page.locator(".lede")).to_have_text("You got 4 of 6 questions right.")
    check_page(page, "every-type-feedback")
