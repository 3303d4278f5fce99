"""Exporting GIFT and Moodle XML."""

from base64 import b64decode
from xml.etree import ElementTree

import pytest

from quizzes import library
from quizzes.authoring.images import checked_image
from quizzes.quizfiles.formats import FORMATS
from tests.quizzes.quizfiles.support import draft, marked, options, picture, through
from tests.support import make_question

both_formats = pytest.mark.parametrize("format", ["gift", "moodle"])
# The shares up to a half that Moodle's question bank offers. It refuses to import any other.
MOODLE_SHARES = {100, 50, 40, 33.33333, 30, 25, 20, 16.66667, 14.28571, 12.5, 11.11111, 10, 5}


def as_xml(quiz):
    return ElementTree.fromstring(FORMATS["moodle"].write(quiz).content)


def test_gift_is_written_in_moodles_syntax():
    quiz = draft(
        make_question("choice", "a", wording="If $x^{2}$ = 4%?", options=options("1:1000", "<5%", right=["<5%"])),
        make_question("estimate", "b", wording="How many?", explanation="Count."),
        make_question("text", "c", wording="Why?"),
        title="Heart/lung",
    )
    assert FORMATS["gift"].write(quiz) == (
        b"$CATEGORY: $course$/top/Heart//lung\n\n"
        b"::a::[html]<p>If \\\\(x^\\{2\\}\\\\) \\= 4%?</p>{\n  ~[plain]1\\:1000\n  =[plain]<5%\n}\n\n"
        b"::b::[html]<p>How many?</p><p>Give the number only, in %.</p>{#\n  =13:3\n  ####<p>Count.</p>\n}\n\n"
        b"::c::[html]<p>Why?</p>{\n}\n",
        [],
    )


def test_moodle_xml_holds_the_key_and_the_worked_steps():
    mviv = library.read("mviv")
    category, case, first, *_ = as_xml(mviv)
    assert (category.get("type"), case.get("type"), first.get("type")) == ("category", "description", "multichoice")
    assert "Brophy" in case.findtext("questiontext/text")
    assert "4% risk" in first.findtext("questiontext/text")
    assert [answer.get("fraction") for answer in first.iter("answer")] == ["0", "0", "0", "100", "0"]
    assert (first.findtext("single"), first.findtext("shuffleanswers")) == ("true", "false")
    assert all(text in first.findtext("generalfeedback/text") for text in ("13%", *mviv.questions[0].truth.steps))


@both_formats
def test_what_moodle_cannot_hold_is_named(format):
    quiz = library.read("mviv")
    quiz.questions[1:] = [
        make_question("multiple", "q2", optional=True, ask_confidence=True),
        make_question("choice", "q3", options=options("a", "b")),
        make_question("interval", "q4"),
    ]
    order = ["The order of bands, which Moodle XML keeps (turn off shuffling in Moodle): q1."]
    assert FORMATS[format].write(quiz).left_out == [
        "Calculators, so the key and the wording are now fixed: q1.",
        "The ranges of bands and their truth, so each band is now a plain option: q1.",
        "The figures in the feedback: q1.",
        "Feedback on known mistakes: q1.",
        "Short labels: q1.",
        "Published results: q1.",
        "All-or-nothing marking, since Moodle gives partial credit: q2.",
        "Being optional: q2.",
        "Asking how sure people are: q2.",
        "Questions of the type “Single choice” without a right answer: q3.",
        "Questions of the type “Interval: low, best and high”: q4.",
        "Pairs: q1 → q2.",
        "Groups: staff, fellow.",
        *(order if format == "gift" else []),
    ]


@pytest.mark.parametrize("count", range(1, 21))
def test_right_options_share_the_credit_in_a_way_that_moodle_accepts(count):
    right = [str(number) for number in range(count)]
    root = as_xml(draft(make_question("multiple", options=options("wrong", *right, right=right))))
    wrong, *shares = (float(answer.get("fraction")) for answer in root.iter("answer"))
    assert (wrong, len(shares), round(sum(shares), 2)) == (-100, count, 100)
    assert set(shares) <= MOODLE_SHARES


