import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from scipy import stats

from analytics.figures.render import render
from quizzes.errors import Refused
from quizzes.models import Response
from quizzes.privacy.promises import Withheld
from quizzes.respond.simulation import simulate
from quizzes.rounds.actions import close_round, open_round
from quizzes.storage import tokens
from tests.quizzes.reports.support import prose
from tests.support import comparison_of, make_question, make_quiz, quiz_of_every_type, respond

WRONG, RIGHT = 0, 1


def two_rounds(quiz, **fields):
    earlier = open_round(quiz=quiz, slug="before", **fields)
    return earlier, open_round(quiz=quiz, slug="after", follows=earlier, **fields)


@pytest.fixture
def quiz(owner):
    return make_quiz(make_question("choice", optional=True), owner=owner)


@pytest.fixture
def rounds(quiz):
    return two_rounds(quiz)


def add(rounds, people, before=..., after=..., group=None):
    """People with these marks on every question: None skips them all, and ... stays away from that round."""
    questions = list(rounds[0].quiz.questions.all())
    for _ in range(people):
        key = str(tokens.random_id())
        for round, mark in zip(rounds, (before, after), strict=True):
            if mark is not ...:
                Response.objects.create(
                    id=tokens.random_id(),
                    round=round,
                    group=group and round.groups.get(label=group),
                    answers={q.field_name: q.behaviour.options[mark].id for q in questions if mark is not None},
                    **{"follows_key" if round.follows else "match_key": key},
                )


def first_question(rounds):
    return comparison_of(rounds[1]).as_json()["questions"]["q1"]


def results(rounds):
    return comparison_of(rounds[1]).document.sections[-1].blocks[0].text


def test_everyone_is_compared_with_the_matched_and_the_rest_as_detail(rounds):
    for people, marks in [(9, (WRONG, RIGHT)), (1, (RIGHT, WRONG)), (3, (RIGHT, RIGHT)), (2, (WRONG, WRONG))]:
        add(rounds, people, *marks)
    add(rounds, 3, before=WRONG)
    add(rounds, 1, RIGHT, None)
    add(rounds, 3, after=RIGHT)

    change = first_question(rounds)

    assert [change["paired"][cell] for cell in ("gained", "lost", "both", "neither")] == [9, 1, 3, 2]
    assert change["paired"]["p"] == pytest.approx(22 / 1024)
    assert change["moves"] == {"up": 9, "down": 1, "same": 5}
    assert change["unpaired"]["p"] == pytest.approx(stats.fisher_exact([[1, 3], [3, 0]]).pvalue)
    assert re.sub(r" \(95% CI.*?\)", "", results(rounds)) == (
        "The share right rose on question 1, from 5 of 19 (26%) to 15 of 18 (83%), a change of 57 percentage points; "
        "P = 0.002. In all, 19 people responded before and 19 after; 16 could be matched."
    )


def test_a_planted_improvement_is_found_though_few_are_matched(rounds):
    add(rounds, 3, WRONG, RIGHT)
    add(rounds, 15, before=WRONG)
    add(rounds, 2, before=RIGHT)
    add(rounds, 17, after=RIGHT)

    change = first_question(rounds)

    assert change["paired"]["p"] == 0.25
    assert change["adjusted_p"] == change["everyone"]["p"] < 1e-7
    assert results(rounds).startswith("The share right rose on question 1, from 2 of 20 (10%) to 20 of 20 (100%)")


def test_no_rise_is_claimed_when_only_the_matched_rose(rounds):
    add(rounds, 8, WRONG, RIGHT)
    add(rounds, 32, before=RIGHT)
    add(rounds, 8, after=WRONG)
    add(rounds, 24, after=RIGHT)

    assert first_question(rounds)["paired"]["p"] < 0.01
    assert first_question(rounds)["adjusted_p"] == pytest.approx(1)


