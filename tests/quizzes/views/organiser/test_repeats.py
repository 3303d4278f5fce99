"""Sending the same form twice."""

import threading
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.utils import timezone

from quizzes import limits
from quizzes.models import Question, Quiz, Receipt
from quizzes.views.organiser import repeats, starting
from tests.quizzes.views.organiser.support import fields_on, text_of, url
from tests.support import make_question, make_quiz


@pytest.fixture
def quiz(owner):
    return make_quiz(*(make_question("band", key) for key in ("q1", "q2", "q3")), owner=owner, pairs=[("q1", "q2")])


def rows():
    return list(Quiz.objects.values()), list(Question.objects.values())


ACTIONS = {
    "blank": lambda quiz: (url("add"), url("add"), {"title": "New"}),
    "library": lambda quiz: (url("add_from_library"), url("add_from_library"), {"name": "mviv"}),
    "copy": lambda quiz: (url("add_from_copy"), url("copy", quiz), {}),
    "details": lambda quiz: (url("details", quiz), url("details", quiz), {"title": "New"}),
    "delete quiz": lambda quiz: (url("delete", quiz), url("delete", quiz), {}),
    "add": lambda quiz: (*[url("add_question", quiz)] * 2, {"wording": "New?", "options": "<1\n≥1"}),
    "edit": lambda quiz: (*[url("change", quiz.questions.first())] * 2, {"wording": "New?"}),
    "in a copy": lambda quiz: (*[url("change", quiz.questions.first())] * 2, {"in_copy": ""}),
    "duplicate": lambda quiz: (url("change", quiz), url("duplicate", quiz.questions.first()), {}),
    "move": lambda quiz: (url("change", quiz), url("move", quiz.questions.first()), {"down": ""}),
    "delete": lambda quiz: (*[url("delete", quiz.questions.first())] * 2, {}),
    "unpair": lambda quiz: (url("change", quiz), url("unpair", quiz, quiz.pairs.get().pk), {}),
}


@pytest.mark.parametrize("action", ACTIONS)
def test_a_repeat_changes_nothing_and_gets_the_first_reply(owner_client, quiz, action):
    page, path, typed = ACTIONS[action](quiz)
    fields = fields_on(owner_client.get(page)) | typed
    first, after = owner_client.post(path, fields, follow=True), rows()

    again = owner_client.post(path, fields, follow=True)

    assert (again.status_code, again.redirect_chain, rows()) == (200, first.redirect_chain, after)
    assert text_of(again, ".notice") == text_of(first, ".notice")


def test_a_file_is_imported_once_but_another_file_is_not_a_repeat(owner_client):
    fields = fields_on(owner_client.get(url("add_from_file")))
    for word in ("one", "one", "two"):
        bank = SimpleUploadedFile("bank.gift", f"Pick {word}. {{=a ~b}}".encode())
        owner_client.post(url("add_from_file"), fields | {"file": bank})

    assert sorted(question.wording for question in Question.objects.all()) == ["Pick one.", "Pick two."]


def test_the_same_action_from_a_fresh_page_is_no_repeat(owner_client, quiz):
    for _ in range(2):
        owner_client.post(url("duplicate", quiz.questions.first()), fields_on(owner_client.get(url("change", quiz))))

    assert quiz.questions.count() == 5


def test_a_refused_action_can_be_tried_again(owner_client, quiz, monkeypatch):
    path, fields = url("duplicate", quiz.questions.first()), fields_on(owner_client.get(url("change", quiz)))
    for most in (3, 4):
        monkeypatch.setattr(limits, "QUESTIONS", most)
        owner_client.post(path, fields)
        assert quiz.questions.count() == most


def test_a_repeat_that_overtakes_the_first_waits_for_it(transactional_db, owner_client, quiz, monkeypatch):
    fields, copy_quiz = fields_on(owner_client.get(url("add_from_copy"))), starting.copy_quiz
    repeat_is_waiting = threading.Event()
    monkeypatch.setattr(repeats.time, "sleep", lambda _: repeat_is_waiting.set())
    monkeypatch.setattr(starting, "copy_quiz", lambda **named: repeat_is_waiting.wait(20) and copy_quiz(**named))

    def send(client):
        try:
            return client.post(url("copy", quiz), fields).url
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        replies = set(pool.map(send, [deepcopy(owner_client) for _ in range(2)]))

    assert replies == {url("change", Quiz.objects.exclude(pk=quiz.pk).get())}


def test_an_action_whose_server_died_is_awaited_and_then_carried_out(owner_client, quiz, monkeypatch):
    fields = fields_on(owner_client.get(url("add_from_copy")))
    owner_client.post(url("copy", quiz), fields)
    Quiz.objects.exclude(pk=quiz.pk).delete()
    Receipt.objects.update(location="")
    monkeypatch.setattr(repeats, "WAIT_SECONDS", 0)
    assert "Still working" in text_of(owner_client.post(url("copy", quiz), fields))

    Receipt.objects.update(sent_at=timezone.now() - timedelta(minutes=6))
    owner_client.post(url("copy", quiz), fields)
    assert Quiz.objects.count() == 2
