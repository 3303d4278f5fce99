import json

import pytest

from quizzes.errors import Refused
from quizzes.imports.notes import column_notes
from quizzes.respond.simulation import simulate
from quizzes.rounds.actions import close_round, open_round
from tests.quizzes.exports.support import csv_rows, exported
from tests.quizzes.imports.support import answers_to, as_csv, plan_for, problems, store
from tests.quizzes.types.support import from_file, left_out_of_banks, posted
from tests.quizzes.views.organiser.support import edit, soup, text_of
from tests.support import cohort_of, make_question, make_quiz, report_of, respond

WORDING = "Which drug do you give?"
OPTIONS = [{"label": "Aspirin", "correct": True}, {"label": "Heparin"}, {"label": "Other"}]
both_types = pytest.mark.parametrize("type", ["choice", "multiple"])


def round_with(owner, type, minimum_group=1, groups=(), options=OPTIONS, **settings):
    question = make_question(type, wording=WORDING, options=options, settings={"other": "Other"} | settings)
    quiz = make_quiz(question, owner=owner, groups=list(groups))
    round = open_round(quiz=quiz, slug="ward", minimum_group=minimum_group, invited=dict.fromkeys(groups))
    return round, quiz.questions.get()


@both_types
def test_text_without_its_option_is_kept_on_the_form_with_an_error(owner, type):
    round, question = round_with(owner, type)
    name = question.field_name

    page = posted(round, {name: question.options[0]["id"], f"{name}-other": '"warfarin"'})
    too_long = posted(round, {name: question.options[2]["id"], f"{name}-other": "a" * 5001})

    assert text_of(page, ".question .problem") == "Choose “Other”, or empty its box."
    assert soup(page).select_one("[data-write-in]")["value"] == '"warfarin"'
    assert "Shorten this" in text_of(too_long, ".question .problem")
    assert round.responses.count() == 0


@both_types
def test_text_stays_text_in_the_report_and_through_exports(owner, owner_client, type):
    round, question = round_with(owner, type)
    texts = ["<b>x</b>", "=1+1", "; Heparin", "Aspirin", "2", "?", "Other: again", "NA"]
    for text in texts:
        respond(round, q1=f"Other: {text}")
    respond(round, q1="Other")
    elsewhere = open_round(quiz=question.quiz, slug="elsewhere")

    page = owner_client.get("/admin/rounds/ward/report/")
    listed = json.loads(exported(round, "json").read())["questions"]["q1"]["other"]["texts"]

    assert "&lt;b&gt;x&lt;/b&gt;" in page.text
    assert "Of the 9 who chose “Other”, 8 wrote:" in text_of(page)
    assert sorted(each["text"] for each in listed) == sorted(texts)
    assert "=1+1" not in [row["q1_other"] for row in csv_rows(round)]
    for format in ("csv", "xlsx"):
        back = answers_to("q1", elsewhere, exported(round, format).read())
        assert sorted(back) == sorted(["Other", *(f"Other: {text}" for text in texts)])


@both_types
def test_text_from_too_few_is_hidden_but_their_choice_counts(owner, type):
    round, question = round_with(owner, type, minimum_group=3)
    for cell in ("Aspirin", "Heparin", "Other", "Other: secret", "Other: secret too"):
        respond(round, q1=cell)
    close_round(round=round)

    assert "secret" not in repr(cohort_of(round).frame[question.field_name].cat.categories)
    assert "too few did for their words to be shown" in repr(report_of(round).document)
    assert all(b"secret" not in exported(round, format).read() for format in ("csv", "long", "json", "dta"))
    assert sorted(row["q1"] for row in csv_rows(round)) == ["Aspirin", "Heparin", "Other", "Other", "Other"]


@both_types
def test_a_lone_text_in_a_group_is_reported_but_not_put_beside_the_group(owner, type):
    round, _question = round_with(owner, type, minimum_group=3, groups=("staff", "fellow"))
    for number in range(6):
        respond(round, "staff", q1=f"Other: usual {number}")
    for cell in ("Aspirin", "Heparin", "Other: lone"):
        respond(round, "fellow", q1=cell)
    close_round(round=round)

    rows = csv_rows(round)

    assert "lone" in repr(report_of(round).document)
    assert sorted(row["q1"] for row in rows if row["group"] == "fellow") == ["Aspirin", "Heparin", "Other"]
    assert sum(bool(row["q1_other"]) for row in rows) == 4


def test_a_report_is_split_by_the_option_and_never_by_the_text(owner, owner_client):
    round, _question = round_with(owner, "choice")
    for cell in ("Aspirin", "Other: a", "Other: b"):
        respond(round, q1=cell)

    assert "Other (n = 2)" in text_of(owner_client.get("/admin/rounds/ward/report/?split=q1")).replace("\xa0", " ")


