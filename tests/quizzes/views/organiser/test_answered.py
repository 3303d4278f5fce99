"""Editing after people have answered."""

import pytest

from quizzes.authoring import history
from quizzes.models import Question, Quiz, Response, Round
from quizzes.respond.simulation import simulate
from quizzes.rounds.actions import close_round, open_round
from tests.quizzes.views.organiser.support import edit, fields_on, submit, text_of, url
from tests.support import make_question, make_quiz, respond

DRUGS = [{"label": "Aspirin", "correct": True}, {"label": "Warfarin"}, {"label": "Heparin"}]


@pytest.fixture
def quiz(owner):
    questions = (
        make_question("choice", "drug", options=DRUGS, ask_confidence=True),
        make_question("band", "band"),
        make_question("estimate", "estimate"),
        make_question("rating", "rating"),
    )
    return make_quiz(*questions, owner=owner, pairs=[("band", "estimate")])


@pytest.fixture
def ward(quiz):
    round = open_round(quiz=quiz, slug="ward", minimum_group=1)
    for drug, estimate in (("Aspirin", 13), ("Warfarin", 17), ("Warfarin", 30)):
        respond(round, drug=drug, drug_sure=70, band="5-20%", estimate=estimate, rating="Agree")
    return round


@pytest.fixture
def change(owner_client, quiz, ward):
    return lambda key, typed: edit(owner_client, quiz.questions.get(key=key), typed)


def drugs_chosen(quiz):
    drug = quiz.questions.get(key="drug")
    return sorted(drug.behaviour.describe(response.answers[drug.field_name]) for response in Response.objects.all())


def everything():
    return list(Question.objects.values()), list(Response.objects.order_by("pk").values())


def test_rewording_and_reordering_at_once_keeps_each_answer_with_its_option(quiz, change):
    typed = {"option-0-label": "ASA", "option-1-label": "Coumadin", "option-1-place": "1", "option-2-label": ""}
    assert change("drug", typed | {"option-3-label": "Apixaban", "wording": "Which drug?"}).status_code == 302

    assert [option.label for option in quiz.questions.first().behaviour.options] == ["Coumadin", "ASA", "Apixaban"]
    assert drugs_chosen(quiz) == ["ASA", "Coumadin", "Coumadin"]


@pytest.mark.parametrize(("key", "label"), [("band", "under 5 %"), ("rating", "Not at all")])
def test_a_band_or_point_can_be_reworded(quiz, change, key, label):
    before = quiz.questions.get(key=key).options
    change(key, {"option-0-label": label})

    assert quiz.questions.get(key=key).options == [before[0] | {"label": label}, *before[1:]]


@pytest.mark.parametrize(
    ("before", "after", "is_saved"),
    [
        ("<15%; >15%", "<15%; ≥15%", True),
        ("<15%; ≥15%", "<15%; >15%", True),
        ("≤15%; >15%", "<15%; ≥15%", False),
        ("0-14; >15", "0-14; ≥15", True),
        ("0-14; ≥15", "0-14; >15", False),
        ("0-15; >15", "0-15; ≥15", False),
    ],
)
def test_a_band_can_take_in_an_edge_unless_that_moves_an_answer(owner_client, owner, before, after, is_saved):
    quiz = make_quiz(make_question("band", options=[{"label": label} for label in before.split("; ")]), owner=owner)
    respond(open_round(quiz=quiz, slug="ward"), q1=before.split("; ")[1])
    edit(owner_client, quiz.questions.get(), {f"option-{n}-label": each for n, each in enumerate(after.split("; "))})

    question = quiz.questions.get()
    chosen = question.behaviour.describe(Response.objects.get().answers[question.field_name])
    assert chosen == (after if is_saved else before).split("; ")[1]


