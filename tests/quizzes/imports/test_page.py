import html
import re

import pytest
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from quizzes.rounds.actions import open_round
from quizzes.tables import carried_file
from tests.quizzes.imports.support import WARD, WARD_READ, as_filled_in, asking, bag, store, stored
from tests.support import hidden_fields, make_quiz

PAGE = "/admin/rounds/ward/import/"


def upload(client, text, **fields):
    return client.post(PAGE, {"file": SimpleUploadedFile("ward.csv", text.encode()), **fields})


def confirmation(page):
    return hidden_fields(page) | {"confirm": re.search(r'name="confirm" value="(\w+)"', page.text)[1]}


def test_nothing_is_kept_until_the_preview_is_confirmed(round, editor_client):
    sessions = list(Session.objects.values_list("session_data"))
    page = upload(editor_client, WARD)
    assert "3 responses from “ward.csv” are ready" in page.text
    assert "no-store" in page["Cache-Control"]
    assert (round.imports.count(), list(Session.objects.values_list("session_data"))) == (0, sessions)
    assert "3 responses were imported" in editor_client.post(PAGE, confirmation(page), follow=True).text
    assert (stored(round), round.imports.get().file_name) == (bag(WARD_READ), "ward.csv")


def test_a_second_click_imports_nothing_more(round, owner_client):
    store(round, WARD)
    fields = confirmation(upload(owner_client, WARD, repeats="keep")) | {"repeats": "keep"}
    assert [owner_client.post(PAGE, fields).status_code for _ in range(2)] == [302, 302]
    assert round.responses.count() == 6


def test_a_correction_is_previewed_before_it_is_imported(round, owner_client):
    swap = {"column-B": "q2", "column-C": "q1"}
    page = owner_client.post(PAGE, confirmation(upload(owner_client, WARD)) | swap)
    assert "Nothing has been imported yet" in page.text
    owner_client.post(PAGE, confirmation(page) | swap)
    assert stored(round) == bag(row | {"q1": row["q2"], "q2": row["q1"]} for row in WARD_READ)


def test_an_unreadable_cell_can_be_given_a_meaning(round, owner_client):
    page = upload(owner_client, WARD.replace("25-50%", "<b>half</b>"))
    assert 'name="confirm"' not in page.text
    assert "<b>half" not in page.text
    name, options = re.search(r'(?s)half&lt;/b&gt;” as.*?name="([^"]+)">(.*?)</select>', page.text).groups()
    meaning = {name: html.unescape(re.search(r'value="([^"]+)">25-50%', options)[1])}
    page = owner_client.post(PAGE, hidden_fields(page) | meaning)
    owner_client.post(PAGE, confirmation(page) | meaning)
    assert stored(round) == bag(WARD_READ)


def test_an_unreadable_number_can_be_typed(owner, owner_client):
    round = open_round(quiz=make_quiz(asking("estimate", "q1"), owner=owner), slug="ward")
    page = upload(owner_client, "q1\n5\n1o\n")
    page = owner_client.post(PAGE, as_filled_in(page) | {"typed-value-q1-0": "10"})
    owner_client.post(PAGE, as_filled_in(page) | confirmation(page))
    assert stored(round) == bag([{"q1": "5%"}, {"q1": "10%"}])


def test_a_file_too_large_to_hold_is_asked_for_again(round, owner_client, monkeypatch):
    monkeypatch.setattr(carried_file, "pack", lambda content: "")
    page = upload(owner_client, WARD)
    assert "choose it again" in page.text
    upload(owner_client, WARD, **confirmation(page))
    assert stored(round) == bag(WARD_READ)


@pytest.mark.parametrize("fields", [{}, {"held": "not a file é"}, {"held": carried_file.pack(WARD.encode())[:-8]}])
def test_a_post_without_a_whole_file(round, owner_client, fields):
    page = owner_client.post(PAGE, fields)
    assert (page.status_code, "Choose a file." in page.text) == (400, True)


def test_an_unusable_file_is_explained(round, owner_client):
    assert "“ward.csv” is empty." in upload(owner_client, "").text


def test_a_sealed_round_offers_no_upload(round, owner_client):
    round.personal_links = True
    round.save()
    for page in (owner_client.get(PAGE), upload(owner_client, WARD)):
        assert ("takes no imports" in page.text, 'type="file"' in page.text) == (True, False)


def test_undo_asks_first(round, owner_client):
    link = reverse("import-undo", args=["ward", store(round, WARD).pk])
    assert link in owner_client.get(PAGE).text
    assert "The 3 responses from" in owner_client.get(link).text
    assert round.responses.count() == 3
    assert "3 responses were removed" in owner_client.post(link, follow=True).text
    assert "undone already" in owner_client.post(link, follow=True).text


def test_strangers_and_outsiders_are_refused(round, client, outsider_client):
    undo = reverse("import-undo", args=["ward", store(round, WARD).pk])
    for path in (PAGE, undo):
        for method in ("get", "post"):
            assert getattr(client, method)(path)["Location"].startswith("/admin/login/")
            assert getattr(outsider_client, method)(path).status_code == 404
    assert stored(round) == bag(WARD_READ)