@pytest.mark.parametrize(
    ("type", "rows", "read"),
    [
        ("choice", [[WORDING], ["Heparin"], ["tea, hot"]], ["Heparin", "Other: tea, hot"]),
        (
            "multiple",
            [[WORDING], ["Heparin"], ["Aspirin, tea, hot"], ["tea"]],
            ["Heparin", "Aspirin; Other: tea, hot", "Other: tea"],
        ),
        ("choice", [["q1", "q1_other"], ["2", ""], ["3", "tea"], ["", "ice"]], ["Heparin", "Other: tea", "Other: ice"]),
        ("choice", [["Q1", "Q1_3_TEXT"], ["Heparin", ""], ["Other", "tea"]], ["Heparin", "Other: tea"]),
        (
            "multiple",
            [["q1", "q1_other"], ["Heparin", ""], ["Aspirin;Other", "tea"]],
            ["Heparin", "Aspirin; Other: tea"],
        ),
        (
            "multiple",
            [["q1___1", "q1___2", "q1___3", "q1_other"], [0, 1, 0, ""], [1, 0, 1, "tea"]],
            ["Heparin", "Aspirin; Other: tea"],
        ),
        (
            "choice",
            [[WORDING, ""], ["Response", "Other (please specify)"], ["Heparin", ""], ["", "tea"]],
            ["Heparin", "Other: tea"],
        ),
        (
            "multiple",
            [
                [WORDING, "", ""],
                ["Aspirin", "Heparin", "Other (please specify)"],
                ["", "Heparin", ""],
                ["Aspirin", "", "tea"],
            ],
            ["Heparin", "Aspirin; Other: tea"],
        ),
    ],
)
def test_imports_find_the_text_in_the_cell_or_beside_it(owner, type, rows, read):
    round, _question = round_with(owner, type)
    ids = ["Respondent ID", *[""] * (len(rows) - len(read) - 1), *range(101, 101 + len(read))]
    file = as_csv([id, *row] for id, row in zip(ids, rows, strict=True))

    assert answers_to("q1", round, file) == read
    store(round, file)
    assert sorted(row["q1"] for row in csv_rows(round)) == sorted(read)


def test_an_import_does_not_take_a_wrong_column_for_text_and_names_text_that_has_no_place(owner):
    round, _question = round_with(owner, "choice")
    beside = plan_for(round, "q1,q1_other\nOther,tea\nHeparin,ice\n")

    assert "“staff” is not one of the options" in problems(round, "id,q1\n1,staff\n2,fellow\n")
    assert "“tea” is not one" in problems(round, "id,q1\n1,Heparin\n2,tea\n", ways={"q1": "labels"})
    assert "left out beside another choice (row 3)" in " ".join(column_notes(beside))


def test_imported_text_cannot_go_with_an_exclusive_option(owner):
    round, _question = round_with(owner, "multiple", options=[*OPTIONS, {"label": "Neither"}], exclusive="Neither")

    assert "Row 3, the text beside" in problems(round, "q1,q1_other\nOther,tea\nNeither,ice\n")


@both_types
def test_the_box_cannot_be_removed_once_answered_and_a_bank_names_its_loss(owner, owner_client, type):
    round, question = round_with(owner, type)
    respond(round, q1="Other: tea")

    assert "would alter what they meant" in text_of(edit(owner_client, question, {"settings-other": ""}))
    assert all("The box for text" in said for said in left_out_of_banks(round.quiz))


@pytest.mark.parametrize(
    ("settings", "more", "cause"),
    [
        ("{other: Z}", "options: [Z, A]", "End the list"),
        ("{other: Z}", "options: [A, Z]\n  correct: [Z]", "cannot be right"),
        ("{other: Z, exclusive: Z}", "options: [A, Z]", "cannot both"),
    ],
)
def test_the_option_is_last_and_never_right(settings, more, cause):
    with pytest.raises(Refused, match=cause):
        from_file("multiple", settings, more)


@both_types
def test_the_option_stays_last_when_shuffled_and_arms_are_compared_on_it(db, type):
    options = [{"label": label} for label in ("Aspirin", "Heparin", "Other")]
    question = make_question(type, options=options, settings={"other": "Other"}, shuffle=True)
    round = open_round(quiz=make_quiz(question, arms=["A", "B"]), slug="ward")
    simulate(round=round, people={None: 60})
    close_round(round=round)

    shown = [round.quiz.questions.get().as_put("A", seed).behaviour.shown_options for seed in range(1, 20)]

    assert {"".join(option.label[0] for option in each) for each in shown} == {"AHO", "HAO"}
    assert "chose “Other”" in repr(report_of(round).document)
    assert any(row["q1_other"] for row in csv_rows(round))
