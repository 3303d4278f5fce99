import pytest

from analytics.calculators import NAMES, calculator
from analytics.probability.bands import read_band
from quizzes import library, limits
from quizzes.authoring import history
from quizzes.authoring.parameters_form import ParametersForm
from quizzes.authoring.quizzes import create_quiz
from quizzes.authoring.suggestions import presets, suggestion
from quizzes.models import Image, Question
from quizzes.types import TYPES
from quizzes.types.band import BANDS
from quizzes.types.editing import options_in_preset
from tests.quizzes.views.organiser.support import edit, fields_on, picture, soup, submit, text_of, url
from tests.support import make_question, make_quiz, quiz_of_every_type

EVENTS = {"event_count-n": "50", "event_count-risk": "4"}


@pytest.fixture
def quiz(owner):
    return make_quiz(owner=owner)


@pytest.fixture
def choose(owner_client, quiz):
    """The page of a new question, redrawn for some choices."""
    return lambda page=None, **typed: submit(owner_client, page or url("add_question", quiz), typed | {"redraw": ""})


def stored(quiz):
    return list(Question.objects.filter(quiz=quiz).values())


@pytest.mark.parametrize("name", NAMES)
def test_each_calculator_gives_a_question_from_its_numbers_alone(owner_client, quiz, choose, name):
    model = calculator(name)
    typed = ParametersForm(model.parameters, values=model.example, prefix=name).as_posted()
    page = choose(calculator=name)
    assert text_of(page, ".problem:not([hidden])") == ""

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            "quizzes.views.organiser.preview._figure_url", lambda question, index: ""
        )  # drawing takes most of the time
        assert submit(owner_client, page, typed).status_code == 302

    question = quiz.questions.get()
    assert question.truth.value == model.compute(model.example).outputs[question.output]
    assert (question.key, "{" in question.wording_text) == ("q1", False)


def test_saving_without_typing_changes_nothing(owner_client, owner):
    starred = make_question(
        "choice", options=[{"label": "CYP2C19*"}, {"label": "Two\nlines"}, {"label": "*2/*2", "correct": True}]
    )
    quizzes = (
        quiz_of_every_type(owner),
        make_quiz(starred, owner=owner),
        create_quiz(draft=library.read("mviv"), owner=owner),
    )
    for quiz in quizzes:
        before = stored(quiz)
        for question in quiz.questions.all():
            assert edit(owner_client, question).status_code == 302
        assert (stored(quiz), history.entries(quiz).count()) == (before, 0)


def test_suggestions_follow_the_choice_until_they_are_edited(choose):
    outputs = calculator("event_count").outputs
    page = choose(choose(calculator="event_count"), output="at_least")
    assert fields_on(page)["wording"] == outputs["at_least"].wording
    assert fields_on(page)["options"].strip().splitlines() == list(outputs["at_least"].bands)

    page = choose(page, output="exactly", wording="My own words")
    assert fields_on(page)["wording"] == "My own words"
    assert fields_on(page)["options"].strip().splitlines() == list(outputs["exactly"].bands)


def test_a_new_choice_is_shown_before_it_is_saved(owner_client, quiz):
    page = submit(owner_client, url("add_question", quiz), {"type": "rating", "wording": "Agreed?"})

    assert "Not saved yet" in text_of(page)
    assert (fields_on(page)["options"].splitlines()[0], quiz.questions.count()) == ("Strongly disagree", 0)


@pytest.mark.parametrize("preset", BANDS)
def test_each_preset_is_a_sound_set_of_bands(owner_client, quiz, choose, preset):
    submit(owner_client, choose(preset=preset), {"wording": "How many?", "settings-key": "12"})

    assert [option.label for option in quiz.questions.get().behaviour.options] == options_in_preset(preset)


def test_a_star_marks_the_right_options(owner_client, quiz, choose):
    submit(owner_client, choose(type="multiple"), {"wording": "Which?", "options": "*2/*2\r\n\r\nNone*\r\n <5% * "})

    options = quiz.questions.get().behaviour.options
    assert [(o.label, o.correct) for o in options] == [("*2/*2", False), ("None", True), ("<5%", True)]


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ({"event_count-risk": "140"}, "“Expected risk” must be at most 100%."),
        ({"event_count-n": ""}, "“Patients” is needed."),
        ({"options": "<10%\n5-20%"}, "overlap"),
        ({"options": "<1%\n1-5%"}, "The truth, 13%, lies in none of the bands."),
        ({"wording": "Of {m} patients?"}, "{m} is not a placeholder here."),
        ({"wording": ""}, "Wording: This field cannot be blank."),
        ({"wording": "a\0b"}, "Null characters"),
        ({"key": "score"}, "names a column in exports"),
        ({"published-finding": "Few were right."}, "“Its source” is needed."),
        ({"kept_image": "not an image"}, "image"),
    ],
)
def test_a_mistake_is_named_and_what_was_typed_is_kept(owner_client, quiz, choose, typed, problem):
    page = submit(owner_client, choose(calculator="event_count"), EVENTS | {"explanation": "Kept"} | typed)

    assert problem in text_of(page, ".notice.error")
    assert problem in text_of(page, ".problem")
    assert (fields_on(page)["explanation"], quiz.questions.count()) == ("Kept", 0)


