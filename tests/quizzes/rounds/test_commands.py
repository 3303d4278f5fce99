import io

import pytest
from django.core.management import CommandError, call_command

from quizzes.models import Round
from quizzes.rounds.actions import open_round
from tests.quizzes.rounds.support import answer_as, invitation_of, invited, with_roster
from tests.support import respond


def run(line, *more):
    out, err = io.StringIO(), io.StringIO()
    call_command(*line.split(), *more, stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def test_a_round_is_opened_closed_and_followed(mviv):
    printed = run("open_round mviv first --invited staff=36 fellow=22 --named")
    run("close_round first")
    run("open_round mviv second --named --follows first")
    second, first = Round.objects.all()
    assert printed == (f"{first.link}\n", "")
    assert (first.named, first.has_closed, second.follows) == (True, True, first)
    assert invited(first) == invited(second) == {"staff": 36, "fellow": 22}


def test_a_follow_up_keeps_the_consent_text_and_the_minimum(mviv):
    settings = {"consent": "Take part?", "minimum_group": 5, "feedback": "live", "time_zone": "America/Toronto"}
    open_round(quiz=mviv, slug="first", **settings)
    run("open_round mviv second --follows first")
    assert Round.objects.values(*settings).get(slug="second") == settings


def test_a_follow_up_of_a_named_round_is_named(mviv):
    run("open_round mviv first --named")
    run("open_round mviv second --follows first")
    assert Round.objects.get(slug="second").named


def test_a_roster_gives_personal_links(mviv, tmp_path):
    (file := tmp_path / "list.csv").write_text("email,group\nperson1@example.org,staff\nperson2@example.org,fellow\n,x")
    notes = run("open_round mviv ward --roster", file)[1]
    round = Round.objects.get()
    answer_as(round, 1)
    rows = [f"person{n}@example.org,{invitation_of(round, n).link}" for n in (1, 2)]

    assert "quizsite invitations ward" in notes
    assert "Left out row 4" in notes
    assert run("invitations ward")[0].splitlines() == ["email,link", *rows]
    assert run("invitations ward --unanswered")[0].splitlines() == ["email,link", rows[1]]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("open_round none new", "no quiz called"),
        ("open_round mviv ward", "already a round"),
        ("open_round mviv a/b", "no spaces or accents"),
        ("open_round mviv new --invited staff", "such as staff=36"),
        ("open_round mviv new --invited staff=-1", "such as staff=36"),
        ("open_round mviv new --invited staff=1 Staff=2", "twice"),
        ("open_round mviv new --named --follows ward", "both be named"),
        ("open_round mviv new --roster missing.csv", "No such file"),
        ("open_round mviv new --roster faulty.csv", "row 2"),
        ("close_round none", "no round called"),
        ("invitations ward", "no roster"),
    ],
)
def test_bad_input_says_why_and_changes_nothing(round, tmp_path, monkeypatch, line, reason):
    (tmp_path / "faulty.csv").write_text("a@example.org\nb@example")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(CommandError, match=reason):
        run(line)
    assert Round.objects.get() == round


def test_closing_a_sealed_round_says_if_it_has_too_few_answers(round):
    answer_as(with_roster(round), 1)
    assert "will never be shown" in run("close_round ward")[1]


@pytest.mark.parametrize("typed", ["", "--invited staff=1 fellow=1", "--invited staff=36 fellow=22"])
@pytest.mark.parametrize("groups", [("staff", "fellow", ""), ("", "", "")])
def test_the_report_counts_everyone_on_the_roster_as_invited(mviv, tmp_path, typed, groups):
    rows = (f"person{number}@example.org,{group}" for number, group in enumerate(groups, 1))
    (file := tmp_path / "list.csv").write_text("\n".join(["Email,Group", *rows]))
    run(f"open_round mviv ward --named {typed} --roster", file)
    round = Round.objects.get()
    respond(round, "staff", link=invitation_of(round, 3).link, q1=1, q2=1, q3=1)
    assert "We invited 3 people" in run("report ward")[0]
