"""Importing, importing again and undoing, as actions and from the command line."""

import json

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from quizzes.errors import Refused
from quizzes.imports.actions import import_responses, undo_import
from quizzes.models import Invitation, Response, Round
from quizzes.respond.simulation import simulate
from quizzes.rounds.actions import open_round
from quizzes.storage import tokens
from quizzes.upkeep.catch_up import catch_up
from tests.quizzes.imports.support import WARD, WARD_READ, answers_to, bag, plan_for, problems, read, run, store, stored
from tests.support import respond

PEOPLE = "Last name,First name,Email,q1,q2,q3\n1,Person,One@example.org,1,1,1\n2,Person,,2,2,2\n"
NEW_ROW = "4,<1%,1-4.9%,<25%,fellow\n"


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "ward.csv").write_text(text)
        return tmp_path / "ward.csv"

    return write


def test_the_mviv_responses_give_the_published_counts(round, reference):
    output = run("ward", reference / "mviv/responses.csv")
    assert output.startswith("Imported 19 responses")
    assert "group: column E (q4)" in output
    expected = json.loads((reference / "mviv/expected.json").read_text())
    for question in round.quiz.questions.all():
        for group, counts in expected["questions"][question.key]["counts"].items():
            given = [response.answers[question.field_name] for response in round.responses.filter(group__label=group)]
            assert [given.count(option.id) for option in question.behaviour.options] == counts


def test_the_command_imports_lists_and_undoes(round, file):
    assert run("ward", file(WARD), "--dry-run").startswith("Would import 3 responses")
    assert not round.responses.exists()
    output = run("ward", file(WARD))
    number = round.imports.get().pk
    assert (f"--undo {number}" in output, stored(round)) == (True, bag(WARD_READ))
    assert run("ward", "--list").endswith("\t3\tward.csv\n")
    assert run("ward", "--undo", number) == "Responses removed from ward: 3.\n"
    with pytest.raises(CommandError, match="no such import"):
        run("ward", "--undo", number)


def test_the_command_says_what_to_specify(round, file):
    path = file(WARD.replace("q1,q2", "before,after").replace("fellow", "trainee"))
    with pytest.raises(CommandError, match=r"(?s)Nothing was imported.*--column B=q1.*--value group trainee"):
        run("ward", path)
    run("ward", path, "--column", "B=q1", "--column", "after=q2", "--value", "group", "trainee", "fellow")
    assert stored(round) == bag(WARD_READ)


def test_one_unreadable_cell_stops_everything(round, file):
    with pytest.raises(CommandError, match=r"Row 4, column D \(q3\): “half”"):
        run("ward", file(WARD.replace("25-50%", "half")))
    assert not round.responses.exists()


def test_a_failure_while_writing_leaves_nothing(round, monkeypatch):
    monkeypatch.setattr("quizzes.storage.tokens.random_id", lambda: 1)
    with pytest.raises(Exception, match=r"(?i)unique"):
        store(round, WARD.replace("fellow", "nurse"), add_groups=True)
    assert (round.responses.count(), round.imports.count(), round.groups.count()) == (0, 0, 2)


def test_an_anonymous_round_keeps_nothing_of_who_or_in_what_order(round):
    with CaptureQueriesContext(connection) as queries:
        store(round, PEOPLE + "".join(f"{n},Person,,{1 + n // 20},1,1\n" for n in range(3, 100)))
    assert "Person" not in str(queries.captured_queries)
    assert set(round.responses.values_list("name", "match_key", "follows_key", "proof")) == {("", "", "", "")}
    first = round.quiz.questions.first()
    order = [first.behaviour.by_id[one.answers[first.field_name]].number for one in round.responses.order_by("pk")]
    assert order[2:] != sorted(order[2:])


def test_a_named_round_keeps_names_and_joins_the_roster(mviv):
    round = open_round(quiz=mviv, slug="named", named=True, invited={"staff": 2, "fellow": 2})
    invitation = Invitation.objects.create(round=round, email="one@example.org", group=round.groups.last())
    batch = store(round, PEOPLE)
    assert set(round.responses.values_list("name", "match_key", "follows_key", "invitation", "group__label")) == {
        ("Person 1", *[tokens.person_key("one@example.org")] * 2, invitation.pk, "fellow"),
        ("Person 2", *[tokens.person_key("Person 2")] * 2, None, None),
    }
    assert Invitation.objects.get().used
    assert "in the round already" in problems(round, PEOPLE.replace("1,1,1", "5,5,5"))
    assert len(read(round, "name,q1,q2,q3\nPerson 3,3,3,3\n")) == 1
    undo_import(round=round, number=batch.pk)
    assert not Invitation.objects.get().used


def test_a_sealed_round_takes_no_import_and_undoes_none(round):
    batch = store(round, WARD)
    plan = plan_for(round, WARD, repeats="keep")
    round.personal_links = True
    round.save()
    with pytest.raises(Refused, match="none can be undone"):
        undo_import(round=round, number=batch.pk)
    with pytest.raises(Refused, match="takes no imports"):
        plan_for(round, WARD)
    with pytest.raises(Refused, match="The round changed"):
        import_responses(plan=plan)