@pytest.mark.parametrize(
    ("before", "after", "is_saved"),
    [("mmhg", "mmHg", True), ("", "mmHg", True), ("", "kPa", False), ("mmHg", "kPa", False), ("mmHg", "", False)],
)
def test_a_unit_can_be_spelled_anew_but_not_changed(owner_client, owner, before, after, is_saved):
    fields = {"settings": {"unit": before}, "wording": "What pressure, in mmHg?"}
    questions = [make_question("estimate", key, **fields) for key in ("q1", "q2")]
    quiz = make_quiz(*questions, owner=owner, pairs=[("q1", "q2")] if before else [])
    respond(open_round(quiz=quiz, slug="ward"), q1=120, q2=130)
    edit(owner_client, quiz.questions.first(), {"settings-unit": after})

    assert (quiz.questions.first().behaviour.unit, quiz.pairs.count()) == (after if is_saved else before, bool(before))


def test_a_form_opened_before_the_first_answer_cannot_spoil_it(owner_client, quiz):
    page = owner_client.get(url("change", quiz.questions.first()))
    respond(open_round(quiz=quiz, slug="ward"), drug="Warfarin", drug_sure=70, band=1, estimate=1, rating=1)

    assert "cannot be removed" in text_of(submit(owner_client, page, {"options": "Aspirin *\nCoumadin\nHeparin"}))
    assert submit(owner_client, page, {"options": "Warfarin\nHeparin\nAspirin *"}).status_code == 302
    assert drugs_chosen(quiz) == ["Warfarin"]


@pytest.mark.parametrize(
    ("key", "typed", "changed", "logged"),
    [
        ("estimate", {"settings-tolerance": "5"}, 1, "Tolerance: from “3” to “5”"),
        ("estimate", {"settings-key": "30"}, 2, "Right answer: from “13” to “30”"),
        ("band", {"settings-key": "14"}, 0, "Right answer: from “13” to “14”"),
        ("drug", {"option-1-correct": "on"}, 2, "Truth: from “Aspirin” to “Aspirin or Warfarin”"),
    ],
)
def test_a_correction_is_counted_confirmed_and_recorded(owner_client, quiz, change, key, typed, changed, logged):
    before = everything()
    page = change(key, typed)
    assert f"{changed} of 3 grades will change." in text_of(page, ".notice")
    assert everything() == before

    assert submit(owner_client, page, press="Save and regrade").status_code == 302
    recorded = text_of(owner_client.get(url("history", quiz)))
    assert logged in recorded
    assert f"Grades changed: {changed} of 3." in recorded


def test_a_corrected_parameter_reaches_feedback_at_once(owner_client, client, mviv, round):
    feedback = respond(round, "staff", q1="5-9.9%", q2="5-9.9%", q3="76-95%")
    assert "2 of 3 questions right" in client.get(feedback).text

    submit(
        owner_client, edit(owner_client, mviv.questions.first(), {"event_count-risk": "5"}), press="Save and regrade"
    )

    assert "3 of 3 questions right" in client.get(feedback).text
    assert "Expected risk: from “4%” to “5%”" in history.entries(mviv).first().change_message


def test_a_confirmation_lapses_when_more_marks_would_change(owner_client, quiz, ward, change):
    page = change("estimate", {"settings-tolerance": "5"})
    for _ in range(2):
        respond(ward, drug="Aspirin", drug_sure=70, band="5-20%", estimate=17, rating="Agree")

    page = submit(owner_client, page, press="Save and regrade")
    assert "3 of 5 grades will change." in text_of(page, ".notice")
    assert submit(owner_client, page, press="Save and regrade").status_code == 302


@pytest.mark.parametrize(
    ("typed", "outcome"),
    [
        ({"output": "at_least_one"}, "Continue in a copy"),
        ({"calculator": "risk_limit", "risk_limit-n": "50", "risk_limit-events": "0"}, "Continue in a copy"),
        ({"calculator": "", "settings-key": "87%", "wording": "And of any?"}, "Continue in a copy"),
        ({"calculator": "", "settings-key": "14%"}, "Save and regrade"),
    ],
)
def test_asking_for_something_else_is_another_question(owner_client, owner, typed, outcome):
    asked = {"calculator": "event_count", "output": "at_most", "parameters": {"n": 50, "risk": 0.04}, "settings": {}}
    quiz = make_quiz(make_question("estimate", **asked), owner=owner)
    respond(open_round(quiz=quiz, slug="ward", named=True), q1=13, extra={"name": "A"})
    before = everything()

    page = submit(owner_client, edit(owner_client, quiz.questions.get(), typed))

    assert (text_of(page, ".notice button"), everything()) == (outcome, before)


