"""Forms that were left open while something else changed."""

import pytest
from django.contrib.auth.models import User

from quizzes.models import Quiz
from tests.quizzes.views.organiser.support import fields_on, soup, submit, text_of, url
from tests.support import make_question, make_quiz


@pytest.fixture
def mviv(owner):
    return make_quiz(make_question("choice"), owner=owner)


def editors_of(quiz):
    return sorted(quiz.editors.values_list("username", flat=True))


@pytest.mark.parametrize("added", [[], ["outsider"]])
def test_an_old_tab_does_not_bring_back_a_co_editor(owner_client, mviv, editor, outsider, added):
    old = owner_client.get(url("details", mviv))
    submit(owner_client, url("details", mviv), {"co_editors": "", "source": "Theirs"})

    reply = submit(owner_client, old, {"title": "Mine", "co_editors": "\r\n".join(["editor", *added])})

    saved = Quiz.objects.get()
    assert (reply.status_code, saved.title, saved.source, editors_of(saved)) == (302, "Mine", "Theirs", added)


def test_two_changes_to_one_field_are_shown_and_saving_again_replaces_only_that(owner_client, mviv, editor):
    old = owner_client.get(url("details", mviv))
    submit(owner_client, url("details", mviv), {"co_editors": "", "title": "Theirs"})

    page = submit(owner_client, old, {"title": "Mine"})
    assert ("“Theirs”" in text_of(page, ".problem"), Quiz.objects.get().title) == (True, "Theirs")
    submit(owner_client, page)
    assert (Quiz.objects.get().title, editors_of(mviv)) == ("Mine", [])


def test_an_old_tab_does_not_restore_an_account(owner_client, outsider):
    User.objects.update(is_superuser=True)
    path = f"/admin/auth/user/{outsider.pk}/change/"
    old = owner_client.get(path)
    submit(owner_client, path, {"is_active": None, "is_superuser": None})

    submit(owner_client, old, {"username": "renamed"})

    outsider.refresh_from_db()
    assert (outsider.username, outsider.is_active, outsider.is_superuser) == ("renamed", False, False)


def test_a_question_that_was_deleted_can_be_saved_as_a_new_one(owner_client, mviv):
    old = owner_client.get(url("change", mviv.questions.get()))
    submit(owner_client, url("delete", mviv.questions.get()))

    page = submit(owner_client, old, {"wording": "An hour's work"})
    assert ("Someone deleted this question" in text_of(page), mviv.questions.count()) == (True, 0)
    owner_client.post(soup(page).select_one("#question")["action"], fields_on(page))
    assert (mviv.questions.get().wording, mviv.questions.get().behaviour.key_text) == (
        "An hour's work",
        "Predictive value",
    )


@pytest.mark.parametrize("field", ["wording", "introduction"])
@pytest.mark.parametrize(
    ("meanwhile", "reason"),
    [
        (lambda quiz, client: quiz.delete(), "deleted"),
        (lambda quiz, client: quiz.editors.clear(), "not shared"),
        (lambda quiz, client: client.logout(), "logged out"),
    ],
)
def test_text_that_cannot_be_saved_comes_back_with_the_reason(editor_client, mviv, field, meanwhile, reason):
    old = editor_client.get(url("change", mviv.questions.get()) if field == "wording" else url("details", mviv))
    meanwhile(mviv, editor_client)

    page = submit(editor_client, old, {field: "An <b>hour's</b> work"})

    assert reason in text_of(page, "main p")
    assert "An <b>hour's</b> work" in text_of(page, "textarea")
