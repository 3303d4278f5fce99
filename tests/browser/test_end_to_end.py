import csv

import pytest
from playwright.sync_api import expect

from quizzes.rounds.actions import open_round
from tests.browser.support import DESKTOP, PHONE, answer_mviv, check_page, send
from tests.support import respond

REPORT = "/admin/rounds/ward/report/"


@pytest.fixture
def round(mviv):
    """With a minimum of 1, each response is in the report as soon as it is sent."""
    return open_round(quiz=mviv, slug="ward", invited={"staff": 36, "fellow": 22}, minimum_group=1)


def download(page, name, folder):
    with page.expect_download() as started:
        page.get_by_role("link", name=name, exact=True).click()
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def test_an_answer_from_a_phone_reaches_the_report_and_the_csv(phone, organiser, round, tmp_path):
    for _ in range(2):
        respond(round, "staff", q1="<1%", q2="<1%", q3="<25%")
    organiser.goto(REPORT)
    expect(organiser.locator("#findings")).to_contain_text("Of 58 people invited, 2 (3%) responded.")

    phone.goto(round.link)
    answer_mviv(phone, answers=("10-14.9%", "1-4.9%", ">95%"))
    send(phone)
    expect(phone.locator("main")).to_contain_text("You got 1 of 3 questions right.")
    expect(phone.locator("main")).to_contain_text("13%, in the band 10-14.9%")

    organiser.reload()
    expect(organiser.locator("#findings")).to_contain_text("Of 58 people invited, 3 (5%) responded.")
    organiser.get_by_text("Export", exact=True).click()
    for viewport in (PHONE, DESKTOP):
        organiser.set_viewport_size(viewport)
        check_page(organiser, "export-menu")
    path = download(organiser, "CSV", tmp_path)

    rows = csv.DictReader(path.read_text("utf-8-sig").splitlines())
    assert path.name == "ward-responses.csv"
    assert sorted((row["group"], row["q1"], row["q2_grade"], row["q3_grade"], row["score"]) for row in rows) == [
        ("staff", "10-14.9%", "under", "over", "1"),
        *[("staff", "<1%", "under", "under", "0")] * 2,
    ]


def test_the_downloaded_web_page_shows_everything_offline(new_page, organiser, round, tmp_path):
    respond(round, "staff", q1=4, q2=3, q3=1)
    organiser.goto(REPORT)
    organiser.get_by_text("Export", exact=True).click()
    address = download(organiser, "Web page", tmp_path).as_uri()

    reader, requests = new_page(offline=True), []
    reader.on("request", lambda request: requests.append(request.url))
    reader.goto(address)

    expect(reader.get_by_role("img")).to_have_count(organiser.get_by_role("img").count())
    assert [request for request in requests if not request.startswith("data:")] == [address]
    for viewport in (PHONE, DESKTOP):
        reader.set_viewport_size(viewport)
        check_page(reader, "export-page")


def test_after_one_anonymous_answer_the_pages_say_when_the_report_will_come(organiser, mviv):
    respond(open_round(quiz=mviv, slug="ward"), "staff", q1=4, q2=3, q3=1)

    for name, path in {"round": "/admin/rounds/ward/", "report": REPORT}.items():
        organiser.goto(path)
        expect(organiser.locator("main")).to_contain_text("One response is saved but not shown yet.")
        for viewport in (PHONE, DESKTOP):
            organiser.set_viewport_size(viewport)
            check_page(organiser, f"one-answer-{name}")
    expect(organiser.locator(".lede")).to_have_text("1 person has answered, and an anonymous report needs at least 3.")

    for group in ("staff", "fellow"):
        respond(mviv.rounds.get(), group, q1=4, q2=3, q3=1)
    organiser.reload()
    expect(organiser.locator("h1")).to_have_text("Close the round to read the report")
    check_page(organiser, "enough-answers-report")
    organiser.get_by_role("link", name="Go to the round").click()
    organiser.get_by_role("button", name="Close the round").click()
    organiser.get_by_role("link", name="Read the report").click()
    expect(organiser.locator("#findings")).to_be_visible()