@both_formats
def test_a_choice_with_several_right_options_stays_single(format):
    question = make_question("choice", options=options("a", "b", right=["a", "b"]))
    (again,) = through(format, draft(question)).questions
    assert (again.type, marked(again)) == ("choice", marked(question))


@both_formats
def test_a_lopsided_range_is_kept_and_the_truth_comes_first(format):
    question = make_question("estimate", settings={"key": 2, "unit": "%", "tolerance_type": "log_odds", "tolerance": 1})
    assert through(format, draft(question)).questions[0].behaviour.accepted == pytest.approx(
        question.behaviour.accepted
    )
    assert as_xml(draft(question)).findtext("question/answer/text") == "2"


@both_formats
@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(
    "settings",
    [
        {"key": 90, "unit": "mmHg"},
        {"key": -1e-40, "unit": "<µg> & {x}"},
        {"key": 1.963, "unit": "%", "tolerance_type": "log_odds", "tolerance": 0.4},
        {"key": 99.9, "unit": "%", "tolerance_type": "log_odds", "tolerance": 5},
        {"key": 2, "unit": "%", "tolerance_type": "absolute", "tolerance": 3},
        {"key": 95, "unit": "%"},
    ],
)
def test_the_truth_the_unit_and_the_language_come_back(format, language, settings):
    question = make_question("estimate", wording="How much?", settings=settings)
    again = through(format, draft(question, language=language))
    (behaviour,) = (each.behaviour for each in again.questions)
    assert (again.quiz.language, again.left_out, behaviour.question.wording) == (language, [], "How much?")
    assert (behaviour.key_value, behaviour.unit, behaviour.accepted) == (
        settings["key"],
        settings["unit"],
        question.behaviour.accepted,
    )


@both_formats
@pytest.mark.parametrize("name", library.names())
def test_every_number_in_the_library_comes_back(format, name):
    original = library.read(name)
    again = {question.key: question.behaviour for question in through(format, original).questions}
    for question in (each for each in original.questions if each.behaviour.accepted):
        before, after = question.behaviour, again[question.key]
        assert after.unit == before.unit
        assert after.truth_text.split(" ")[0] == before.truth_text.split(" ")[0]
        assert (after.key_value, *after.accepted) == pytest.approx((before.key_value, *before.accepted), rel=1e-9)


@both_formats
@pytest.mark.parametrize(
    ("key", "tolerance", "shown"),
    [
        (1.96270853778, 10, "1.96%"),
        (99.9987654321, 10, "99.999%"),
        (3.14159, 10, "3.14159%"),
        (1.96270853778, 0, "1.96270853778%"),
    ],
)
def test_a_computed_key_stays_exact_and_is_shown_rounded_if_that_counts_as_right(format, key, tolerance, shown):
    question = make_question("estimate", settings={"key": key, "unit": "%", "tolerance": tolerance})
    behaviour = through(format, draft(question)).questions[0].behaviour
    assert (behaviour.key_value, behaviour.truth_text) == (key, shown)


@both_formats
def test_markdown_and_formulas_come_back_and_html_stays_text(format):
    wording = "A **bold** $p_1 < 5\\%$ and <script>x</script>\n\n| a | b |\n| --- | --- |\n| 1 | 2 |\n\n1. one\n2. two"
    question = make_question("text", wording=wording)
    assert through(format, draft(question)).questions[0].wording_html == question.wording_html


def test_moodle_xml_embeds_the_image_and_gift_names_it():
    quiz = draft(make_question("text", image=checked_image(picture()), image_alt='An "ECG" <2>'))
    file = as_xml(quiz).find("question/questiontext/file")
    assert (file.attrib, b64decode(file.text)) == ({"name": "q1.png", "path": "/", "encoding": "base64"}, picture())
    (again,) = through("moodle", quiz).questions
    assert (again.image.content, again.image_alt) == (picture(), 'An "ECG" <2>')
    assert FORMATS["gift"].write(quiz).left_out == ["Images, which Moodle XML can hold and GIFT cannot: q1."]
