"""With an anonymous shared link, no two views differ by fewer people than the minimum."""

import csv
import io
import itertools
import json
import re
from collections import Counter
from datetime import timedelta
from random import Random

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.utils import timezone
from openpyxl import load_workbook

from quizzes.errors import Refused
from quizzes.models import Round
from quizzes.respond.simulation import simulate
from quizzes.rounds.actions import close_round, open_now, open_round
from quizzes.rounds.groups import GroupEdit, edit_groups
from quizzes.storage import queries
from tests.support import make_question, make_quiz, respond

ROUND = "/admin/rounds/ward/"
GROUPS = ("staff", "fellow", "nurse")


@pytest.fixture
def ward(owner):
    """Its first question asks for a word, by which a test can tell who is in a view."""
    quiz = make_quiz(make_question("text", "word"), make_question("choice", "pick"), owner=owner)
    return lambda **fields: open_round(quiz=quiz, slug="ward", invited=dict.fromkeys(GROUPS), **fields)


def answer(round, group, *numbers):
    return [respond(round, group, word=f"person-{number}-", pick=1 + number % 2) for number in numbers]


def download(client, format):
    return client.get(f"{ROUND}export/{format}/").getvalue()


def people_in(text):
    return frozenset(map(int, re.findall(r"person-(\d+)-", text)))


def by_group(client):
    groups = {}
    for row in csv.DictReader(io.StringIO(download(client, "csv").decode("utf-8-sig"))):
        groups[row["group"]] = groups.get(row["group"], frozenset()) | people_in(row["word"])
    return groups


def sizes(client):
    return {label: len(people) for label, people in by_group(client).items()}


def check_that_all_views_agree(client, groups, feedback):
    shown = frozenset().union(*groups.values())
    report = json.loads(download(client, "json"))
    cells = (cell for sheet in load_workbook(io.BytesIO(download(client, "xlsx"))) for cell in sheet.values)
    texts = (client.get(f"{ROUND}report/").text, str(report), download(client, "long").decode(), str(list(cells)))
    assert [people_in(text) for text in texts] == [shown] * 4
    assert {label: n for label, n in report["questions"]["pick"]["answered_by_group"].items() if n} == {
        label: len(people) for label, people in groups.items()
    }
    compared = re.search(r"of the (\d+) who answered", Client().get(feedback).text)
    assert int(compared[1] if compared else 0) == len(shown)


@pytest.mark.parametrize(("seed", "minimum"), [(0, 3), (1, 3), (2, 3), (3, 2), (4, 4), (5, 2)])
def test_no_two_views_differ_by_fewer_people_than_the_minimum(ward, owner_client, seed, minimum):
    round, random = ward(minimum_group=minimum), Random(seed)
    links, views = {0: answer(round, "staff", 0)[0]}, [{}]
    for number in range(1, 55):
        chance = random.random()
        round.refresh_from_db()
        if round.has_closed:
            open_now(round=round)
        elif chance < 0.12:
            close_round(round=round)
        elif chance < 0.2 and len(links) > 1:
            person = random.choice(sorted(links)[1:])
            if "have been withdrawn" in Client().post(f"{links[person]}withdraw/").text:
                del links[person]
        else:
            links[number] = answer(round, random.choices(GROUPS, (6, 3, 1))[0], number)[0]

        assert re.search(rf"\b{len(links)} (person has|people have) answered", owner_client.get(ROUND).text)
        if (groups := by_group(owner_client)) != views[-1]:
            views.append(groups)
            check_that_all_views_agree(owner_client, groups, links[0])

    assert len(views) > 3
    for earlier, later in itertools.combinations(views, 2):
        for people in later.values():
            # Every group of the earlier view that is part of this one is subtracted from it.
            before = frozenset().union(*(others for others in earlier.values() if others & people))
            assert people == before or len(people - before) >= minimum
            assert not (before - people) & frozenset().union(*later.values()), "a merged group was split again"


def test_twice_the_minimum_releases_the_minimum_and_closing_releases_the_rest(ward, owner_client):
    round, seen = ward(), []
    for number in range(10):
        answer(round, "staff", number)
        seen.append(sum(sizes(owner_client).values()))
    close_round(round=round)

    assert seen == [0, 0, 0, 0, 0, 3, 3, 3, 6, 6]
    assert by_group(owner_client) == {"staff": frozenset(range(10))}


