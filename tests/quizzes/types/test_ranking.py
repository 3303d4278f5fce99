from itertools import permutations

import pytest
from bs4 import BeautifulSoup
from django.test import Client

from quizzes.errors import Refused
from quizzes.quizfiles.formats import read_quiz
from quizzes.rounds.actions import open_round
from tests.quizzes.exports.support import csv_rows, exported
from tests.quizzes.imports.support import answers_to, as_csv, problems, round_of
from tests.quizzes.views.organiser.support import edit, submit, text_of
from tests.support import hidden_fields, make_question, make_quiz, path_of, report_of, respond

WORDING = "Put these causes in order"
LABELS = ("Sepsis", "Stroke", "Fall, at home")
# Not its own inverse, so that ranks read as options would show.
GIVEN = "Stroke; Fall, at home; Sepsis"


def ranking(*labels, key="none", **fields):
    options = [{"label": label} for label in labels or LABELS]
    return make_question("ranking", wording=WORDING, options=options, settings={"key": key}, **fields)


def file_of(*rows, headings=1):
    return as_csv([["id" if number < headings else number, *row] for number, row in enumerate(rows)])


@pytest.fixture
def graded(owner):
    return open_round(quiz=make_quiz(ranking(key="listed"), owner=owner), slug="ward", minimum_group=1)


def test_only_the_whole_right_order_is_right():
    behaviour = ranking(key="listed").behaviour

    assert [behaviour.grade(order) for order in permutations(behaviour.by_id)] == ["correct", *["wrong"] * 5]
    assert ranking().behaviour.grade(list(behaviour.by_id)) is None


def test_the_order_shown_is_never_the_key_and_seldom_depends_on_it():
    def shown(labels, key="listed"):
        return tuple(option.label for option in ranking(*labels, key=key).behaviour.shown_options)

    orders = {key: shown(key) for key in permutations("ABCD")}

    assert not any(key == order for key, order in orders.items())
    assert max(map(list(orders.values()).count, orders.values())) == 23
    assert shown("AB") == shown("BA")
    assert shown("CAB", key="none") == ("C", "A", "B")


@pytest.mark.parametrize(
    ("ranks", "problem"),
    [
        (["1", "1", "3"], "“Sepsis” and “Stroke” share rank 1. Give each a rank of its own. Not used yet: 2."),
        (["3", "", "1"], "Give a rank to “Stroke” too. Not used yet: 2."),
    ],
)
def test_a_tie_or_a_gap_is_named_and_what_was_chosen_is_kept(db, ranks, problem):
    round, client = round_of(ranking(optional=True)), Client()
    form = client.get(path_of(round.link))
    names = [select["name"] for select in BeautifulSoup(form.text, "html.parser").select("select")]

    page = client.post(path_of(round.link), hidden_fields(form) | dict(zip(names, ranks, strict=True)))

    selects = BeautifulSoup(page.text, "html.parser").select("select")
    assert text_of(page, ".problem") == problem
    assert ["".join(option.text for option in select.select("[selected]")) for select in selects] == ranks
    assert not round.responses.exists()


def test_mean_ranks_and_first_choices_reach_the_report_feedback_and_exports(graded, client):
    pages = [respond(graded, q1=order) for order in ("1;2;3", "2;3;1", "2;1;3", "2;3;1")]

    data = report_of(graded).as_json()["questions"]["q1"]
    assert (data["mean_rank"], *data["first_choices"].values()) == ([2.25, 1.25, 2.5], [1, 3, 0])
    assert (data["correct"], data["correct_order"]) == (1, [1, 2, 3])
    assert "“Stroke” (mean rank 1.3 of 3)" in exported(graded, "html").read().decode()
    assert "Put first: Stroke you 75%" in text_of(client.get(pages[1]))
    wide = next(row for row in csv_rows(graded) if row["q1"] == GIVEN)
    long = next(row for row in csv_rows(graded, "long") if row["answer"] == GIVEN)
    assert [wide[name] for name in ("q1_1", "q1_2", "q1_3", "q1_grade")] == ["3", "1", "2", "wrong"]
    assert (long["option"], long["ticked"]) == ("2", "2; 3; 1")


def test_once_answered_the_key_can_be_corrected_but_no_option_added(graded, owner_client):
    respond(graded, q1=GIVEN)
    question = graded.quiz.questions.get()

    assert "would alter what they meant" in text_of(edit(owner_client, question, {"option-3-label": "Burns"}))
    asking = edit(owner_client, question, {"option-0-place": "3"})
    assert submit(owner_client, asking, press="Save and regrade").status_code == 302
    assert report_of(graded).as_json()["questions"]["q1"]["correct"] == 1


