"""Knowing rows again by their ids or times."""

import pytest

from quizzes.imports.actions import undo_import
from quizzes.imports.rows.fingerprints import HASH_CHARACTERS
from quizzes.rounds.actions import open_round
from tests.quizzes.imports.support import asking, plan_for, problems, round_of, store
from tests.support import respond

BOTH = "id,Timestamp,days\n1,2026-03-01 09:00:10,3\n2,2026-03-01 14:00:20,5\n3,2026-03-01 14:00:30,7\n"
TIMES = "\n".join(line.partition(",")[2] for line in BOTH.splitlines())
IDS = "id,days\n1,3\n2,5\n3,7\n"


@pytest.fixture
def ward(db):
    return round_of(asking("estimate", "days"))


def held(round):
    return sorted(days for response in round.responses.all() for days in response.answers.values())


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (BOTH, "id,Timestamp,days\n2,1 Mar 2026 14:00,5\n4,1 Mar 2026 14:00,7\n", [3, 5, 7, 7]),
        (BOTH, "id,Timestamp,days\n1,2026-09-01 09:00:10,3\n2,2026-09-01 14:00:20,5\n", [3, 3, 5, 5, 7]),
        (BOTH, BOTH.replace("01 14:00:30,7", "09 08:00:00,8"), [3, 5, 8]),
        (BOTH, "id,days\n3.0,7\n4.0,3\n", [3, 3, 5, 7]),
        (IDS, "id,days\n4,3\n5,5\n6,7\n", [3, 3, 5, 5, 7, 7]),
        (IDS, "id,days\n3,8\n4,9\n", [3, 5, 7, 9]),
        (IDS + ",9\n", IDS + ",9\n4,9\n", [3, 5, 7, 9, 9]),
        (TIMES, "Horodateur,days\n2026-03-01 14:00:30,9\n2026-03-01 14:00:30,7\n", [3, 5, 7, 9]),
        (TIMES, "Aikaleima,days\n2026-03-01 14:00:30,7\n2026-03-01 14:00:40,5\n", [3, 5, 5, 7]),
        (TIMES, "Timestamp,days\n01/03/2026 14:00,7\n01/03/2026 09:00,9\n", [3, 5, 7, 9]),
        (TIMES, TIMES.replace(",7", ",8"), [3, 5, 8]),
    ],
    ids=[
        "times saved another way",
        "another survey that counts from 1",
        "an edit that changed the time",
        "ids as decimals",
        "new ids with the same answers",
        "an edit in a partial download",
        "a row without an id",
        "two people in one second",
        "two people in one minute",
        "seconds lost",
        "an edit known by its time",
    ],
)
def test_each_person_is_counted_once(ward, first, second, expected):
    store(ward, first)
    store(ward, second, repeats="skip")
    assert held(ward) == expected


def test_an_edit_that_cannot_be_placed_is_pointed_out_and_its_remedy_works(ward):
    number = store(ward, IDS).pk
    notes = " ".join(plan_for(ward, "id,days\n3,8\n4,9\n", repeats="skip").notes)
    assert f"from import {number}, but other answers: 1 (row 2)" in notes
    undo_import(round=ward, number=number)
    store(ward, "id,days\n1,3\n2,5\n3,8\n4,9\n")
    assert held(ward) == [3, 5, 8, 9]


@pytest.mark.parametrize("first", [TIMES, "days\n3\n5\n7"])
def test_an_edit_that_left_nothing_to_know_it_by_is_pointed_out(ward, first):
    number = store(ward, first).pk
    notes = plan_for(ward, first.replace("14:00:30", "18:00:00").removesuffix("7") + "8").notes
    assert f"Responses of import {number} that are not in this file: 1." in " ".join(notes)


def test_ids_that_come_again_at_other_times_are_pointed_out(ward):
    store(ward, BOTH)
    assert "with other times: row 2–4." in " ".join(plan_for(ward, BOTH.replace("2026", "2027")).notes)
    assert "Every response" in problems(ward, "id,Timestamp,days\n3,3/1/26 2:00 PM,7\n")


def test_a_file_that_shares_only_its_ids_overwrites_nothing(ward):
    store(ward, IDS)
    other = "id,days\n1,10\n2,20\n3,30\n4,40\n"
    assert "--repeats keep if these are other people" in problems(ward, other)
    assert plan_for(ward, other, repeats="skip").corrections == {}


def test_an_edit_in_a_named_round_stays_with_its_person(ward):
    named = open_round(quiz=ward.quiz, slug="named", named=True)
    file = "id,name,days\n1,B,3\n2,A,5\n3,C,7\n4,D,7\n"
    store(named, file)
    store(named, file.replace("B,3", "B,5").replace("A,5", "A,3"), repeats="skip")
    given = sorted((one.name, *one.answers.values()) for one in named.responses.all())
    assert given == [("A", 3), ("B", 5), ("C", 7), ("D", 7)]


def test_the_hashes_are_salted_sorted_and_blind_to_the_answers(ward):
    first, second = (store(ward, BOTH, repeats="keep") for _ in range(2))
    assert set(first.fingerprints.values()).isdisjoint(second.fingerprints.values())
    heading, *rows = BOTH.replace(",3\n", ",99\n").splitlines()
    reordered = plan_for(ward, "\n".join([heading, *reversed(rows)]), repeats="keep")
    assert reordered.fingerprints(first.salt) == first.fingerprints
    assert {len(run) for run in first.fingerprints.values()} == {3 * HASH_CHARACTERS}


def test_a_preview_tells_nothing_of_a_response_that_awaits_release(ward):
    before = plan_for(ward, "days\n7\n").notes
    respond(ward, days=7)
    assert plan_for(ward, "days\n7\n").notes == before
