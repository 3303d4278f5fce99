from django.urls import reverse
from playwright.sync_api import expect

from quizzes.authoring.editing import move_question
from quizzes.respond.simulation import simulate
from quizzes.rounds.actions import open_round
from quizzes.views.organiser.accounts import set_password_link
from tests.browser.support import PHONE, check_page
from tests.support import make_quiz, quiz_of_every_type


def check_pages(page, paths):
    page.set_viewport_size(PHONE)
    for name, path in paths.items():
        assert page.goto(path).status == 200
        check_page(page, f"admin-{name}")


def test_the_organisers_pages_are_accessible(organiser, owner, editor, mviv, round):
    owner.is_superuser = True
    owner.save()
    make_quiz(owner=editor, title="Not begun")
    simulate(round=open_round(quiz=(every := quiz_of_every_type(owner)), slug="types"), people={None: 12})
    move_question(question=mviv.questions.last(), steps=-1, by=owner)
    choice = every.questions.get(key="choice")
    starts = ("add", "add-from-library", "add-from-copy", "add-from-file")
    tabs = ("details", "exports", "history", "add-question", "try")

    check_pages(
        organiser,
        {name: reverse(name) for name in ("my-quizzes", "password_change", "organisers")}
        | {name: reverse(f"quiz-{name}") for name in starts}
        | {name: reverse(f"quiz-{name}", args=[mviv.pk]) for name in tabs}
        | {"delete": reverse("quiz-delete", args=[every.pk])}
        | {name: reverse(name, args=[choice.pk]) for name in ("question", "question-delete")}
        | {name: reverse(name, args=[editor.pk]) for name in ("organiser", "organiser-delete")},
    )


def test_an_import_shows_what_it_left_out(organiser):
    bank = b"Pick one. {=a ~b}\n\n::Drugs:: Match them. {=a -> 1 =b -> 2 =c -> 3}\n"
    organiser.get_by_role("link", name="Import a file").click()
    organiser.get_by_label("Quiz file").set_input_files({"name": "bank.gift", "mimeType": "text/plain", "buffer": bank})
    organiser.get_by_role("button", name="Import").click()

    expect(organiser.get_by_role("listitem")).to_contain_text(["Drugs"])
    check_page(organiser, "admin-left-out")


def test_the_pages_for_logging_in_are_accessible(new_page, owner, settings):
    page = new_page()
    check_pages(page, {"login": "/admin/", "no-mail": "/reset/", "set-password": set_password_link(owner)})
    settings.MAIL_IS_SET_UP = True
    check_pages(page, {"reset": "/reset/", "asked": "/reset/asked/"})
