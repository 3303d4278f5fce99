"""Every URL of the admin, found from the admin itself so that a new one cannot be missed."""

import pytest
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import User
from django.db import transaction
from django.urls import reverse

from quizzes.models import Pair, Question, Quiz
from tests.quizzes.admin.support import submit, url
from tests.support import make_question, make_quiz


@pytest.fixture
def mviv(owner):
    """Stands in for the library's quiz, without figures to draw."""
    questions = (make_question("band", key, wording="Secret wording") for key in ("q1", "q2"))
    return make_quiz(*questions, owner=owner, pairs=[("q1", "q2")], title="Secret title")


def paths(*rows, about_one=True):
    for row in rows:
        known = {"pk": row.pk, "pair_id": getattr(Pair.objects.first(), "pk", 0), "format": "yaml"}
        for page in admin.site.get_model_admin(type(row)).get_urls():
            if ("pk" in page.pattern.converters) == about_one:
                yield reverse(f"admin:{page.name}", kwargs={name: known[name] for name in page.pattern.converters})


def statuses(client, path):
    """Of a get and a post, which is then undone."""
    with transaction.atomic():
        found = client.get(path).status_code, client.post(path).status_code
        transaction.set_rollback(True)
    return found


def test_the_owner_and_a_co_editor_reach_every_page(owner_client, editor_client, mviv):
    for path in paths(mviv, mviv.questions.first()):
        got, posted = statuses(owner_client, path)
        assert (got in (200, 405), posted in (200, 302)) == (True, True), path
        assert statuses(editor_client, path) == (got, posted)


def test_an_outsider_finds_nothing_and_changes_nothing(outsider_client, mviv):
    before = [list(model.objects.values()) for model in (Quiz, Question, Pair, LogEntry)]
    for path in paths(mviv, mviv.questions.first()):
        assert (outsider_client.get(path).status_code, outsider_client.post(path).status_code) == (404, 404), path
    for path in ("/admin/", *paths(mviv, mviv.questions.first(), about_one=False)):
        assert "Secret" not in outsider_client.get(path, follow=True).text

    assert [list(model.objects.values()) for model in (Quiz, Question, Pair, LogEntry)] == before


@pytest.mark.parametrize("lapse", [None, {"is_active": False}, {"is_staff": False}])
def test_a_stranger_or_former_organiser_is_sent_to_log_in(client, owner_client, owner, mviv, lapse):
    User.objects.update(**lapse or {})
    visitor, rows = owner_client if lapse else client, (mviv, mviv.questions.first(), owner)
    for path in ("/admin/", *paths(*rows), *paths(*rows, about_one=False)):
        assert {visitor.get(path).url, visitor.post(path).url} == {f"/admin/login/?next={path}"}


def test_only_an_administrator_manages_organisers(owner_client, owner):
    for path in (*paths(owner), *paths(owner, about_one=False)):
        assert statuses(owner_client, path) == (403, 403)


def test_the_stock_lists_and_look_ups_are_gone(owner_client):
    for path in ("quizzes/", "auth/", "auth/group/", "autocomplete/", "quizzes/round/", "r/1/1/"):
        assert owner_client.get(f"/admin/{path}").status_code == 404


def test_no_page_names_other_organisers(owner_client, outsider, mviv):
    for name in ("change", "details", "history"):
        assert "outsider" not in owner_client.get(url(name, mviv)).text


def test_a_co_editor_who_leaves_loses_the_quiz(editor_client, mviv):
    assert submit(editor_client, url("details", mviv), {"co_editors": ""}).url == "/admin/"
    assert editor_client.get(url("change", mviv)).status_code == 404