def test_a_change_is_claimed_only_if_it_survives_the_number_of_questions(db):
    rounds = two_rounds(make_quiz(make_question("choice"), make_question("choice", "q2")))
    add(rounds, 6, RIGHT, WRONG)
    assert (first_question(rounds)["paired"]["p"], first_question(rounds)["adjusted_p"]) == pytest.approx(
        (1 / 32, 1 / 16)
    )
    assert results(rounds).startswith("The data do not show whether the share right changed")

    add(rounds, 1, RIGHT, WRONG)

    assert re.findall(r"The share right (\w+) on question (\d)", results(rounds)) == [("fell", "1"), ("fell", "2")]
    assert prose(comparison_of(rounds[1]), "findings").startswith("The share right fell on questions 1 and 2. In all")


def test_a_rating_has_a_sign_test_and_an_unordered_choice_does_not(db):
    unordered = make_question("choice", "q2", options=[{"label": "Ward"}, {"label": "Clinic"}, {"label": "Theatre"}])
    rounds = two_rounds(make_quiz(make_question("rating"), unordered))
    for people, options in [(7, (0, 2)), (1, (2, 1)), (2, (1, 1))]:
        add(rounds, people, *options)

    assert first_question(rounds)["sign_p"] == pytest.approx(stats.binomtest(7, 8).pvalue)
    assert results(rounds).startswith(
        "On question 1, among matched people, the answer went up for 7 of 10 and down for 1 of 10 "
        "(unadjusted P = 0.07). "
        "On question 2, among matched people, the answer changed for 8 of 10."
    )


def test_anonymous_people_are_matched_by_their_private_code(rounds):
    for _ in range(3):
        code = tokens.private_code(respond(rounds[0], q1=1).split("/")[-2])
        respond(rounds[1], q1=2, extra={"code": code.lower()})
    for round in rounds:
        close_round(round=round)

    assert first_question(rounds)["paired"]["gained"] == 3


def test_named_people_are_matched_with_no_minimum(quiz):
    rounds = two_rounds(quiz, named=True)
    for round, name, option in [(0, "Person 1", 1), (0, "Person 2", 2), (1, "person  1", 2)]:
        respond(rounds[round], q1=option, extra={"name": name})

    assert first_question(rounds)["paired"]["gained"] == 1
    assert "2 people responded before and 1 after; 1 could be matched." in results(rounds)


@pytest.mark.parametrize("after", [..., None], ids=["stays away", "skips"])
def test_the_one_person_who_did_not_answer_again_cannot_be_subtracted_out(rounds, after):
    add(rounds, 10, WRONG, RIGHT)
    add(rounds, 1, RIGHT, after)

    change = first_question(rounds)

    assert (change["set_aside"], change["paired"]["gained"], sum(change["moves"].values())) == (3, 7, 7)
    assert change["unpaired"]["before"] == {"right": 1, "answered": 4}
    assert "the pairing was ignored for 3 people." in prose(comparison_of(rounds[1]), "methods")


def test_a_group_in_the_report_cannot_be_subtracted_from_the_matched(quiz):
    rounds = two_rounds(quiz, invited={"staff": 20, "fellow": 20})
    add(rounds, 8, WRONG, RIGHT, "staff")
    add(rounds, 1, RIGHT, WRONG, "fellow")
    add(rounds, 5, before=WRONG, group="fellow")
    add(rounds, 5, after=WRONG, group="fellow")

    paired = first_question(rounds)["paired"]

    assert 8 - paired["gained"] + paired["lost"] not in (1, 2)


def test_too_few_matched_people_are_not_shown_apart(rounds):
    add(rounds, 2, WRONG, RIGHT)
    add(rounds, 4, before=WRONG)
    add(rounds, 4, after=WRONG)

    change = first_question(rounds)

    assert (change["paired"], change["moves"]) == (None, None)
    assert change["unpaired"]["after"] == {"right": 2, "answered": 6}
    assert list(comparison_of(rounds[1]).document.charts) == ["change"]


