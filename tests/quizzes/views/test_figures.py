import re

from quizzes.authoring.questions import prepare_question
from quizzes.views.public import figures
from tests.support import respond


def lesson_figures(client, path):
    return re.findall(r'<img src="([^"]+)"', client.get(path).text)


def with_risk(quiz, risk):
    question = quiz.questions.get(key="q1")
    question.parameters["risk"] = risk
    prepare_question(question=question, language="en", previous=quiz.questions.get(key="q1"))
    question.save()
    return question


def test_everyone_gets_the_same_addresses_which_the_browser_may_keep(client, round):
    mine, other = respond(round, "staff", q1=1, q2=1, q3=1), respond(round, "staff", q1=4, q2=3, q3=4)

    addresses = lesson_figures(client, mine)

    assert len(set(addresses)) == 3
    assert addresses == lesson_figures(client, other)
    for address in addresses:
        figure = client.get(address)
        assert (figure["Content-Type"], figure.cookies) == ("image/svg+xml", {})
        assert figure["Cache-Control"] == "private, max-age=86400, immutable"


def test_an_address_changes_with_its_figure_and_no_other(client, round):
    path = respond(round, "staff", q1=1, q2=1, q3=1)
    before = lesson_figures(client, path)
    drawn = client.get(before[0]).content

    with_risk(round.quiz, 0.05)

    after = lesson_figures(client, path)
    assert [old == new for old, new in zip(before, after, strict=True)] == [False, True, True]
    assert client.get(after[0]).content != drawn


def test_one_figures_address_opens_no_other_question(client, mviv):
    first, second = mviv.questions.all()[:2]
    address = figures.lesson_figure_url(first, 0)

    assert client.get(address.replace(f"/{first.pk}/", f"/{second.pk}/")).status_code == 404
    assert "max-age" not in client.get(figures.lesson_figure_url(first, 9)).get("Cache-Control", "")
    assert client.get(figures.lesson_figure_url(first, 9)).status_code == 404


def test_a_second_fetch_needs_neither_the_calculator_nor_the_database(
    client, mviv, monkeypatch, django_assert_num_queries
):
    address = figures.lesson_figure_url(with_risk(mviv, 0.07), 0)
    wide, narrow = client.get(address).content, client.get(f"{address}?narrow").content
    monkeypatch.delattr(figures, "compute")

    with django_assert_num_queries(0):
        assert client.get(address).content == wide != narrow == client.get(f"{address}?narrow").content