def test_a_quiz_file_says_that_the_listed_order_is_right():
    question = "  - key: q1\n    type: ranking\n    wording: Order\n    options: [B, A]\n    settings: {key: listed}\n"
    draft = read_quiz(f"format: 1\ntitle: Causes\nquestions:\n{question}".encode(), "quiz.yaml")

    assert draft.questions[0].behaviour.key_text == "B; A"


def test_a_label_may_hold_a_semicolon_unless_it_would_read_as_two():
    behaviour = ranking("a; b", "b", "c").behaviour

    assert behaviour.describe(behaviour.read_cell("b; a; b; c")) == "b; a; b; c"
    with pytest.raises(Refused, match="would read as two"):
        ranking("a; b", "a", "b")


BY_LABEL = {
    "Microsoft Forms": file_of([WORDING], ["Stroke;Fall, at home;Sepsis;"], [""]),
    "Qualtrics": file_of(
        ["Q7_1", "Q7_4", "Q7_2"],
        [f"{WORDING} - {label}" for label in reversed(LABELS)],
        [2, 1, 3],
        ["", "", ""],
        headings=2,
    ),
    "SurveyMonkey": as_csv([["Respondent ID", WORDING, "", ""], ["", *LABELS], [1, 3, 1, 2], [2, "", "", ""]]),
    "REDCap labels": file_of(LABELS, ["Third", "1st choice", "2"], ["", "", ""]),
    "pandas": file_of(["q1_sepsis", "q1_stroke", "q1_fall_at_home"], ["3.0", "1.0", "2.0"], ["NA"] * 3),
    "LimeSurvey": file_of([f"{WORDING} [Rank {n}]" for n in (1, 2, 3)], GIVEN.split("; "), ["", "", ""]),
    "LimeSurvey, coded headings": file_of(["Q1[1]", "Q1[2]", "Q1[3]"], GIVEN.split("; "), ["", "", ""]),
}
BY_NUMBER = {
    "one cell": file_of(["q1"], ["2;3;1"], [""]),
    "commas": file_of(["q1"], ["2, 3, 1"], [""]),
    "REDCap": file_of(["q1_1", "q1_2", "q1_3"], [3, 1, 2], ["", "", ""]),
    "LimeSurvey": file_of(["Q1[1]", "Q1[2]", "Q1[3]"], ["A2", "A3", "A1"], ["", "", ""]),
    "ranks": file_of(["q1_rank1", "q1_rank2", "q1_rank3"], [2, 3, 1], ["", "", ""]),
}


@pytest.mark.parametrize("tool", BY_LABEL)
def test_a_file_that_names_the_options_is_read(graded, tool):
    assert answers_to("q1", graded, BY_LABEL[tool]) == [GIVEN]


@pytest.mark.parametrize("tool", BY_NUMBER)
def test_numbered_options_are_read_but_asked_about_where_they_are_listed_as_the_key(graded, tool):
    assert answers_to("q1", round_of(ranking()), BY_NUMBER[tool]) == [GIVEN]
    assert "--read q1=from-1" in problems(graded, BY_NUMBER[tool])
    assert answers_to("q1", graded, BY_NUMBER[tool], ways={"q1": "from-1"}) == [GIVEN]


def test_the_organiser_can_say_what_each_code_means(graded):
    codes = {"A2": "Sepsis", "A3": "Stroke", "A1": "Fall, at home"}

    assert answers_to("q1", graded, BY_NUMBER["LimeSurvey"], values={"q1": codes}) == ["; ".join(LABELS)]


@pytest.mark.parametrize(
    ("rows", "problem"),
    [
        ([["q1"], [GIVEN], ["Stroke;Sepsis"]], "leaves out “Fall, at home”"),
        ([["q1"], [GIVEN], ["Stroke;Stroke;Sepsis"]], "repeats “Stroke”"),
        ([["q1"], ["2;3;1"], ["2;3;4"]], "“4” does not name one of the options"),
        ([["q1_1", "q1_2", "q1_3"], [1, 1, 2]], "share rank 1"),
        ([["q1_1", "q1_2", "q1_3"], [1, "", 2]], "Give a rank to “Stroke”"),
        ([["q1_1", "q1_2", "q1_3"], [1, 2, "-3"]], "“-3” is not a rank from 1 to 3"),
        ([["q1_1", "q1_2", "q1_3"], [1, 2, "2.5"]], "“2.5” is not a rank from 1 to 3"),
        ([["q1_sepsis", "q1_stroke"], [1, 2]], "No column was found for q1.3"),
        ([["Q1[1]", "Q1[2]", "Q1[3]"], [2, 3, 1]], "=q1.rank1"),
    ],
)
def test_what_is_not_a_whole_ranking_or_could_be_two_is_refused(db, rows, problem):
    assert problem in problems(round_of(ranking()), file_of(*rows))