@pytest.mark.parametrize("sealed", [0, 1])
def test_nothing_is_shown_while_either_round_is_withheld(rounds, sealed, owner_client):
    add(rounds, 4, WRONG, RIGHT)
    comparison_of(rounds[1])
    rounds[sealed].personal_links = True
    rounds[sealed].save()

    with pytest.raises(Withheld, match="stay sealed"):
        comparison_of(rounds[1])
    page = owner_client.get(reverse("comparison", args=["after"])).text
    assert "sealed" in page
    assert "4 of 4" not in page
    assert owner_client.get(reverse("comparison-figure", args=["after", "change", "svg"])).status_code == 404

    close_round(round=rounds[sealed])
    assert first_question(rounds)["paired"]["gained"] == 4


def test_an_empty_round_or_one_that_follows_none_says_so(rounds, owner_client):
    add(rounds, 3, before=RIGHT)

    assert "until both rounds have answers" in owner_client.get(reverse("comparison", args=["after"])).text
    assert "does not follow another" in owner_client.get(reverse("comparison", args=["before"])).text
    with pytest.raises(Refused):
        comparison_of(rounds[0])


def simulate_both(rounds, people):
    for seed, round in enumerate(rounds):
        simulate(round=round, people={None: people}, seed=seed)
        for key, response in enumerate(round.responses.all()):
            Response.objects.filter(pk=response.pk).update(match_key=key, follows_key=key)


def test_every_type_of_question_with_an_order_or_a_key_is_plotted(owner, owner_client):
    rounds = two_rounds(quiz_of_every_type(owner))
    simulate_both(rounds, 8)

    comparison = comparison_of(rounds[1])

    plotted = ["band", "estimate", "interval", "choice", "multiple", "ranking", "rating"]
    assert list(comparison.document.charts) == ["change", *(f"change-{key}" for key in plotted)]
    assert b"Matched people" in render(comparison.document.charts["change-band"])
    assert json.loads(json.dumps(comparison.as_json(), allow_nan=False)) == comparison.as_json()
    assert "includes simulated responses" in results(rounds)
    for address in re.findall(r'<img src="([^"]+)"', owner_client.get(reverse("comparison", args=["after"])).text):
        assert owner_client.get(address)["Content-Type"] == "image/svg+xml"


def test_a_page_that_is_out_of_date_is_told_that_its_figure_is_newer(rounds, owner_client):
    add(rounds, 3, WRONG, RIGHT)
    address = re.search(r'<img src="([^"]+)"', owner_client.get(reverse("comparison", args=["after"])).text)[1]
    assert "After minus before" in owner_client.get(address).text

    add(rounds, 1, WRONG, RIGHT)

    assert "Newer than this page" in owner_client.get(address).text
    assert owner_client.get(f"{address}&download=1")["Location"] == reverse("comparison", args=["after"])


def test_queries_do_not_grow_with_people(rounds):
    counts = []
    for people in (3, 30):
        simulate_both(rounds, people)
        with CaptureQueriesContext(connection) as queries:
            comparison_of(rounds[1])
        counts.append(len(queries))

    assert counts[0] == counts[1]


@pytest.mark.parametrize("arguments", [[], ["change", "svg"], ["change-q1", "png"]])
def test_only_the_quizs_organisers_get_in(rounds, client, owner_client, outsider_client, arguments):
    add(rounds, 3, WRONG, RIGHT)
    address = reverse("comparison-figure" if arguments else "comparison", args=["after", *arguments])

    assert "/login/" in client.get(address)["Location"]
    assert (outsider_client.get(address).status_code, owner_client.get(address).status_code) == (404, 200)


@pytest.mark.parametrize("arguments", [["nothing", "svg"], ["change", "exe"]])
def test_an_unknown_figure_is_not_found(rounds, owner_client, arguments):
    add(rounds, 3, WRONG, RIGHT)

    assert owner_client.get(reverse("comparison-figure", args=["after", *arguments])).status_code == 404


@pytest.mark.parametrize("waiting", [0, 1])
def test_the_page_names_the_round_whose_answers_are_all_waiting(rounds, owner_client, waiting):
    for round in rounds * 3:
        respond(round, q1=1)
    close_round(round=rounds[1 - waiting])

    page = owner_client.get(reverse("comparison", args=["after"])).text

    assert f"waiting for round “{rounds[waiting].slug}”. 3 responses are saved but not shown yet." in page
    assert "nothing to compare" not in page
