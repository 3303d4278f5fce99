from collections import Counter
from random import Random

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from quizzes.authoring.randomising import Arm, Design, change_design
from quizzes.models import Allocation, Stratum
from quizzes.respond.sitting import sitting_for
from quizzes.roster.actions import add_people
from quizzes.roster.reading import Person
from quizzes.rounds.actions import close_round, delete_round, open_round
from quizzes.storage.allocations import next_arm
from quizzes.storage.paper import paper_of
from tests.support import form_data, hidden_fields, make_question, make_quiz, path_of
from tests.trial import Visitor, trial_round

pytestmark = pytest.mark.django_db


def roster_round(people=1, **fields):
    round = trial_round(invited={"staff": None, "fellow": None}, **fields)
    add_people(round=round, people=[Person(f"p{n}@example.org", "", ("staff", "fellow")[n % 2]) for n in range(people)])
    return round


@pytest.mark.parametrize("arms", ["ab", "abc", "abcd"])
def test_blocks_keep_arms_level_and_favour_none(arms):
    random, firsts, gaps = Random(1), Counter(), set()
    for _ in range(600):
        stratum = Stratum()
        firsts[next_arm(stratum, arms, random)] += 1
        for _ in range(20):
            next_arm(stratum, arms, random)
            gaps.add(max(stratum.allocated.values()) - min(stratum.allocated.values()))

    assert gaps == {0, 1, 2}
    assert all(abs(firsts[arm] - 600 / len(arms)) < 40 for arm in arms)


def test_each_person_sees_one_arm_keeps_it_and_is_stored_in_it():
    round, arms = trial_round(), Counter()
    for _ in range(8):
        visitor = Visitor(round)
        arm = visitor.arm
        assert [visitor.load(), visitor.load()] == [arm, arm]
        assert ("Why that one" in visitor.page.text, "of the dead" in visitor.page.text) == (arm == "loss",) * 2
        assert arm not in visitor.page.text.split('id="answers"')[1].replace("again", "")
        reply = visitor.send(why="Because", extra={"arm": "loss" if arm == "gain" else "gain"})
        assert visitor.send(why="Because")["Location"] == reply["Location"]
        assert ("400 will" in visitor.client.get(reply["Location"]).text) == (arm == "loss")
        arms[arm] += 1

    assert Counter((each.arm, len(each.answers)) for each in round.responses.all()) == {
        ("gain", 1): arms["gain"],
        ("loss", 2): arms["loss"],
    }
    assert (round.strata.get().allocated, Allocation.objects.count()) == (arms, 0)


def test_a_personal_link_keeps_its_arm_on_any_device_and_forgets_it_once_used():
    round = roster_round(12)
    for invitation in round.invitations.all():
        first, second = Visitor(round, invitation.link), Visitor(round, invitation.link)
        assert first.arm == second.arm
        assert second.send().status_code == 303
        assert (first.send().status_code, Visitor(round, invitation.link).arm) == (409, "")

    assert not Allocation.objects.exists()
    assert [sum(stratum.allocated.values()) for stratum in round.strata.all()] == [6, 6]


def test_a_named_person_who_withdraws_returns_to_their_arm():
    round = roster_round(named=True)
    visitor = Visitor(round, round.invitations.get().link)
    visitor.client.post(visitor.send()["Location"] + "withdraw/")

    assert Visitor(round, round.invitations.get().link).arm == visitor.arm
    assert sum(round.strata.get().allocated.values()) == 1


def test_answers_to_a_form_that_had_no_arm_are_given_back_and_not_stored(owner):
    round = open_round(quiz=make_quiz(make_question("text")), slug="plain")
    client, path = Client(), path_of(round.link)
    data = hidden_fields(client.get(path)) | form_data(round, q1="My own words")
    change_design(quiz=round.quiz, design=Design(arms=[Arm("a"), Arm("b")]), by=owner)

    reply = client.post(path, data)

    assert (reply.status_code, "My own words" in reply.text, round.responses.count()) == (409, True, 0)
    assert client.post(path, data).status_code == 303
    assert round.responses.get().arm in ("a", "b")


