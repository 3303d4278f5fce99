import re
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from quizzes.authoring import history
from quizzes.models import Quiz
from quizzes.views.organiser.accounts import set_password_link
from tests.quizzes.views.organiser.support import edit, submit, text_of
from tests.support import path_of

PASSWORD = "three unrelated words"


@pytest.fixture
def administrator(outsider, outsider_client):
    User.objects.filter(pk=outsider.pk).update(is_superuser=True)
    return outsider_client


def log_in(name, password):
    return submit(Client(enforce_csrf_checks=True), "/admin/login/", {"username": name, "password": password})


def set_password(link):
    client = Client()
    return submit(client, client.get(path_of(link)).url, {"new_password1": PASSWORD, "new_password2": PASSWORD})


def test_an_organiser_is_added_in_one_step_and_sets_a_password_once(administrator, client, mailoutbox):
    reply = submit(administrator, "/admin/auth/user/", {"username": "person1", "email": "person1@example.org"})
    page = administrator.get(reply.url)
    assert ("Nothing has been mailed" in text_of(page), mailoutbox) == (True, [])

    set_password(link := text_of(page, ".private-link"))

    assert log_in("person1", PASSWORD).url == "/admin/"
    assert not User.objects.get(username="person1").is_superuser
    assert "no longer works" in text_of(client.get(path_of(link)))


def test_a_username_is_not_given_twice(administrator, owner):
    page = submit(administrator, "/admin/auth/user/", {"username": "Owner", "email": "person1@example.org"})

    assert text_of(page, ".problem") == "Someone has this username already."


def test_an_administrator_cannot_lock_themselves_out(administrator, outsider):
    submit(administrator, f"/admin/auth/user/{outsider.pk}/change/", {"is_active": None, "is_superuser": None})
    page = submit(administrator, f"/admin/auth/user/{outsider.pk}/delete/")

    assert "You cannot remove yourself" in text_of(page)


def test_removing_an_organiser_keeps_their_quizzes_and_history(administrator, outsider, owner, owner_client, mviv):
    edit(owner_client, mviv.questions.first(), {"wording": "Reworded"})
    submit(administrator, f"/admin/auth/user/{owner.pk}/delete/")

    assert (list(User.objects.all()), Quiz.objects.get().owner) == ([outsider], outsider)
    assert "This was done by owner" in history.entries(mviv).get().change_message


def test_a_reset_link_is_mailed_at_the_public_address(client, owner, settings, mailoutbox):
    settings.MAIL_IS_SET_UP, settings.PUBLIC_URL = True, "https://quiz.example.org"
    replies = [submit(client, "/reset/", {"email": f"{name}@example.org"}).url for name in ("OWNER", "nobody")]

    (mail,) = mailoutbox
    set_password(re.search(r"https://quiz\.example\.org/reset/\S+", mail.body)[0])
    assert (mail.to, replies) == ([owner.email], ["/reset/asked/"] * 2)
    assert log_in("owner", PASSWORD).status_code == 302


def test_without_mail_the_reset_page_says_whom_to_ask(client, owner, mailoutbox):
    page = client.post("/reset/", {"email": owner.email})

    assert ("not set up to send mail. Ask its administrator" in text_of(page), mailoutbox) == (True, [])


@pytest.fixture
def locked_out(owner):
    assert [log_in("owner", "wrong").status_code for _ in range(5)] == [200, 200, 200, 200, 429]


def test_guessing_locks_one_user_for_a_while_and_not_their_colleagues(locked_out, outsider):
    assert "Too many attempts" in text_of(log_in("owner", "owner-password"))
    assert log_in("outsider", "outsider-password").status_code == 302

    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=16))
    assert log_in("owner", "owner-password").status_code == 302


def test_setting_a_password_lifts_the_lock(locked_out, owner):
    set_password(set_password_link(owner))

    assert log_in("owner", PASSWORD).status_code == 302


def test_reset_mail_is_limited_for_each_account_without_saying_so(client, owner, outsider, settings, mailoutbox):
    settings.MAIL_IS_SET_UP = True
    replies = {submit(client, "/reset/", {"email": user.email}).url for user in [*[owner] * 5, outsider]}
    assert (replies, [mail.to[0] for mail in mailoutbox]) == ({"/reset/asked/"}, [*[owner.email] * 3, outsider.email])

    LogEntry.objects.update(action_time=timezone.now() - timedelta(minutes=61))
    submit(client, "/reset/", {"email": owner.email})
    assert len(mailoutbox) == 5
