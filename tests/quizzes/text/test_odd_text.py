"""Characters that documents refuse, or that the figures' font lacks."""

import io
import json
from zipfile import ZipFile

import pytest
from defusedxml import ElementTree
from django.urls import reverse

from analytics.calculators import calculator
from analytics.figures.render import MEDIA_TYPES, render
from quizzes.exports import FORMATS as EXPORTS
from quizzes.models import Group, Question, Quiz, Response, Round
from quizzes.respond.simulation import simulate
from quizzes.rounds.actions import open_round
from quizzes.text.plaintext import one_line, printable
from quizzes.upkeep.catch_up import catch_up
from tests.quizzes.views.organiser.support import submit, url
from tests.support import make_question, make_quiz, report_of

pytestmark = pytest.mark.filterwarnings("error:Glyph .* missing")

LINE_ENDS = "\x0b\x0c\x1c\x1d\x1e\x85\u2028\u2029"
ODD = LINE_ENDS + "\x01\x1f\x7f\x9f\ufdd0\ufffe\U0001ffff"
TRIAL = dict(calculator("two_arm").example)


def quiz_with(text, owner):
    """With `text` in every kind of place that an author can type."""
    labels = [{"label": f"A{text}", "correct": True}, {"label": f"{text}B"}]
    questions = (
        make_question("choice", options=labels, wording=f"W{text}?", published={"finding": text, "source": text}),
        make_question("interval", "q2", settings={"unit": text, "key": 13}, explanation=text, image_alt=text),
        make_question(
            "estimate",
            "q3",
            calculator="two_arm",
            output="a_no_worse",
            parameters=TRIAL | {"name_a": text},
            settings={},
        ),
        make_question("text", "q4"),
    )
    return make_quiz(*questions, owner=owner, title=f"T{text}", introduction=text)


@pytest.mark.parametrize("odd", ODD, ids=ascii)
def test_line_ends_become_plain_and_the_rest_are_dropped(odd):
    assert (printable(f"a{odd}b"), one_line(f"a{odd}b")) == (("a\nb", "a b") if odd in LINE_ENDS else ("ab", "ab"))


def test_joiners_accents_and_fixed_spaces_are_text():
    text = "👩\u200d⚕\ufe0f می\u200cرود e\u0301 5\u202f%"
    assert printable(text) == text


def test_nothing_odd_is_stored(owner, owner_client):
    quiz = quiz_with(f"x{ODD}y", owner)
    open_round(quiz=quiz, slug="ward", consent=f"x{ODD}y")
    typed = {"type": "choice", "drawn_for": "choice", "wording": "Which?", "options": f"x{ODD}y\r\nz"}
    submit(owner_client, url("add_question", quiz), typed)

    stored = json.dumps(
        [list(model.objects.values()) for model in (Quiz, Question, Round)], ensure_ascii=False, default=str
    )
    assert set(stored) & set(ODD) == set()
    assert [option.label for option in quiz.questions.last().behaviour.options] == ["x y", "z"]


def plant(text):
    """Put `text` in place of every PLACE, as a version that did not clean it would have stored it."""
    for model in (Quiz, Question, Group, Response):
        for row in model.objects.values():
            holding = {name: json.dumps(value) for name, value in row.items() if "PLACE" in str(value)}
            planted = {
                name: json.loads(each.replace("PLACE", json.dumps(text)[1:-1])) for name, each in holding.items()
            }
            model.objects.filter(pk=row["id"]).update(**planted)
    Round.objects.revise()


@pytest.mark.parametrize("text", [f"x{ODD}y", "死亡 👍"], ids=["controls", "glyphs"])
def test_what_is_stored_shows_in_every_page_figure_and_export(owner, owner_client, text):
    quiz = quiz_with("PLACE", owner)
    round = open_round(quiz=quiz, slug="ward", invited={"PLACE": 5, "staff": 5})
    simulate(round=round, people={"PLACE": 3, "staff": 3})
    for response in Response.objects.all():
        Response.objects.filter(pk=response.pk).update(
            answers=response.answers | {quiz.questions.last().field_name: "PLACE"}
        )
    plant(text)
    Question.objects.update(computed_by="")
    catch_up()

    pages = [url(name, quiz) for name in ("change", "details", "try", "exports")]
    pages += [url("change", question) for question in quiz.questions.all()] + [reverse("report", args=["ward"])]
    assert {owner_client.get(page).status_code for page in pages} == {200}
    files = {name: owner_client.get(reverse("export", args=["ward", name])).getvalue() for name in EXPORTS}
    for archive in (ZipFile(io.BytesIO(content)) for content in files.values() if content.startswith(b"PK")):
        for name in archive.namelist():
            if name.endswith((".xml", ".svg")):
                ElementTree.fromstring(archive.read(name))
    assert all(files.values())


def test_a_figure_numbers_what_its_font_lacks_and_says_what_each_number_is(owner):
    labels = ["死亡", "Good 👍", "👩\u200d⚕\ufe0f", "Смерть ≥ β"]
    quiz = make_quiz(make_question("choice", options=[{"label": label} for label in labels]), owner=owner)
    simulate(round=(round := open_round(quiz=quiz, slug="ward")), people={None: 6})

    chart = report_of(round).document.charts["question-q1"]

    assert [row.label for row in chart.rows] == ["[1]", "Good [2]", "[3]", "Смерть ≥ β"]
    assert "[1] = 死亡; [2] = 👍; [3] = 👩\u200d⚕\ufe0f." in chart.caption
    assert [row[0] for row in chart.table.rows] == labels
    assert all(render(chart, file_format) for file_format in MEDIA_TYPES)
