from collections import Counter

from django.core.signals import request_started
from playwright.sync_api import expect

from quizzes import library
from quizzes.authoring.quizzes import create_quiz
from quizzes.models import Round
from quizzes.rounds.actions import close_round, open_round
from tests.browser.support import check_page
from tests.support import respond

IN_VIEW = ".result > figure img"
ALL_DRAWN = f"[...document.querySelectorAll('{IN_VIEW}')].every(image => image.naturalWidth)"


def test_a_phone_that_follows_a_reveal_fetches_each_figure_once(phone, owner):
    hall = open_round(quiz=create_quiz(draft=library.read("replication"), owner=owner), slug="hall", feedback="live")
    sure = {f"{key}_sure": 50 for key in ("q2", "q3", "q5")}
    path = respond(hall, "staff", q1=1, q2=1, q3=1, q4="100;200;300", q5="50", **sure)
    close_round(round=hall)
    asked = Counter()

    def count(environ, **_):
        asked[environ["PATH_INFO"]] += 1

    request_started.connect(count)
    try:
        phone.goto(path)
        for revealed in (1, 4, 5):
            Round.objects.update(revealed=revealed)
            Round.objects.revise()
            expect(phone.locator("dt", has_text="The truth")).to_have_count(revealed, timeout=30_000)
            phone.wait_for_function(f"() => {ALL_DRAWN}")
            if revealed == 1:
                phone.get_by_text("Sources", exact=True).click()
    finally:
        request_started.disconnect(count)

    figures = {address: times for address, times in asked.items() if address.endswith(".svg")}
    assert len(figures) == phone.locator(IN_VIEW).count() == 5
    assert figures == dict.fromkeys(figures, 1)
    expect(phone.locator("#sources")).to_have_attribute("open", "")
    check_page(phone, "live-revealed-figures")
