from random import Random

import pytest
from playwright.sync_api import expect

from quizzes import library
from quizzes.authoring.quizzes import create_quiz
from quizzes.respond.simulation import simulate
from quizzes.rounds.actions import open_round
from tests.browser.support import DESKTOP, PHONE, check_page
from tests.support import quiz_of_every_type, respond


def feedback_on(quiz):
    """Give the path of the feedback on the second option, or on a lopsided guess, among a simulated cohort."""
    round = open_round(quiz=quiz, slug="feedback", invited={"all": None})
    simulate(round=round, people={"all": 12})
    typed = {"interval": "0.5;3;60", "estimate": 20, "text": "Fine"}
    cells = {question.key: typed.get(question.type, 2) for question in quiz.questions.all()}
    cells |= {f"{question.key}_sure": 70 for question in quiz.questions.filter(ask_confidence=True)}
    for question in quiz.questions.filter(type="ranking"):
        behaviour = question.behaviour
        cells[question.key] = behaviour.columns()[0].value(behaviour.sample(Random(1)))
    return respond(round, "all", **cells)


@pytest.mark.parametrize("name", ["mviv", "mviv-fr", "replication", "every-type"])
def test_feedback_starts_on_the_first_screen_and_takes_about_a_screen_a_question(phone, owner, name):
    quiz = quiz_of_every_type(owner) if name == "every-type" else create_quiz(draft=library.read(name), owner=owner)
    phone.goto(feedback_on(quiz))

    for part in (".lede", ".code", ".hand-over button", ".wording"):
        expect(phone.locator(part).first).to_be_in_viewport()
    check_page(phone, f"feedback-{name}")
    assert phone.evaluate("document.body.scrollHeight") < (quiz.questions.count() + 1.5) * PHONE["height"]
    phone.set_viewport_size(DESKTOP)
    check_page(phone, f"feedback-{name}")


def test_a_folded_figure_is_fetched_only_when_its_fold_is_opened(phone, owner):
    fetched = []
    phone.on("request", lambda request: request.resource_type == "image" and fetched.append(request.url))
    phone.goto(feedback_on(create_quiz(draft=library.read("replication"), owner=owner)), wait_until="networkidle")
    assert len([url for url in fetched if ".svg" in url]) == phone.locator(".result > figure").count()

    phone.get_by_text("Explanation and working").first.click()
    folded = phone.locator("details img").first
    folded.scroll_into_view_if_needed()
    expect(folded).not_to_have_js_property("naturalWidth", 0)
    check_page(phone, "feedback-unfolded")