@pytest.mark.parametrize("in_two_steps", [False, True])
@pytest.mark.parametrize(
    ("type", "first_stays_right", "outcome"),
    [("multiple", "on", "Continue in a copy"), ("choice", None, "Continue in a copy"), ("choice", "on", "regrade")],
)
def test_nobody_is_marked_on_an_option_that_they_were_not_offered(
    owner_client, owner, type, first_stays_right, outcome, in_two_steps
):
    quiz = make_quiz(make_question(type, options=DRUGS), owner=owner)
    respond(open_round(quiz=quiz, slug="ward"), q1="Aspirin")
    added = {"option-3-label": "Clopidogrel"}
    if in_two_steps:
        assert edit(owner_client, quiz.questions.get(), added).status_code == 302

    marked = {"option-3-correct": "on", "option-0-correct": first_stays_right}
    assert outcome in text_of(edit(owner_client, quiz.questions.get(), added | marked), ".notice button")


def test_confirming_one_correction_does_not_confirm_another(owner_client, change):
    page = submit(
        owner_client, change("band", {"settings-key": "14"}), {"settings-key": "40"}, press="Save and regrade"
    )

    assert "3 of 3 grades will change." in text_of(page)


@pytest.mark.parametrize(
    ("key", "typed"),
    [
        ("drug", {"type": "multiple", "drawn_for": "multiple"}),
        ("drug", {"option-1-label": ""}),
        ("drug", {"option-0-label": "Warfarin", "option-1-label": "Aspirin"}),
        ("band", {"option-0-label": "<4%"}),
        ("estimate", {"settings-unit": "mmHg", "key": "pressure"}),
        ("rating", {"option-0-place": "5"}),
        ("rating", {"option-5-label": "Very strongly agree"}),
    ],
)
def test_a_change_of_meaning_is_refused_and_carried_into_a_copy(owner_client, quiz, outsider, change, key, typed):
    quiz.editors.add(outsider)
    before = everything()
    page = change(key, typed | {"wording": "Edited"})
    assert everything() == before

    reply = submit(owner_client, page, press="Continue in a copy")

    copy = Quiz.objects.exclude(pk=quiz.pk).get()
    assert (reply.url, list(copy.editors.all()), copy.pairs.count()) == (url("change", copy), [outsider], 1)
    assert [q.wording == "Edited" for q in copy.questions.all()] == [q.key == key for q in quiz.questions.all()]
    assert (list(quiz.questions.values()), everything()[1]) == before


def test_deleting_a_question_needs_its_answers_counted_and_takes_only_them(owner_client, quiz, ward):
    drug, *others = quiz.questions.all()
    page = owner_client.get(url("delete", drug))
    assert "Delete all 3 answers for good" in text_of(page)
    for confirmed in (None, "2", "yes"):
        assert "Nothing was deleted" in text_of(submit(owner_client, page, {"confirmed": confirmed}))

    submit(owner_client, page, {"confirmed": "3"})

    assert list(quiz.questions.all()) == others
    assert [set(response.answers) for response in ward.responses.all()] == [{q.field_name for q in others}] * 3


