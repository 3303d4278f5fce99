import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from quizzes.models import Response
from quizzes.respond.simulation import simulate
from quizzes.rounds.actions import close_round, open_round
from tests.support import form_data, hidden_fields, make_question, make_quiz, path_of, respond


@pytest.fixture
def visitor():
    return Client(enforce_csrf_checks=True)


@pytest.fixture
def filled_in(visitor, round):
    return hidden_fields(visitor.get(path_of(round.link))) | form_data(round, "staff", q1=4, q2=3, q3=1)


def checked(page):
    return len(re.findall(" checked>", page.text))


def test_the_quiz_page_gives_away_no_key(visitor, round):
    page = visitor.get(path_of(round.link))

    assert "none of 50 patients" in page.text
    assert not re.search(r"12\.99|5\.6|87\.8|correct|binomial", page.text)


def test_a_retry_stores_one_response_even_after_the_close(visitor, round, filled_in):
    first = visitor.post(path_of(round.link), filled_in)
    close_round(round=round)
    again = visitor.post(path_of(round.link), filled_in)

    assert (again["Location"], round.responses.count()) == (first["Location"], 1)


def test_a_missing_answer_is_named_and_the_rest_kept(visitor, round, filled_in):
    del filled_in[round.quiz.questions.get(key="q2").field_name]

    page = visitor.post(path_of(round.link), filled_in)

    assert "Question 2: Answer this question." in page.text
    assert (checked(page), round.responses.count()) == (3, 0)


def test_a_failed_csrf_check_keeps_the_answers_and_a_second_try_works(visitor, round, filled_in):
    visitor.cookies.clear()

    page = visitor.post(path_of(round.link), filled_in)
    assert (page.status_code, checked(page), round.responses.count()) == (403, 4, 0)
    assert "security cookie" in page.text

    assert visitor.post(path_of(round.link), filled_in | hidden_fields(page)).status_code == 303


def test_a_round_just_closed_says_so_and_keeps_the_answers(visitor, round, filled_in):
    close_round(round=round)

    page = visitor.post(path_of(round.link), filled_in)

    assert "This round has closed" in page.text
    assert (checked(page), round.responses.count()) == (4, 0)


def test_before_opening_no_request_shows_the_questions(visitor, mviv):
    opens = timezone.now() + timedelta(days=1)
    round = open_round(quiz=mviv, slug="later", opens_at=opens, time_zone="America/Montreal")

    pages = [visitor.get(path_of(round.link)), visitor.post(path_of(round.link)), Client().post(path_of(round.link))]

    for page in pages:
        assert "has not opened yet" in page.text
        assert "50 patients dies" not in page.text


def test_an_option_replaced_since_the_form_was_loaded_is_asked_again(visitor, round, filled_in):
    question = round.quiz.questions.get(key="q3")
    question.options[0]["id"] += 1
    question.save()

    assert "The options have changed" in visitor.post(path_of(round.link), filled_in).text


def test_consent_confidence_and_one_answer_are_needed(client, db):
    quiz = make_quiz(
        make_question("choice", optional=True, ask_confidence=True), make_question("text", "q2", optional=True)
    )
    round = open_round(quiz=quiz, slug="survey", consent="We will publish the totals.")

    empty, unsure = (client.post(path_of(round.link), form_data(round, **cells)) for cells in ({}, {"q1": 1}))
    respond(round, q2="A\x00 <b>note</b>\r\nover two lines", extra={"consent": "yes"})

    assert "Answer at least one question" in empty.text
    assert "Tick the box" in empty.text
    assert "Say how sure you are" in unsure.text
    assert list(round.responses.get().answers.values()) == ["A <b>note</b>\nover two lines"]


def test_a_follow_up_takes_the_private_code_however_it_is_typed(client, round):
    code = re.search(r'class="code">(.*?)<', client.get(respond(round, "staff", q1=1, q2=1, q3=1)).text)[1]
    later = open_round(quiz=round.quiz, slug="later", follows=round)

    mistyped = client.post(path_of(later.link), form_data(later, "staff", q1=1, q2=1, q3=1) | {"code": "AAAA-AAAA"})
    respond(later, "staff", q1=4, q2=3, q3=4, extra={"code": f" {code.lower().replace('-', ' ')}"})

    assert "not from the earlier round" in mistyped.text
    assert later.responses.get().follows_key == round.responses.get().match_key


def test_an_anonymous_response_holds_nothing_personal_and_no_order(round):
    for _ in range(12):
        respond(round, "staff", q1=1, q2=1, q3=1, extra={"name": "Person 1"})

    impersonal = {"id", "proof", "round", "group", "answers", "release", "match_key", "follows_key", "consent_key"}
    blank = {"name": "", "invitation": None, "batch": None, "arm": "", "seed": 0}
    assert {field.name for field in Response._meta.fields} == impersonal | set(blank)
    assert list(round.responses.values(*blank)) == [blank] * 12
    ids = sorted(round.responses.values_list("pk", flat=True))
    assert ids[-1] - ids[0] > 2**40


def test_a_journey_takes_as_many_queries_whatever_the_size(client, db):
    def queries(slug, questions, people):
        keys = [f"q{number}" for number in range(questions)]
        round = open_round(quiz=make_quiz(*(make_question("band", key) for key in keys)), slug=slug)
        simulate(round=round, people={None: people})
        data = form_data(round, **dict.fromkeys(keys, 1))
        with CaptureQueriesContext(connection) as captured:
            client.get(path_of(round.link))
            assert "have been saved" in client.post(path_of(round.link), data, follow=True).text
        return len(captured)

    assert queries("small", 2, 3) == queries("large", 20, 200)


@pytest.mark.parametrize(("typed", "reply"), [("1 in 8", "Read as 12.5%"), ("1,000", "could mean"), ("<b>", "“<b>”")])
def test_a_number_is_read_back(visitor, typed, reply):
    page = visitor.post("/read-back/", {"typed": typed, "unit": "%"})

    assert reply in page.text
    assert page["Content-Type"].startswith("text/plain")
