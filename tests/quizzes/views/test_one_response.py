"""One person gives one response: repeats, devices that have answered, second tries and withdrawals."""

import pytest
from django.db import OperationalError
from django.test import Client

from quizzes import limits
from quizzes.models import Response, Withdrawal
from quizzes.respond.device import COOKIE
from quizzes.rounds.actions import close_round, open_round
from tests.quizzes.rounds.support import invitation_of, with_roster
from tests.support import form_data, hidden_fields, make_question, make_quiz, path_of, respond

ANSWERS = {"q1": 1, "q2": 1, "q3": 1}


@pytest.fixture
def browser():
    return Client(enforce_csrf_checks=True)


@pytest.fixture
def named(mviv):
    return open_round(quiz=mviv, slug="named", named=True, invited={"staff": 36, "fellow": 22})


def filled_in(browser, round, link=None, **extra):
    return hidden_fields(browser.get(path_of(link or round.link))) | form_data(round, "staff", **ANSWERS) | extra


def answer(browser, round, link=None, **extra):
    return browser.post(path_of(link or round.link), filled_in(browser, round, link, **extra))


def hand_over(browser, round):
    return browser.post(f"{path_of(round.link)}hand-over/", follow=True)


def database_is_down(*arguments, **options):
    raise OperationalError


def test_a_device_remembers_each_round_until_it_is_handed_over(browser, round):
    other = open_round(quiz=round.quiz, slug="other", invited={"staff": 3})
    opened_before = filled_in(browser, other)
    answer(browser, round)

    assert "You have answered" in browser.get(path_of(round.link).replace(round.code, round.code.upper())).text
    assert browser.post(path_of(other.link), opened_before).status_code == 303
    assert "Send my answers" in hand_over(browser, round).text
    assert "Send my answers" in browser.get(path_of(other.link)).text


@pytest.mark.parametrize("reply_arrived", [True, False])
def test_a_repeated_post_makes_one_response_and_a_changed_one_is_not_shown(browser, round, reply_arrived):
    data, before = filled_in(browser, round), browser.cookies[COOKIE].value

    def post(data):
        if not reply_arrived:
            browser.cookies[COOKIE] = before
        return browser.post(path_of(round.link), data)

    first, again, changed = post(data), post(data), post(data | form_data(round, "fellow", q1=2))

    assert (again["Location"], changed.status_code, round.responses.count()) == (first["Location"], 409, 1)
    assert "Already sent" in changed.text
    assert " checked" not in changed.text
    assert first["Location"] not in changed.text


@pytest.mark.parametrize("sent", [True, False])
@pytest.mark.parametrize("fault", ["none", "csrf", "database"])
def test_a_post_from_before_the_hand_over_is_neither_stored_nor_shown(browser, named, monkeypatch, fault, sent):
    data = filled_in(browser, named, name="Person 1")
    if sent:
        browser.post(path_of(named.link), data)
    hand_over(browser, named)
    if fault == "csrf":
        del browser.cookies["csrftoken"]
    if fault == "database":
        monkeypatch.setattr("quizzes.views.respondent.answer.round_by_code", database_is_down)

    page = browser.post(path_of(named.link), data)

    assert page.status_code == (503 if fault == "database" else 409)
    assert "Person 1" not in page.text
    assert named.responses.count() == sent


def test_handing_over_closes_every_address_of_the_feedback_even_after_the_close(browser, round):
    link = answer(browser, round)["Location"]
    close_round(round=round)
    hand_over(browser, round)

    for rest in ("", "withdraw/", "revealed/", "figures/1-own.svg"):
        assert browser.get(link + rest)["Location"] == f"{path_of(round.link)}?handed-over"
    assert "Your feedback" in Client().get(link).text


def test_a_hand_over_without_the_cookie_sets_none(browser, round):
    assert not browser.post(f"{path_of(round.link)}hand-over/").cookies


