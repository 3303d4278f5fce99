import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from quizzes.authoring import history
from quizzes.models import Quiz, Response, Round
from quizzes.quizfiles.formats import FORMATS, write_quiz
from quizzes.respond.simulation import simulate
from quizzes.rounds.actions import close_round, open_round
from tests.quizzes.views.organiser.support import submit, text_of, url
from tests.support import form_data, make_question, make_quiz, quiz_of_every_type


def queries(client, path):
    with CaptureQueriesContext(connection) as made:
        assert client.get(path).status_code == 200
    return len(made)


def test_the_front_page_gives_the_next_step_for_each_quiz_and_round(owner_client, owner, mviv):
    make_quiz(owner=owner)
    make_quiz(make_question("text"), owner=owner)
    rounds = [open_round(quiz=mviv, slug=slug) for slug in ("empty", "busy", "sealed", "over")]
    for round in rounds[1:]:
        simulate(round=round, people={"staff": 3})
    close_round(round=rounds[3])
    Round.objects.filter(slug="sealed").update(personal_links=True)

    assert text_of(owner_client.get("/admin/"), ".next") == (
        "Open a round to collect answers Add the first question Read the report: over "
        "Close it to read the report: sealed See the results so far: busy Share the link: empty"
    )


def test_query_counts_do_not_grow(owner_client, owner, outsider):
    small = make_quiz(make_question("band"), make_question("band", "q2"), owner=owner, pairs=[("q1", "q2")])
    simulate(round=open_round(quiz=small, slug="small"), people={None: 1})

    def counts(quiz):
        paths = ["/admin/", url("change", quiz), url("try", quiz), url("change", quiz.questions.first())]
        return [queries(owner_client, path) for path in paths]

    before = counts(small)
    large = quiz_of_every_type(outsider, pairs=[("band", "estimate"), ("band", "choice")])
    large.editors.add(owner)
    for slug in "abc":
        simulate(round=open_round(quiz=large, slug=slug), people={None: 20})
    assert counts(large) == before


def test_a_quiz_starts_from_the_library_and_from_a_copy(owner_client, outsider_client, owner, outsider, editor, mviv):
    outsider_client.post(url("add_from_library"), {"name": "mviv"})
    owner_client.post(url("copy", mviv))

    started = [(q.slug, q.owner, q.questions.count(), q.editors.count()) for q in Quiz.objects.order_by("pk")[1:]]
    assert started == [("mviv-2", outsider, 3, 0), ("mviv-3", owner, 3, 0)]
    assert owner_client.post(url("add_from_library"), {"name": "../mviv"}).status_code == 404


def upload(client, name, content):
    return submit(client, url("add_from_file"), {"file": SimpleUploadedFile(name, content)})


@pytest.mark.parametrize("format", FORMATS)
def test_an_export_can_be_imported(owner_client, mviv, format):
    download = owner_client.get(url("export", mviv, format))
    assert download["Content-Disposition"] == f'attachment; filename="mviv.{FORMATS[format].extension}"'
    upload(owner_client, download.filename, content := download.getvalue())

    assert content == write_quiz(mviv, format).content
    assert [quiz.questions.count() for quiz in Quiz.objects.all()] == [3, 3]


def test_an_import_names_what_it_left_out(owner_client):
    bank = "::Easy:: Pick one. {=a ~b}\n\n::Drugs:: Match them. {=a -> 1 =b -> 2 =c -> 3}\n"
    page = owner_client.get(upload(owner_client, "bank.gift", bank.encode()).url)

    assert "1 question was imported." in text_of(page)
    assert "Drugs" in text_of(page, "main li")
    assert "Drugs" in history.entries(Quiz.objects.get()).get().change_message


def test_a_bad_file_gives_its_line_and_changes_nothing(owner_client):
    page = upload(owner_client, "quiz.yaml", b"format: 1\ntitle: A\ntitel: B\n")

    assert ("line 3" in text_of(page, ".problem").lower(), Quiz.objects.count()) == (True, 0)


def test_details_are_saved_and_recorded(owner_client, outsider, mviv):
    typed = {"title": "New title", "groups": " Staff \r\n\r\nNone", "co_editors": "Outsider@Example.org\nowner"}
    submit(owner_client, url("details", mviv), typed)

    saved = Quiz.objects.get()
    assert (saved.title, saved.groups, list(saved.editors.all())) == ("New title", ["Staff", "None"], [outsider])
    assert history.entries(mviv).get().change_message.splitlines()[1:] == [
        f"Title: from “{mviv.title}” to “New title”",
        "Groups: from “staff; fellow” to “Staff; None”",
        "Co-editors: from “” to “outsider”",
    ]


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ({"groups": "staff\nStaff"}, "“Staff” is given twice."),
        ({"groups": "x" * 101}, "at most 100 characters"),
        ({"co_editors": "nobody"}, "No organiser is called “nobody”."),
        ({"title": "\x01"}, "required"),
        ({"seen": "an earlier version"}, "someone changed this to"),
    ],
)
def test_bad_details_are_refused(owner_client, mviv, typed, problem):
    page = submit(owner_client, url("details", mviv), {"source": "Changed"} | typed)

    assert (problem in text_of(page), Quiz.objects.get().source) == (True, mviv.source)


def test_a_new_language_rewrites_the_truths_and_keeps_the_options(owner_client, mviv):
    options = list(mviv.questions.values("options"))
    submit(owner_client, url("details", mviv), {"language": "fr"})

    assert "0,96" in " ".join(mviv.questions.first().truth.steps)
    assert list(mviv.questions.values("options")) == options


def test_trying_a_quiz_gives_feedback_and_records_nothing(owner_client, mviv):
    assert "Answer this question" in text_of(owner_client.post(url("try", mviv)))
    answers = form_data(Round(quiz=mviv), q1="10-14.9%", q2="<1%", q3="76-95%")
    page = owner_client.post(url("try", mviv), answers | {"group": 2})

    assert "You got 2 of 3 questions right." in text_of(page)
    assert "Nothing is recorded" in text_of(page)
    assert (Round.objects.count(), Response.objects.count()) == (0, 0)
