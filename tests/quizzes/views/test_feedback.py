import logging
import re
from urllib.parse import urljoin

import pytest
from bs4 import BeautifulSoup
from django.test import Client
from django.utils.html import strip_tags

from quizsite.logs import WithoutPrivateLinks
from quizzes.authoring.questions import prepare_question
from quizzes.respond.simulation import simulate
from quizzes.rounds.actions import close_round, open_round
from tests.support import make_question, make_quiz, path_of, respond


def words(page):
    return " ".join(strip_tags(page.text).split())


def figures(page):
    return [urljoin(page.request["PATH_INFO"], source) for source in re.findall(r'<img src="([^"]+)"', page.text)]


def test_feedback_gives_the_truth_the_verdict_and_a_figure(client, round):
    page = client.get(respond(round, "staff", q1="1-4.9%", q2=">15%", q3="76-95%"))

    for text in (
        "You got 1 of 3 questions right.",
        "1-4.9% Too low The truth 13%, in the band 10-14.9%",
        "Too high The truth 5.61%, in the band 5-9.9%",
        "Right The truth 87.9%, in the band 76-95%",
        "Your answer is what you get if",
        "no control arm",
    ):
        assert text in words(page)
    assert [client.get(url)["Content-Type"] for url in figures(page)] == ["image/svg+xml"] * 3


@pytest.mark.parametrize(
    ("q1", "q2", "sentence"),
    [
        (4, 1, "went down. That is the right way."),
        (2, 2, "stayed the same. It should have gone down. Come"),
        (1, 1, "stayed the same. It should have gone down. But you were already at the end of the scale."),
        (1, 2, "went up. It should have gone down."),
    ],
)
def test_the_move_between_a_pair_is_judged(client, round, q1, q2, sentence):
    assert sentence in words(client.get(respond(round, "staff", q1=q1, q2=q2, q3=1)))


def unfolded(html):
    """The page's main part, without what its folds hold."""
    main = BeautifulSoup(html, "html.parser").main
    for fold in main.select("details"):
        fold.replace_with(fold.summary)
    return main


@pytest.mark.parametrize("option", range(1, 6))
def test_mviv_feedback_is_at_most_400_words_whatever_the_answers(client, round, option):
    """Each question's words depend on its own answer, so the wordiest of each bound every page."""
    simulate(round=round, people={"staff": 15, "fellow": 4})
    pages = [unfolded(client.get(respond(round, "staff", q1=option, q2=other, q3=other)).text) for other in range(1, 6)]
    lengths = [[len(part.get_text(" ").split()) for part in (page, *page.select(".result"))] for page in pages]
    top = max(whole - sum(parts) for whole, *parts in lengths)

    assert top + sum(map(max, list(zip(*lengths, strict=True))[1:])) <= 400


@pytest.mark.parametrize(
    ("q1", "why"),
    [(4, "A run of 50 patients with no death is no great surprise."), (2, "Your answer is what you get if ")],
)
def test_a_question_shows_one_sentence_of_why_and_folds_the_rest(client, round, q1, why):
    page = client.get(respond(round, "staff", q1=q1, q2=1, q3=1))
    first = unfolded(page.text).select_one(".result")

    (sentence,) = first.select(".why p")
    assert sentence.text.strip().startswith(why)
    assert sentence.text.strip().count(". ") == 0
    assert len(first.select("figure")) == 1
    assert "Even if MVIV were no safer" not in first.text
    assert [words(page).count(text) for text in ("no great surprise", "Even if MVIV were no safer")] == [1, 1]


def test_the_cohort_shows_released_answers_and_follows_corrections(client, round):
    mine, other = (respond(round, "staff", q1=4, q2=1, q3=1) for _ in range(2))
    for _ in range(2):
        respond(round, "staff", q1=3, q2=1, q3=1)
    assert "How you compare" not in client.get(mine).text

    client.post(f"{other}withdraw/")
    close_round(round=round)
    assert "1 of the 3 who answered (33%) was right." in client.get(mine).text

    question = round.quiz.questions.get(key="q1")
    question.parameters["risk"] = 0.05
    prepare_question(question=question, language="en", previous=round.quiz.questions.get(key="q1"))
    question.save()
    assert "2 of the 3 who answered (67%) were right." in client.get(mine).text
    assert "10-14.9% Too high The truth 7.69%" in words(client.get(mine))


def test_held_feedback_shows_no_truth_or_figure_until_the_close(client, mviv):
    round = open_round(quiz=mviv, slug="held", feedback="at_close")
    path = respond(round, "staff", q1=4, q2=3, q3=4)

    assert not re.search(r"13%|Right|right way|You got|Brophy|figures/", client.get(path).text)

    close_round(round=round)
    assert "You got 3 of 3" in client.get(path).text
    assert client.get(re.search('<img src="(.+?)"', client.get(path).text)[1]).status_code == 200


def test_a_closed_round_keeps_its_responses(client, round):
    path = respond(round, "staff", q1=1, q2=1, q3=1)
    close_round(round=round)

    assert "can no longer be withdrawn" in client.post(f"{path}withdraw/").text
    assert round.responses.count() == 1


def test_respondents_and_authors_text_stays_text(client, db):
    hostile = "<i>{{ 7|add:1 }}</i>"
    choice = make_question("choice", options=[{"label": hostile, "correct": True}, {"label": "other"}], wording=hostile)
    round = open_round(quiz=make_quiz(choice, make_question("text", "q2"), title=hostile), slug="text")

    for path in (path_of(round.link), respond(round, q1=1, q2=hostile)):
        assert "<i>" not in client.get(path).text
        assert "&lt;i&gt;{{ 7|add:1 }}" in client.get(path).text


def test_private_links_stay_out_of_caches_referrers_and_logs(client, round):
    path = respond(round, "staff", q1=1, q2=1, q3=1)
    page = client.get(path)
    record = logging.makeLogRecord({"msg": "Internal Server Error: %s", "args": (path,)})

    assert {"private", "no-store"} <= set(page["Cache-Control"].split(", "))
    assert page["Referrer-Policy"] == "strict-origin"
    assert "default-src 'self'" in page["Content-Security-Policy"]
    assert "unsafe" not in page["Content-Security-Policy"]
    assert WithoutPrivateLinks().format(record).endswith("Internal Server Error: /f/…")


def test_an_interval_is_shown_as_a_fitted_distribution(client, db):
    round = open_round(quiz=make_quiz(make_question("interval")), slug="belief")

    first, second = (figures(client.get(respond(round, q1=cell))) for cell in ("5;10;20", "40;50;60"))

    assert client.get(first[0])["Content-Type"] == "image/svg+xml"
    assert client.get(first[0]).content != client.get(second[0]).content


def test_a_forged_withdrawal_is_refused(round):
    path = respond(round, "staff", q1=1, q2=1, q3=1)

    assert Client(enforce_csrf_checks=True).post(f"{path}withdraw/").status_code == 403
    assert round.responses.count() == 1
