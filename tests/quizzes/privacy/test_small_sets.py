"""The minimum holds for the people who answered one question, and merged groups are known by identity."""

import csv
import io

import pytest
from django.core.management import call_command

from quizzes.respond.simulation import simulate
from quizzes.rounds.actions import close_round, open_round
from tests.quizzes.exports.support import exported
from tests.support import make_question, make_quiz, path_of, report_of, respond


@pytest.fixture
def closed(owner):
    """Four staff and three fellows answer `q1`, and so many of each answer the optional `q2`."""

    def make(staff, fellows):
        questions = make_question("band", "q1"), make_question("band", "q2", optional=True)
        quiz = make_quiz(*questions, owner=owner, pairs=[("q1", "q2")])
        round = open_round(quiz=quiz, slug="ward", invited={"staff": 9, "fellow": 9})
        for group, people, willing, choice in (("staff", 4, staff, 1), ("fellow", 3, fellows, 2)):
            for person in range(people):
                respond(round, group, q1=1, **({"q2": choice} if person < willing else {}))
        close_round(round=round)
        return round

    return make


def rows_of(round):
    return list(csv.DictReader(io.StringIO(exported(round, "csv").read().decode("utf-8-sig"))))


def test_a_lone_answer_in_a_group_is_merged_with_the_next(closed, owner_client):
    round = closed(staff=4, fellows=1)

    report = report_of(round).as_json()

    assert report["questions"]["q1"]["answered_by_group"] == {"staff": 4, "fellow": 3}
    assert report["questions"]["q2"]["answered_by_group"] == {"staff + fellow": 5}
    assert report["questions"]["q2"]["skipped"] == 2
    assert list(report["pairs"][0]["by_group"]) == ["staff + fellow"]
    assert [each["question"] for each in report["comparisons"]] == ["q1"]
    assert "(n = 1)" not in owner_client.get("/admin/rounds/ward/report/").text


def test_the_report_less_a_data_file_does_not_show_a_lone_answer(closed):
    rows = rows_of(closed(staff=4, fellows=1))

    assert [row["group"] for row in rows if row["q2"]] == ["staff", "staff"]
    assert len(rows) == 7


def test_a_question_that_too_few_answered_is_hidden_everywhere(closed, owner_client):
    round = closed(staff=1, fellows=1)

    report = report_of(round).as_json()

    question = report["questions"]["q2"]
    assert (question["answered"], question["hidden"], question["skipped"], report["pairs"]) == (0, 2, 5, [])
    assert {row["q2"] + row["q2_grade"] for row in rows_of(round)} == {""}
    assert "Too few people answered this question" in owner_client.get("/admin/rounds/ward/report/").text


def test_enough_answers_in_each_group_are_all_shown(closed):
    round = closed(staff=3, fellows=3)

    assert report_of(round).as_json()["questions"]["q2"]["answered_by_group"] == {"staff": 3, "fellow": 3}
    assert sum(bool(row["q2"]) for row in rows_of(round)) == 6


def test_a_plus_sign_in_a_label_does_not_make_a_merged_group(mviv, client):
    round = open_round(quiz=mviv, slug="ward", invited={"RN": 5, "NP": 6, "RN + NP": 7})
    simulate(round=round, people={"RN": 3, "NP": 4, "RN + NP": 5})

    groups = report_of(round).as_json()["groups"]

    assert {label: tuple(group.values()) for label, group in groups.items()} == {
        "RN": (3, 5),
        "NP": (4, 6),
        "RN + NP": (5, 7),
    }
    assert "RN + NP" in client.get(path_of(round.link)).text


@pytest.mark.parametrize(
    ("people", "shown"),
    [
        ({"RN": 1, "NP": 3, "RN + NP": 5}, {"RN + NP′": 4, "RN + NP": 5}),
        ({"RN": 5, "NP": 1, "RN + NP": 3}, {"RN": 5, "NP + RN + NP": 4}),
    ],
)
def test_merged_groups_come_back_from_an_export_as_they_left(mviv, tmp_path, people, shown):
    first, second = (open_round(quiz=mviv, slug=slug, invited=dict.fromkeys(people)) for slug in ("first", "second"))
    simulate(round=first, people=people)
    (tmp_path / "rows.csv").write_bytes(exported(first, "csv").read())

    call_command("import_responses", "second", tmp_path / "rows.csv")

    for round in (first, second):
        assert {label: group["responded"] for label, group in report_of(round).as_json()["groups"].items()} == shown