def test_one_plan_is_carried_out_once(round):
    plan = plan_for(round, WARD)
    import_responses(plan=plan)
    with pytest.raises(Refused, match="The round changed"):
        import_responses(plan=plan)
    assert round.responses.count() == 3


@pytest.mark.parametrize(
    "again",
    [WARD, WARD.upper().replace(",", "\t"), "q3,q2,q1\n2,1,5\n1,2,1\n", "q1,q2,role\n5,1,staff\n"],
    ids=["same", "saved another way", "some rows as numbers", "fewer questions"],
)
def test_the_same_responses_are_not_counted_twice(round, again):
    store(round, WARD)
    assert "in the round already" in problems(round, again)
    assert "in the round already" in problems(round, again, repeats="skip")


def test_a_later_export_adds_only_its_new_rows(round):
    store(round, WARD)
    later = WARD.replace("\n", "\n" + NEW_ROW, 1)
    assert "Of the 4 responses in this file, the round seems to have 3 already" in problems(round, later)
    assert len(read(round, later, repeats="keep")) == 4
    store(round, later, repeats="skip")
    assert stored(round) == bag([*WARD_READ, WARD_READ[0] | {"group": "fellow"}])
    assert "Every response" in problems(round, later)


def test_another_cohort_may_agree_here_and_there(round):
    store(round, WARD)
    plan = plan_for(round, "q1,q2,q3,group\n1,2,1,staff\n2,2,2,staff\n3,3,3,staff\n")
    assert (plan.problems, len(plan.records)) == ([], 3)
    assert "perhaps by chance: 1" in plan.notes[1]


def test_a_later_export_keeps_new_rows_that_agree_with_another_cohort(round):
    def file(*rows):
        return "q1,q2,q3,group\n" + "".join(f"{n},{n},1,staff\n" for n in rows)

    store(round, file(1, 2, 5, 5))
    store(round, file(1, 3, 3, 4), repeats="keep")
    assert answers_to("q1", round, file(1, 3, 3, 4, 2), repeats="skip") == ["1-4.9%"]


def test_a_dry_run_undoes_nothing(round):
    with pytest.raises(CommandError, match="goes with a FILE"):
        call_command("import_responses", "ward", "--undo", store(round, WARD).pk, "--dry-run")
    assert round.responses.count() == 3


def test_undoing_removes_only_what_the_import_added(round):
    respond(round, "staff", q1=2, q2=2, q3=2)
    batch = store(round, WARD.replace("fellow", "nurse"), add_groups=True)
    other = open_round(quiz=round.quiz, slug="other")
    with pytest.raises(Refused):
        undo_import(round=other, number=batch.pk)
    before = Round.objects.get(pk=round.pk).revision
    assert undo_import(round=round, number=batch.pk) == 3
    assert Response.objects.get().proof
    assert [group.label for group in round.groups.all()] == ["staff", "fellow"]
    assert Round.objects.get(pk=round.pk).revision != before


def test_the_simulated_label_goes_with_the_last_simulated_response(round):
    def undo(batch):
        undo_import(round=round, number=batch.pk)
        return Round.objects.get(pk=round.pk).simulated

    file = "q1,q2,q3,simulated\n1,1,1,yes\n"
    respond(round, "staff", q1=2, q2=2, q3=2)
    store(round, WARD)
    first, second = (store(round, file, repeats="keep") for _ in range(2))
    assert [undo(first), undo(second)] == [True, False]
    simulate(round=round, people={"staff": 1})
    assert undo(store(round, file, repeats="keep"))


def test_a_large_undo_that_is_cut_short_can_be_finished(round, owner_client, monkeypatch):
    def stop():
        raise KeyboardInterrupt

    batch = store(round, "q1,q2,q3,group\n" + "1,2,3,staff\n" * 3_010)
    monkeypatch.setattr("time.sleep", lambda seconds: stop())
    if connection.vendor == "sqlite":
        with pytest.raises(KeyboardInterrupt):
            undo_import(round=round, number=batch.pk)
        assert "Partly undone" in owner_client.get("/admin/rounds/ward/import/").text
        with pytest.raises(Refused, match="Undo it again first"):
            plan_for(round, WARD)
        monkeypatch.undo()
    undo_import(round=round, number=batch.pk)
    assert (round.responses.count(), round.imports.count()) == (0, 0)


def test_a_restart_finishes_an_undo_and_leaves_other_imports(round):
    kept, undone = store(round, WARD), store(round, "q1,q2,q3,group\n1,2,3,staff\n", repeats="keep")
    round.imports.filter(pk=undone.pk).update(undoing=True)
    catch_up()
    assert (list(round.imports.all()), stored(round)) == ([kept], bag(WARD_READ))


def test_queries_do_not_grow_with_the_file(mviv):
    def queries(rows):
        round = open_round(quiz=mviv, slug=f"of-{rows}")
        with CaptureQueriesContext(connection) as captured:
            undo_import(round=round, number=store(round, "q1,q2,q3,group\n" + "1,2,3,staff\n" * rows).pk)
        return len(captured)

    assert queries(2) == queries(1500)
