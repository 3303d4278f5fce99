import re

import pytest
from playwright.sync_api import expect

from quizzes.reports import building
from quizzes.respond.simulation import simulate
from quizzes.rounds.actions import open_round
from tests.browser.support import DESKTOP, PHONE, check_page
from tests.support import quiz_of_every_type, respond

REPORT = "/admin/rounds/ward/report/"


def check_both_widths(page, name):
    for viewport in (PHONE, DESKTOP):
        page.set_viewport_size(viewport)
        page.reload()
        check_page(page, name)


def test_an_organiser_reads_the_report_copies_the_results_and_downloads_a_figure(organiser, round):
    organiser.goto(REPORT)
    check_page(organiser, "report-empty")

    simulate(round=round, people={"staff": 15, "fellow": 4})
    check_both_widths(organiser, "report")

    organiser.context.grant_permissions(["clipboard-read", "clipboard-write"])
    organiser.get_by_role("button", name="Copy Results").click()
    expect(organiser.locator("#results").get_by_role("status")).to_have_text("Copied.")
    assert "\n\nOf 58 people invited, 19 (33%) responded." in organiser.evaluate("navigator.clipboard.readText()")
    organiser.get_by_role("heading", name="Question 1. No deaths at 4% risk").click()
    with organiser.expect_download() as download:
        organiser.locator("#question-q1").get_by_role("link", name="PNG").click()
    assert download.value.suggested_filename == "ward-question-q1.png"


def test_detail_stays_folded_and_unfetched_until_a_link_or_printing_opens_it(organiser, round):
    simulate(round=round, people={"staff": 15, "fellow": 4})
    fetched = []
    organiser.on("request", lambda request: fetched.extend(re.findall(r"/figures/([\w-]+)\.svg", request.url)))

    organiser.goto(REPORT)
    organiser.locator("#supplement").scroll_into_view_if_needed()
    organiser.wait_for_load_state("networkidle")
    assert fetched == ["overview"]
    assert organiser.evaluate("document.documentElement.scrollHeight") < 4 * DESKTOP["height"]

    with organiser.expect_request(re.compile("question-q2.svg")):
        organiser.goto(f"{REPORT}#question-q2")
    expect(organiser.locator("#question-q2 figure")).to_be_visible()

    organiser.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(organiser.locator(".fold:not([open])")).to_have_count(0)
    organiser.evaluate("dispatchEvent(new Event('afterprint'))")
    expect(organiser.locator(".fold[open]")).to_have_count(1)


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP])
def test_figures_still_appear_if_someone_answers_while_they_load(viewport, organiser, round):
    simulate(round=round, people={"staff": 5})

    def answer_after_the_page(route):
        page = route.fetch()
        simulate(round=round, people={"staff": 1})
        building._reports._values.clear()  # as in another of the server's processes
        route.fulfill(response=page)

    organiser.set_viewport_size(viewport)
    organiser.route(re.compile(r"/report/(\?.*)?$"), answer_after_the_page)
    organiser.goto(f"{REPORT}?split=q3")

    expect(organiser.locator("#findings")).to_contain_text("Of 58 people invited, 5 (9%) responded.")
    organiser.evaluate("() => { print = () => (window.widths = [...document.images].map(i => i.naturalWidth)); }")
    organiser.get_by_role("button", name="Print everything").click()
    widths = organiser.wait_for_function("() => window.widths").json_value()
    assert len(widths) > 3
    assert all(widths)
    check_page(organiser, "report-renewed")


def test_a_report_of_every_type_can_be_split(organiser, owner):
    simulate(round=open_round(quiz=quiz_of_every_type(owner), slug="ward"), people={None: 12})
    organiser.goto(REPORT)

    organiser.get_by_text("Split the report by an answer").click()
    organiser.get_by_label("Group people by").select_option("choice")
    organiser.get_by_role("button", name="Split", exact=True).click()

    organiser.locator("#question-band > summary").click()
    expect(organiser.locator("#question-band").get_by_role("rowheader", name="Predictive value")).to_be_visible()
    check_both_widths(organiser, "report-split")


def test_the_pages_of_named_and_sealed_rounds(organiser, mviv):
    respond(open_round(quiz=mviv, slug="ward", named=True), "staff", q1=4, q2=1, q3=5, extra={"name": "Person 1"})
    organiser.goto(REPORT)
    organiser.get_by_role("link", name="See each person's answers").click()
    expect(organiser.get_by_role("row", name="Person 1")).to_contain_text("1 of 3")
    check_both_widths(organiser, "report-people")

    open_round(quiz=mviv, slug="sealed", personal_links=True)
    organiser.goto("/admin/rounds/sealed/report/")
    check_both_widths(organiser, "report-sealed")


def test_a_label_typed_in_the_editor_names_the_question_in_the_report(organiser, round):
    simulate(round=round, people={"staff": 5})
    organiser.goto(f"/admin/quizzes/quiz/{round.quiz.pk}/change/")
    organiser.get_by_role("link", name="Edit question 1").click()
    expect(organiser.get_by_label("Short label")).to_be_hidden()

    organiser.get_by_text("Its name in reports and exports").click()
    organiser.get_by_label("Short label").fill("A clean run")
    check_page(organiser, "editor-label")
    with organiser.expect_navigation():
        organiser.get_by_role("button", name="Save", exact=True).click()

    organiser.goto(REPORT)
    expect(organiser.locator("#questions").get_by_role("row", name="1. A clean run")).to_contain_text("6 of 19")
