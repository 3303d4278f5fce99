from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from quizzes.errors import Refused
from quizzes.rounds.actions import open_round
from tests.quizzes.imports.support import answers_to, problems
from tests.quizzes.types.support import from_file, left_out_of_banks, posted
from tests.quizzes.views.organiser.support import edit, soup, text_of
from tests.support import make_question, make_quiz, respond

OPTIONS = [{"label": "Aspirin", "correct": True}, {"label": "Heparin"}, {"label": "Neither"}]


def round_with(owner, exclusive="Neither"):
    question = make_question("multiple", options=OPTIONS, settings={"exclusive": exclusive})
    round = open_round(quiz=make_quiz(question, owner=owner), slug="ward", minimum_group=1)
    return round, round.quiz.questions.get()


def test_the_form_refuses_it_with_another_tick_and_keeps_both(owner):
    round, question = round_with(owner)

    page = posted(round, question.behaviour.form_data(question.behaviour.read_cell("Aspirin; Neither")))

    assert text_of(page, ".question .problem") == "Tick either “Neither” or other options, not both."
    assert len(soup(page).select(".question input[checked]")) == 2
    assert round.responses.count() == 0


@pytest.mark.parametrize(
    "file",
    [
        "id,q1\n1,Heparin\n2,Aspirin;Neither\n",
        "id,q1\n1,2\n2,1;3\n",
        "q1___1,q1___2,q1___3\n0,1,0\n1,0,1\n",
    ],
)
def test_an_import_names_a_row_that_has_it_with_another_tick(owner, owner_client, file):
    round, _question = round_with(owner)

    said = problems(round, file)
    page = owner_client.post("/admin/rounds/ward/import/", {"file": SimpleUploadedFile("a.csv", file.encode())})

    assert "Row 3" in said
    assert "is not allowed. Tick either “Neither”" in said
    assert "is not allowed. Tick either “Neither”" in text_of(page)
    assert "('1'" not in text_of(page)
    assert answers_to("q1", round, "id,q1\n1,Neither\n2,Aspirin;Heparin\n") == ["Neither", "Aspirin; Heparin"]


def test_a_guess_is_one_of_the_allowed_sets_and_a_bank_names_the_loss(owner):
    round, question = round_with(owner)
    behaviour, random = question.behaviour, Random(0)

    sampled = {behaviour.describe(behaviour.sample(random)) for _ in range(60)}

    assert sampled == {"Aspirin", "Heparin", "Aspirin; Heparin", "Neither"}
    assert behaviour.guessing.right == 1 / 4
    assert all("excludes the others" in said for said in left_out_of_banks(round.quiz))


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("options: [A, B]", "not one of the options"),
        ("options: [Z, A]", "End the list"),
        ("options: [Z]", "End the list"),
        ("options: [A, Z]\n  correct: [A, Z]", "cannot be right together"),
    ],
)
def test_it_must_be_the_last_option_and_not_right_with_others(more, cause):
    with pytest.raises(Refused, match=cause):
        from_file("multiple", "{exclusive: Z}", more)


@pytest.mark.parametrize(("before", "after", "is_saved"), [("", "Neither", False), ("Neither", "", True)])
def test_an_answered_option_cannot_become_exclusive(owner, owner_client, before, after, is_saved):
    round, question = round_with(owner, before)
    respond(round, q1="Aspirin")

    edit(owner_client, question, {"settings-exclusive": after})

    assert (round.quiz.questions.get().settings != question.settings) == is_saved