def test_who_is_released_does_not_follow_their_order(ward, owner_client):
    round, firsts = ward(), Counter()
    for _ in range(12):
        round.responses.all().delete()
        Round.objects.revise()
        answer(round, "staff", *range(6))
        firsts[by_group(owner_client)["staff"]] += 1

    assert len(firsts) > 2


def test_a_round_that_closes_by_the_clock_releases_the_rest(ward, owner_client):
    round = ward()
    links = answer(round, "staff", *range(4))
    Round.objects.update(closes_at=timezone.now() - timedelta(microseconds=1))
    Round.objects.revise()

    assert "of the 4 who answered" in Client().get(links[0]).text
    assert sizes(owner_client) == {"staff": 4}


def test_groups_that_were_shown_together_are_never_shown_apart(ward, owner_client):
    round = ward()
    answer(round, "staff", *range(4))
    answer(round, "fellow", 4)
    close_round(round=round)
    assert sizes(owner_client) == {"staff + fellow": 5}

    open_now(round=round)
    answer(round, "fellow", *range(5, 11))

    assert sizes(owner_client) == {"staff + fellow": 8}


def test_a_small_remainder_after_reopening_is_counted_but_not_shown(ward, owner_client):
    round = ward()
    answer(round, "staff", *range(4))
    close_round(round=round)
    assert sizes(owner_client) == {"staff": 4}
    open_now(round=round)
    answer(round, "staff", 4, 5)
    close_round(round=round)

    report = json.loads(download(owner_client, "json"))
    assert (report["respondents"], report["waiting"]) == (4, 2)
    assert "In all, 6 people responded." in report["results"][0]
    for page in (ROUND, f"{ROUND}report/"):
        assert "2 responses are counted but not shown" in owner_client.get(page).text


def test_someone_who_has_answered_once_is_told_when_results_appear(ward, owner_client, capsys):
    answer(ward(), "staff", 1)

    call_command("export_responses", "ward")

    output = capsys.readouterr()
    assert len(output.out.splitlines()) == 1
    for text in (owner_client.get(ROUND).text, owner_client.get(f"{ROUND}report/").text, output.err):
        assert "One response is saved but not shown yet" in text
        assert "starting once 6 people in a group have answered" in text


def test_nothing_waits_with_a_minimum_of_one(ward, owner_client):
    answer(ward(minimum_group=1), "nurse", 1)

    assert by_group(owner_client) == {"nurse": {1}}


def test_simulated_responses_do_not_help_to_release_real_ones(ward, owner_client):
    round = ward()
    simulate(round=round, people={"staff": 10})
    answer(round, "staff", 1)
    close_round(round=round)

    assert by_group(owner_client) == {"staff": frozenset()}


def test_a_withdrawn_response_leaves_the_results_with_the_next_step(ward, owner_client):
    round = ward()
    links = answer(round, "staff", *range(6))
    shown = by_group(owner_client)["staff"]
    leaver = min(shown)

    assert "when the results next change" in Client().post(f"{links[leaver]}withdraw/").text
    assert by_group(owner_client)["staff"] == shown
    assert "5 people have answered" in owner_client.get(ROUND).text
    assert "5 responses" in owner_client.get("/admin/").text

    close_round(round=round)
    assert by_group(owner_client)["staff"] == frozenset(range(6)) - {leaver}
    assert round.responses.count() == 5


def test_a_withdrawal_that_no_step_could_hide_is_refused(ward, owner_client):
    round = ward()
    links = answer(round, "staff", *range(4))
    close_round(round=round)
    assert sizes(owner_client) == {"staff": 4}
    open_now(round=round)

    assert "cannot be withdrawn just now" in Client().post(f"{links[0]}withdraw/").text
    assert Client().get(links[0]).status_code == 200


def test_finding_the_waiting_responses_does_not_read_the_others(db):
    if connection.vendor != "sqlite":
        pytest.skip("reads SQLite's query plan")
    with connection.cursor() as cursor:
        cursor.execute(f"EXPLAIN QUERY PLAN SELECT id, group_id {queries._PENDING}", [1])
        assert "pending_responses" in str(cursor.fetchall())


def test_trying_to_remove_a_group_does_not_tell_whether_a_waiting_person_is_in_it(ward):
    round = ward()
    answer(round, "staff", 1)

    for group in round.groups.all():
        with pytest.raises(Refused, match="people have begun to answer"):
            edit_groups(round=round, edits=[GroupEdit(group.pk, "")])