def test_no_arm_is_drawn_for_a_link_checker_or_in_a_closed_round():
    round = trial_round()
    Client().head(path_of(round.link))
    close_round(round=round)

    assert Visitor(round).send().status_code == 409
    assert not Stratum.objects.exists()


def test_a_plain_form_takes_one_query_which_only_reads(client, round):
    client.get(path_of(round.link))
    with CaptureQueriesContext(connection) as queries:
        client.get(path_of(round.link))

    assert [query["sql"].split()[0] for query in queries] == ["SELECT"]


def test_feedback_compares_a_person_with_their_own_arm():
    round, pages = trial_round(minimum_group=1), {}
    for _ in range(6):
        visitor = Visitor(round)
        pages[visitor.arm] = visitor.send(q1="Certain" if visitor.arm == "gain" else "Gamble")["Location"]
        Client().get(pages[visitor.arm])

    for recounted in (False, True):
        if recounted:
            round.save()
        for arm, path in pages.items():
            people, page = round.responses.filter(arm=arm).count(), Client().get(path).text
            assert f'value="{people}" max="{people}"' in page


def shuffled_round():
    options = [{"label": f"Option {letter}"} for letter in "ABCDEF"]
    questions = [make_question(type, type, options=options, shuffle=True) for type in ("choice", "multiple", "ranking")]
    ordered = [make_question("rating", "before"), make_question("rating", "after"), make_question("band", "band")]
    return open_round(quiz=make_quiz(*questions, *ordered, pairs=[("before", "after")], shuffle=True), slug="mixed")


def test_shuffling_varies_the_order_but_not_of_bands_ratings_or_a_pair():
    paper = paper_of(shuffled_round())
    sittings = [sitting_for(paper, seed=seed).questions for seed in range(1, 40)]
    orders = {(each.key, tuple(each.behaviour.shown_options)) for sitting in sittings for each in sitting}
    keys = [[question.key for question in sitting] for sitting in sittings]

    assert {key: count > 1 for key, count in Counter(key for key, _order in orders).items()} == {
        **dict.fromkeys(["choice", "multiple", "ranking"], True),
        **dict.fromkeys(["before", "after", "band"], False),
    }
    assert len({each[0] for each in keys}) == 5
    assert all(each.index("before") < each.index("after") for each in keys)


def test_a_response_keeps_the_seed_of_the_order_that_was_shown(client):
    round = shuffled_round()
    first, again = (client.get(path_of(round.link)) for _ in range(2))
    cells = {"choice": 1, "multiple": 1, "ranking": "1;2;3;4;5;6", "before": 1, "after": 1, "band": 1}
    client.post(path_of(round.link), hidden_fields(first) | form_data(round, **cells))

    sitting = sitting_for(paper_of(round), seed=round.responses.get().seed)
    choice = next(question for question in sitting.questions if question.key == "choice")
    for page in (first.text, again.text):
        places = [page.index(question.wording_html) for question in sitting.questions]
        options = [page.index(f'value="{option.id}"') for option in choice.behaviour.shown_options]
        assert (places, options) == (sorted(places), sorted(options))


def test_an_exclusive_option_stays_last_when_the_others_are_shuffled():
    options = [{"label": label} for label in ("A", "B", "C", "None")]
    question = make_question("multiple", options=options, settings={"exclusive": "None"}, shuffle=True)
    orders = [question.as_put("", seed).behaviour.shown_options for seed in range(1, 80)]

    assert [{order[place].label for order in orders} for place in (0, -1)] == [{"A", "B", "C"}, {"None"}]


def test_deleting_a_round_deletes_its_draws():
    round = trial_round()
    Visitor(round)

    delete_round(round=round)

    assert (Allocation.objects.count(), Stratum.objects.count()) == (0, 0)