def test_the_preview_shows_the_truth_cautions_and_figure_and_saves_nothing(owner_client, quiz, choose):
    typed = {"options": "<13%\n≥13%", "explanation": "It is {truth} <script>"}
    fields = fields_on(choose(calculator="event_count")) | EVENTS | typed
    page = owner_client.post(url("question_preview", quiz), fields)

    assert text_of(page, ".outcome dd") == "12.99%, in the band <13%"
    assert "close to the edge at 13%" in text_of(page, ".warning")
    assert "Poisson model: 13.53%" in text_of(page, ".warning")
    assert "It is 12.99% &lt;script&gt;" in page.text
    assert soup(page).figure.img["src"].startswith("data:image/svg+xml;base64,")
    assert ("{risk} 4%" in text_of(page, ".chips"), quiz.questions.count()) == (True, 0)


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"type": "?", "calculator": "?", "drawn_for": ""},
        {"type": "choice", "option-0-label": "", "option-0-id": "x"},
    ],
)
def test_a_post_from_no_form_of_ours_gets_a_page(owner_client, quiz, fields):
    for name in ("add_question", "question_fields", "question_preview"):
        assert owner_client.post(url(name, quiz), fields).status_code == 200


def test_an_image_is_stored_only_while_a_question_shows_it(owner_client, quiz, choose):
    page = submit(owner_client, choose(type="text"), {"wording": "Rhythm?", "image": picture()})
    assert ("Say what the image shows" in text_of(page), Image.objects.count()) == (True, 0)
    submit(owner_client, page, {"image_alt": "An ECG"})
    first = quiz.questions.get()
    assert bytes(first.image.content) == picture().read()

    owner_client.post(url("duplicate", first))
    edit(owner_client, first, {"image": picture("blue")})
    assert Image.objects.count() == 2
    edit(owner_client, first, {"remove_image": "on"})
    assert list(Image.objects.values_list("pk", flat=True)) == [first.image_id]
    submit(owner_client, url("delete", quiz.questions.last()))
    assert Image.objects.count() == 0


def test_an_upload_that_was_removed_does_not_come_back_after_another_error(owner_client, quiz, choose):
    page = submit(owner_client, choose(type="text"), {"image": picture(), "image_alt": "An ECG"})
    page = submit(owner_client, page, {"remove_image": "on"})
    submit(owner_client, page, {"wording": "Rhythm?"})

    assert quiz.questions.get().image is None


def test_a_co_editors_change_is_not_overwritten_unawares(owner_client, editor_client, mviv):
    question = mviv.questions.first()
    mine = owner_client.get(url("change", question))
    edit(editor_client, question, {"wording": "Theirs"})

    page = submit(owner_client, mine, {"wording": "Mine"})
    assert ("Someone saved a change" in text_of(page), mviv.questions.first().wording) == (True, "Theirs")
    submit(owner_client, page)
    assert mviv.questions.first().wording == "Mine"


def test_questions_are_duplicated_in_place_and_moved(owner_client, mviv):
    first = mviv.questions.first()
    owner_client.post(url("duplicate", first))
    assert [question.key for question in mviv.questions.all()] == ["q1", "q4", "q2", "q3"]

    for direction in ("up", "down", "down"):
        owner_client.post(url("move", first), {direction: ""})
    assert [question.key for question in mviv.questions.all()] == ["q4", "q2", "q1", "q3"]


def test_a_full_quiz_takes_no_more_questions(owner_client, mviv, monkeypatch):
    monkeypatch.setattr(limits, "QUESTIONS", 3)
    page = owner_client.post(url("duplicate", mviv.questions.first()), follow=True)

    assert ("at most 3 questions" in text_of(page), mviv.questions.count()) == (True, 3)


def test_pairs_are_checked_added_and_removed(owner_client, owner, mviv):
    quiz = quiz_of_every_type(owner)
    ids = dict(quiz.questions.values_list("key", "pk")) | {"foreign": mviv.questions.first().pk}

    def pair(first, second):
        posted = {"first": ids[first], "second": ids[second]}
        return text_of(owner_client.post(url("pair", quiz), posted, follow=True), ".notice")

    assert pair("band", "choice") == ""
    assert "a pair already" in pair("choice", "band")
    assert "two different questions" in pair("band", "band")
    assert "cannot be compared" in pair("band", "text")
    assert "questions of this quiz" in pair("band", "foreign")
    assert owner_client.post(url("unpair", quiz, mviv.pairs.get().pk)).status_code == 404
    owner_client.post(url("unpair", quiz, quiz.pairs.get().pk))
    assert quiz.pairs.count() == 0


def test_a_pair_that_an_edit_makes_meaningless_is_dropped_and_said_so(owner_client, owner):
    quiz = make_quiz(make_question("band"), make_question("choice", "q2"), owner=owner, pairs=[("q1", "q2")])
    reply = edit(owner_client, quiz.questions.last(), {"options": "Yes\nNo"})

    assert "no longer a pair" in text_of(owner_client.get(reply.url))
    assert quiz.pairs.count() == 0


def test_suggested_bands_are_written_in_french_with_the_same_bounds():
    def suggested(language):
        outputs = [output for name in NAMES for output in calculator(name).outputs.values()]
        usual = [label for preset in presets(TYPES["band"], language) for label in options_in_preset(preset)]
        return usual + [label for output in outputs for label in suggestion(TYPES["band"], output, language).options]

    assert suggested("fr")[1].split() == ["1", "à", "<5", "%"]
    assert "." not in "".join(suggested("fr"))
    assert list(map(read_band, suggested("fr"))) == list(map(read_band, suggested("en")))


@pytest.mark.parametrize("name", ["two_arm", "uncertain_count"])
def test_suggested_wording_states_the_prior_that_the_key_depends_on(name):
    model = calculator(name)
    for output, asked in model.outputs.items():
        values = {**model.example, "prior_alpha": 20}
        question = make_question(
            "estimate", calculator=name, parameters=values, output=output, settings={}, wording=asked.wording
        )
        assert "shapes 20 and 1" in question.wording_text