def test_deleting_a_quiz_needs_its_responses_counted_and_loads_none(owner_client, mviv, round, monkeypatch):
    simulate(round=round, people={"staff": 40})
    monkeypatch.setattr(Response, "from_db", lambda *_: pytest.fail("A response was loaded"))
    page = owner_client.get(url("delete", mviv))
    assert "Delete all 40 responses for good" in text_of(page)
    for confirmed in (None, "39"):
        assert "Nothing was deleted" in text_of(submit(owner_client, page, {"confirmed": confirmed}))

    submit(owner_client, page, {"confirmed": "40"})

    assert [model.objects.count() for model in (Quiz, Question, Round, Response)] == [0, 0, 0, 0]


@pytest.mark.parametrize("closed", [False, True], ids=["sealed", "too few"])
def test_withheld_answers_make_no_difference_to_what_the_author_sees(owner_client, quiz, closed):
    drug, round = quiz.questions.first(), open_round(quiz=quiz, slug="sealed")
    simulate(round=round, people={None: 2 if closed else 10})
    Round.objects.update(personal_links=True)
    if closed:
        close_round(round=round)

    def seen(answers):
        Response.objects.update(answers=answers)
        edits = [{f"option-{row}-label": ""} for row in range(3)] + [{"option-1-correct": "on"}]
        pages = [edit(owner_client, drug, typed) for typed in edits]
        return [text_of(page) for page in (*pages, *(owner_client.get(url(n, drug)) for n in ("change", "delete")))]

    pages = seen({})
    assert all(seen({drug.field_name: option.id}) == pages for option in drug.behaviour.options)
    assert all("cannot be removed" in page for page in pages[1:3])
    assert "withheld are regraded too, but not counted here" in pages[3]
    assert "Nothing was deleted" in text_of(submit(owner_client, url("delete", drug)))


def test_nothing_new_is_asked_while_a_sealed_round_holds_responses(owner_client, quiz, ward, change):
    Round.objects.update(personal_links=True)
    drug = quiz.questions.first()
    added = submit(owner_client, url("add_question", quiz), {"wording": "New?", "options": "<1\n≥1"})
    duplicated = owner_client.post(url("duplicate", drug), follow=True)

    for page in (
        added,
        duplicated,
        change("drug", {"option-3-label": "New"}),
        change("drug", {"ask_confidence": None}),
    ):
        assert "would show which answers came first" in text_of(page)
    assert fields_on(added)["wording"] == "New?"
    submit(owner_client, added, press="Continue in a copy")
    assert [each.questions.count() for each in Quiz.objects.order_by("pk")] == [4, 5]
    assert change("drug", {"wording": "Reworded"}).status_code == 302


def test_the_editor_tells_nothing_of_answers_that_are_waiting(quiz, owner_client):
    round, seen = open_round(quiz=quiz, slug="ward"), []
    for estimate in (13, 90):
        round.responses.all().delete()
        respond(round, drug="Aspirin", drug_sure=70, band="5-20%", estimate=estimate, rating="Agree")
        seen.append(text_of(edit(owner_client, quiz.questions.get(key="estimate"), {"settings-key": "50"})))

    assert seen[0] == seen[1]
    assert "withheld" in seen[0]


@pytest.mark.parametrize(("labels", "kept"), [(("<5 g", "5 g or more"), False), (("under 5 MG", "5+ mg"), True)])
def test_the_unit_of_a_band_is_part_of_its_meaning(labels, kept):
    stored, edited = (
        make_question("band", options=[{"label": label} for label in each], settings={})
        for each in (("<5 mg", "≥5 mg"), labels)
    )
    for option, before in zip(edited.options, stored.options, strict=True):
        option["id"] = before["id"]
    edited.forget_derived()

    assert edited.behaviour.keeps_meaning_of(stored.behaviour) is kept


def test_a_key_typed_in_the_editor_is_put_on_the_scale_of_the_bands(quiz, owner_client):
    edit(owner_client, quiz.questions.get(key="band"), {"settings-key": "1 in 8"})
    refused = edit(owner_client, quiz.questions.get(key="band"), {"settings-key": "13%", "options": "<0.1\n≥0.1"})

    assert quiz.questions.get(key="band").behaviour.key_value == 12.5
    assert "Give the bands their % signs" in text_of(refused)