def test_the_cookie_stays_small_and_holds_no_key_of_a_response(browser, round):
    links = []
    for _ in range(limits.DEVICE_CLOSED_MARKS // 4 + 1):
        turn = filled_in(browser, round)["attempt"].split("-")[0]
        links.append(answer(browser, round)["Location"])
        cookie = browser.cookies[COOKIE]
        assert turn not in cookie.value
        assert links[-1].split("/")[2] not in cookie.value
        hand_over(browser, round)

    stored = str(list(Response.objects.values()))
    assert round.responses.count() == len(links)
    assert len(cookie.value) < 3_000
    assert cookie["httponly"]
    assert cookie["samesite"] == "Lax"
    assert [part for part in cookie.value.replace(":", ".").split(".") if part in stored] == []
    assert {browser.get(link).status_code for link in links[-60:]} == {303}


def test_a_damaged_cookie_is_replaced(browser, round):
    browser.cookies[COOKIE] = "<é>:::"

    assert answer(browser, round).status_code == 303


@pytest.mark.parametrize("withdrawn", [False, True])
def test_a_typed_name_has_one_try_and_a_namesake_keeps_their_answers(browser, named, withdrawn):
    link = respond(named, "staff", extra={"name": "Person One"}, **ANSWERS)
    if withdrawn:
        Client().post(f"{link}withdraw/")

    page = answer(browser, named, name=" person  ONE")

    assert "already answered under this name" in page.text
    assert (page.text.count(" checked>"), named.responses.count()) == (4, not withdrawn)
    assert answer(browser, named, name="Person B. One").status_code == 303


@pytest.mark.parametrize("is_named", [False, True])
def test_withdrawing_does_not_free_a_personal_link(browser, round, named, is_named):
    round = with_roster(named if is_named else round)
    link = invitation_of(round, 1).link
    data = filled_in(browser, round, link)
    Client().post(f"{respond(round, link=link, **ANSWERS)}withdraw/")

    assert "already been used" in browser.get(path_of(link)).text
    assert browser.post(path_of(link), data).status_code == 409
    assert round.responses.count() == 0


def test_withdrawing_does_not_free_the_device_or_let_a_repeat_restore_the_answers(browser, round):
    data = filled_in(browser, round)
    withdrawal = browser.post(path_of(round.link), data)["Location"] + "withdraw/"
    browser.post(withdrawal, hidden_fields(browser.get(withdrawal)))

    assert "You have answered" in browser.get(path_of(round.link)).text
    assert (browser.post(path_of(round.link), data).status_code, round.responses.count()) == (409, 0)


@pytest.mark.parametrize("personal", [False, True])
def test_a_survey_with_no_key_can_be_withdrawn_and_answered_again(client, db, personal):
    round = open_round(quiz=make_quiz(make_question("text")), slug="survey", named=True)
    path = path_of(invitation_of(with_roster(round), 1).link if personal else round.link)

    def send(text):
        return client.post(path, hidden_fields(client.get(path)) | form_data(round, q1=text) | {"name": "Person 1"})

    client.post(f"{send('First')['Location']}withdraw/")
    send("Second")

    assert list(round.responses.get().answers.values()) == ["Second"]


def test_withdrawing_is_safe_to_repeat_and_keeps_nothing_of_the_response(client, round):
    withdrawal = respond(round, "staff", **ANSWERS) + "withdraw/"
    response_id = round.responses.get().pk

    pages = [client.post(withdrawal), client.post(withdrawal), client.get(withdrawal)]
    close_round(round=round)

    for page in (*pages, client.post(withdrawal)):
        assert "have been withdrawn" in page.text
    assert client.post("/f/unknown/withdraw/").status_code == 404
    assert list(Withdrawal.objects.exclude(pk=response_id).values_list("name_key", flat=True)) == [""]


@pytest.mark.parametrize("is_named", [False, True])
def test_a_used_personal_link_leads_to_the_feedback_in_a_named_round_only(client, round, named, is_named):
    round = with_roster(named if is_named else round)
    invitation = invitation_of(round, 1)
    respond(round, link=invitation.link, **ANSWERS)
    close_round(round=round)

    assert ("You got 0 of 3" in client.get(path_of(invitation.link), follow=True).text) == is_named
    assert client.get(f"/f/{invitation.token}/").status_code == (200 if is_named else 404)


def test_feedback_that_cannot_be_read_asks_the_browser_to_try_again(client, round, monkeypatch):
    link = respond(round, "staff", **ANSWERS)
    monkeypatch.setattr("quizzes.storage.own_response.answers_at", database_is_down)

    page = client.get(link)

    assert (page.status_code, page["Refresh"]) == (503, "5")
