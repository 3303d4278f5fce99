from playwright.sync_api import expect

from quizzes.models import Quiz
from quizzes.respond.simulation import simulate
from quizzes.rounds.actions import open_round
from tests.browser.support import PHONE, check_page, send
from tests.browser.test_authoring import Author
from tests.support import make_question, make_quiz

CAUSES = ("Ischaemic heart disease", "Stroke", "Chronic obstructive pulmonary disease", "Road injury")


def test_a_ranking_goes_from_the_editor_to_the_report(organiser, phone):
    author = Author(organiser)
    author.start({"Title": "Causes of death"})
    author.choose("Type of question", "ranking")
    organiser.get_by_label("Right order").select_option("listed")
    author.type({"Wording": "Put these causes of death in order, commonest first.", "Options": "\n".join(CAUSES)})
    expect(organiser.locator("main")).to_contain_text("; ".join(CAUSES))
    check_page(organiser, "ranking-editor")
    author.press("Save")
    round = open_round(quiz=Quiz.objects.get(), slug="ward", invited={"staff": 20, "fellow": 9}, minimum_group=1)
    simulate(round=round, people={"staff": 12, "fellow": 6})

    phone.goto(round.link)
    phone.get_by_label("staff").check()
    for label, rank in zip(CAUSES, "1224", strict=True):
        phone.get_by_label(label).select_option(rank)
    phone.reload()
    phone.get_by_role("button", name="Send my answers").click()
    expect(phone.get_by_role("alert")).to_contain_text("share rank 2")
    check_page(phone, "ranking-tie")
    phone.get_by_label(CAUSES[2]).select_option("3")
    send(phone)
    expect(phone.locator(".lede")).to_have_text("You got 1 of 1 question right.")
    check_page(phone, "ranking-feedback")

    organiser.goto("/admin/rounds/ward/report/")
    expect(organiser.locator("main")).to_contain_text("Ranked highest on average")
    check_page(organiser, "ranking-report")
    organiser.set_viewport_size(PHONE)
    organiser.reload()
    check_page(organiser, "ranking-report")


def test_a_ranking_is_answered_by_keyboard_without_javascript(new_page, owner):
    question = make_question("ranking", settings={}, options=[{"label": label} for label in CAUSES])
    page = new_page(PHONE, java_script_enabled=False)
    page.goto(open_round(quiz=make_quiz(question, owner=owner), slug="ward").link)

    for rank in "4321":
        page.keyboard.press("Tab")
        page.keyboard.type(rank)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")

    expect(page.locator("main")).to_contain_text("; ".join(reversed(CAUSES)))
