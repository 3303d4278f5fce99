"""Importing GIFT, Aiken and Moodle XML."""

import json
from base64 import b64encode
from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quizzes.errors import Refused
from quizzes.quizfiles.formats import read_quiz
from quizzes.quizfiles.markup import Text, to_markdown
from quizzes.text import richtext
from quizzes.text.plaintext import printable
from tests.quizzes.quizfiles.support import marked, picture, read

PNG = b64encode(picture()).decode()


def xml(*questions):
    return '<?xml version="1.0"?>\n<quiz>\n' + "\n".join(questions) + "\n</quiz>"


def element(type, html="Which?", rest="", files=""):
    text = f'<questiontext format="html"><text>{escape(html)}</text>{files}</questiontext>'
    return f'<question type="{type}">{text}{rest}</question>'


def answer(fraction, text, rest=""):
    return f'<answer fraction="{fraction}"><text>{escape(text)}</text>{rest}</answer>'


def test_gift_kinds_become_ours_and_the_rest_is_named():
    draft = read(
        "$CATEGORY: $course$/top/Heart//lung\n\n"
        "A man of 60.\n\n"
        "// a comment\n::Dose::Give {~1\\:100 =1\\:1000#Yes ~%50%1\\:10} now.\n\n"
        "Both?{~%50%a ~%50%b ~%-100%c ####Since *both*.}\n\n"
        "Sure?{f}\n\n"
        "How many?{#2..4}\n\n"
        "Name it.{=Aspirin =ASA =%50%NSAID}\n\n"
        "Why?{}\n\n"
        "::Drugs::Match.{=a->b =c->d}\n\n"
        "Twice?{=a ~a}\n\n"
        "The end.",
        "bank.txt",
    )
    dose, both, sure, number, name, why = draft.questions
    assert (draft.quiz.title, draft.quiz.introduction) == ("Heart/lung", "A man of 60.")
    assert (dose.wording_text, marked(dose)) == (
        "Give _____ now.",
        [("1:100", False), ("1:1000", True), ("1:10", False)],
    )
    assert (both.type, marked(both)) == ("multiple", [("a", True), ("b", True), ("c", False)])
    assert both.explanation_html == "<p>Since *both*.</p>\n"
    assert (marked(sure), number.behaviour.accepted) == ([("True", False), ("False", True)], (2, 4))
    assert (name.type, name.explanation, why.type) == ("text", "Right answer: Aspirin; ASA", "text")
    assert draft.left_out == [
        "Questions of the kind “matching”: “Drugs” (line 18).",
        "Questions that do not fit (The option “a” is given twice): “Twice?” (line 20).",
        "Descriptions between questions: “The end.” (line 22).",
        "Partial credit, since an answer is either right or wrong here: q1 (line 6), q2 (line 8), q5 (line 14).",
        "Feedback on particular answers: q1 (line 6).",
        "Question names, which became keys: “Dose” → q1.",
        "The marking of short answers, which became free text with the right answer in the explanation: q5 (line 14).",
    ]


def test_blank_lines_inside_a_gift_question_do_not_split_it():
    (question,) = read("::Valve::\n\nWhich?\n\n{\n\n=Mitral\n\n~Aortic\n\n}\n", "a.gift").questions
    assert (question.key, question.wording, marked(question)) == (
        "valve",
        "Which?",
        [("Mitral", True), ("Aortic", False)],
    )


def test_aiken_is_plain_text_however_it_is_typed():
    text = "A. fumigatus is a *mould*?\nE. coli is <not>.\na) <5%\nb) >5%\n\nAnswer: b\n"
    text += "Which?\nA.x\nB.y\nC.z\nANSWER: A, C"
    first, second = read(text, "a.txt").questions
    assert first.wording_html == "<p>A. fumigatus is a *mould*?<br>\nE. coli is &lt;not&gt;.</p>\n"
    assert marked(first) == [("<5%", False), (">5%", True)]
    assert (second.type, marked(second)) == ("multiple", [("x", True), ("y", False), ("z", True)])


def test_moodle_kinds_become_ours_and_the_rest_is_named():
    several = "<single>false</single><hint><text>Think</text></hint>" + answer(50, "<p>a &amp; b</p>")
    units = "<units><unit><unit_name>mmHg</unit_name></unit><unit><unit_name>kPa</unit_name></unit></units>"
    draft = read(
        "\n"
        + xml(
            element("multichoice", rest=several + answer(50, "10<sup>9</sup>/L") + answer(0, "<LLN")),
            element("truefalse", rest=answer(100, "false") + answer(0, "true") + "<defaultgrade>10</defaultgrade>"),
            element("numerical", rest=answer(100, "120", "<tolerance>5</tolerance>") + answer(100, "16") + units),
            element("ddwtos", "<p>Drag</p>"),
        ),
        "ward_round.xml",
    )
    assert draft.quiz.title == "ward round"
    assert [marked(question) for question in draft.questions[:2]] == [
        [("a & b", True), ("10⁹/L", True), ("<LLN", False)],
        [("True", False), ("False", True)],
    ]
    assert (draft.questions[2].behaviour.accepted, draft.questions[2].behaviour.unit) == ((115, 125), "mmHg")
    assert draft.left_out == [
        "Questions of the kind “ddwtos”: “Drag” (line 7).",
        "Hints: q1 (line 4).",
        "Partial credit, since an answer is either right or wrong here: q1 (line 4).",
        "Marks other than 1: q2 (line 5).",
        "Further units: q3 (line 6).",
        "Right answers outside the widest accepted range: q3 (line 6).",
    ]


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("<p>A <b>bold</b> <i>claim</i></p><p>Next<br>line</p>", "A **bold** *claim*\n\nNext  \nline"),
        ("<b>Note:</b>this", "Note:this"),
        ("<p>- 5 * 2 costs $3 or $4</p>", r"\- 5 \* 2 costs \$3 or \$4"),
        ("O<sub>2</sub>, 2<sup>nd</sup>, e<sup>-kt</sup>", "O₂, 2nd, e^(-kt)"),
        (r"So \(p_1 \le \frac{1}{2}\).", r"So $p_1 \le \frac{1}{2}$."),
        ("R&D: p<0.05, <LLN or >ULN", "R&D: p<0.05, <LLN or >ULN"),
        ("<blockquote>Said</blockquote><script>alert(1)</script>", "Said"),
        ("<table><tr><td>a|b</td></tr><tr><td>1</td></tr></table>", "| a\\|b |\n| --- |\n| 1 |"),
    ],
)
def test_html_becomes_our_markdown(html, markdown):
    assert read(xml(element("essay", html)), "a.xml").questions[0].wording == markdown


@settings(max_examples=300)
@given(st.text("\\`*_[]()$~|&;<>#+-=.:!@/ \n1a", max_size=14) | st.text().map(printable))
def test_plain_text_shows_as_written(text):
    markdown = to_markdown(Text(text.strip()), pytest.fail)
    assert richtext.to_plain(markdown) == " ".join(text.split())


def test_the_first_embedded_image_is_kept_and_the_rest_is_named():
    html = '<img src="https://example.org/a.png" alt="Far"><img src="@@PLUGINFILE@@/my%20ecg.png" alt="An ECG"><video>'
    draft = read(xml(element("essay", html, files=f'<file name="my ecg.png" path="/">{PNG}</file>')), "a.xml")
    (question,) = draft.questions
    assert (question.image.content, question.image_alt, question.wording_text) == (picture(), "An ECG", "[Far]")
    assert [line.split()[0] for line in draft.left_out] == ["Video,", "Images"]


@pytest.mark.parametrize(
    "question",
    [
        element("essay", f'Which?<img src="data:image/png;base64,{PNG}">'),
        element("essay", rest=f"<image>a.png</image><image_base64>{PNG}</image_base64>"),
    ],
)
def test_an_image_without_alt_text_is_kept_and_pointed_out(question):
    draft = read(xml(question), "a.xml")
    assert draft.questions[0].image.content == picture()
    assert draft.left_out[0].startswith("A description of the image")


@pytest.mark.parametrize("type", ["essay", "description"])
@pytest.mark.parametrize(
    "html", ["<div>" * 2000 + "a", "<br>" * 5000, "a" * 30_000, "a" * 300_000, "<td colspan='²'>"], ids=len
)
def test_outsize_or_unreadable_html_is_named(type, html):
    draft = read(xml(element(type, html), element("essay")), "a.xml")
    assert draft.quiz.introduction == ""
    assert (len(draft.questions), draft.left_out[0][:25]) == (1, "Questions that do not fit")


@pytest.mark.parametrize(
    ("name", "text", "line", "cause"),
    [
        ("a.xml", xml("<question>"), 4, "mismatched tag"),
        ("a.xml", "<html/>", 1, "not Moodle XML"),
        ("a.xml", '<!DOCTYPE quiz [<!ENTITY a "b">]><quiz>&a;</quiz>', 1, "entities are not read"),
        ("a.xml", xml("<a>" * 200_001), 3, "more than 200000 elements"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_an_error_gives_the_line_and_the_cause(name, text, line, cause):
    with pytest.raises(Refused, match=f"^Line {line}: .*{cause}"):
        read(text, name)


SOUND = {
    "gift": "Sound?{=a ~b}",
    "txt": "Sound?\nA. a\nB. b\nANSWER: A",
    "xml": element("multichoice", "Sound?", answer(100, "a") + answer(0, "b")),
}


@pytest.mark.parametrize(
    ("extension", "odd", "cause"),
    [
        ("gift", "Odd?{=a ~b", "one { and then one }"),
        ("gift", "Odd?=a ~b}", "one { and then one }"),
        ("gift", "Odd {=a ~b} and {=c ~d}.", "one pair of braces"),
        ("gift", "Odd?{T}\nTwo?{T}", "blank line between questions"),
        ("gift", "Odd?{#five}", "“five” cannot be read as a number"),
        ("gift", "Odd?{#1,000}", "could mean 1000 or 1.000"),
        ("gift", "Odd?{\n=many\n~n = 5\n}", "has = or ~ inside it"),
        ("gift", "Odd?{=many ~n = 5}", "has = or ~ inside it"),
        ("gift", "Odd?{=many ~few#since n=5}", "has = or ~ inside it"),
        ("gift", "Odd?{a ~b}", "Start each option"),
        ("txt", "Odd?\nA. a\nB. b\nANSWER: C", "one of the letters A, B"),
        ("txt", "Odd?\nA. D\nB. K\nC. E\nANSWER: B. C", "does not clearly name"),
        ("txt", "Odd?\nA. D\nB. C\nC. K\nANSWER: B C", "does not clearly name"),
        ("txt", "Odd?\nA. a\nC. b\nANSWER: A", "Expected option B"),
        ("txt", "Odd {=x}?\nA. a\nA. b\nANSWER: A", "Expected option B"),
        ("txt", "Odd?\nANSWER: A", "follows no options"),
        ("txt", "Odd?\nA. a\nB. b", "needs its options"),
        ("xml", element("multichoice", "Odd?", answer("half", "a")), "cannot be read as a number"),
        ("xml", element("numerical", "Odd?", answer(100, "5 mg")), "cannot be read as a number"),
        ("xml", element("essay", "Odd?", "<generalfeedback><text>a<b>c</b></text></generalfeedback>"), "CDATA"),
    ],
    ids=lambda value: value[-30:],
)
def test_an_odd_question_is_named_and_its_neighbours_are_kept(extension, odd, cause):
    sound = SOUND[extension]
    text = xml(sound, odd, sound) if extension == "xml" else f"{sound}\n\n{odd}\n\n{sound}"
    draft = read(text, f"a.{extension}")
    assert [(each.wording, marked(each)) for each in draft.questions] == [("Sound?", [("a", True), ("b", False)])] * 2
    (remark,) = draft.left_out
    line = {"gift": 3, "txt": 6, "xml": 4}[extension]
    assert (cause in remark, "“Odd" in remark, remark.endswith(f"(line {line}).")) == (True, True, True)


@pytest.mark.parametrize("answers", ["~=a ~b ~c", "\n~=a\n~b\n~c\n", "~ =a ~b ~c", "=a~b~c", "=a ~b\n~c", "= a ~ b ~c"])
def test_a_right_gift_option_is_found_however_it_is_marked(answers):
    draft = read(f"Which?{{{answers}}}", "a.gift")
    (question,) = draft.questions
    assert (question.type, marked(question), draft.left_out) == (
        "choice",
        [("a", True), ("b", False), ("c", False)],
        [],
    )


def test_named_gift_questions_need_no_blank_line():
    assert [question.key for question in read("::a::One?{T}\n::b::Two?{F}", "a.gift").questions] == ["a", "b"]


@pytest.mark.parametrize("typed", ["B", "b.", "(B)", "B. C", "B) C", "B - c", "B (C)", "B: C."])
def test_an_aiken_answer_may_repeat_its_option(typed):
    (question,) = read(f"Scurvy?\nA. D\nB. C\nC. K\nANSWER: {typed}", "a.txt").questions
    assert (question.type, question.behaviour.key_text) == ("choice", "C")


def test_an_aiken_explanation_stays_with_its_question():
    questions = read(f"{SOUND['txt']}\nExplanation: It is a.\n\n{SOUND['txt']}", "a.txt").questions
    assert [(each.wording, each.explanation) for each in questions] == [("Sound?", "It is a."), ("Sound?", "")]


@pytest.mark.parametrize(
    ("answers", "loss"),
    [
        ("#=%0%450..480 =500:50", "Lower marks for part of the accepted range"),
        ("#=%0%* =500:50", "Lower marks for part of the accepted range"),
        ("#=500:50 =%0%400..600", None),
        ("#=%0%400..440 =500:50", None),
        ("#=500:50 =*", "Right answers outside"),
        ("#=460 =500:50", None),
        ("#=%0%5", "Marking, since the file names no right answer"),
        ("~a ~b", "Marking, since the file names no right answer"),
    ],
)
def test_any_change_to_the_marking_is_named(answers, loss):
    left_out = read(f"Dose?{{{answers}}}", "a.gift").left_out
    assert [remark[: len(loss or "")] for remark in left_out] == ([loss] if loss else [])


def test_true_or_false_in_other_words_keeps_its_key():
    (question,) = read(xml(element("truefalse", rest=answer(100, "Faux") + answer(0, "Vrai"))), "a.xml").questions
    assert marked(question) == [("Faux", True), ("Vrai", False)]


def read_bank(reference, name):
    return read_quiz((reference / "question-banks" / name).read_bytes(), name)


@pytest.mark.parametrize("name", ["TFTwoFeedback", "escapeAll", "numerical1", "options1"])
def test_gift_is_read_as_another_parser_reads_it(reference, name):
    readings = json.loads((reference / "question-banks" / f"{name}.json").read_text(encoding="utf-8"))
    for question, reading in zip(read_bank(reference, f"{name}.gift").questions, readings, strict=True):
        stem = reading["stem"]["text"].replace("**", "").replace("<p>", "").replace("</p>", "")
        assert question.wording_text.replace(" ", "") == stem.replace(" ", "")
        if reading["type"] == "TF":
            assert marked(question) == [("True", reading["isTrue"]), ("False", not reading["isTrue"])]
        elif reading["type"] == "Numerical":
            assert question.behaviour.accepted == pytest.approx(full_credit_range(reading["choices"]))
        elif reading["type"] == "Short":
            assert reading["choices"][0]["text"]["text"] in question.explanation
        else:
            several = not any(choice["isCorrect"] for choice in reading["choices"])
            assert question.type == ("multiple" if several else "choice")
            assert marked(question) == [
                (choice["text"]["text"], (choice["weight"] or 0) > 0 if several else choice["isCorrect"])
                for choice in reading["choices"]
            ]


def full_credit_range(choices):
    if isinstance(choices, list):
        choices = next(choice["text"] for choice in choices if choice["weight"] in (None, 100))
    if "number" not in choices:
        return choices["numberLow"], choices["numberHigh"]
    return choices["number"] - choices.get("range", 0), choices["number"] + choices.get("range", 0)


@pytest.mark.parametrize(
    ("name", "keys", "named"),
    [
        ("questions.aiken.txt", ["Martin Dougiamas", "True"], ""),
        (
            "questions.gift.txt",
            ["", "yellow", "yellow; off-beige", "3 (1 to 5", "", "False", "True", "True"],
            "matching",
        ),
        ("multichoice.moodle.xml", ["London; Paris"], "Hints"),
        ("truefalse.moodle.xml", ["True"], "Feedback on particular answers"),
    ],
)
def test_moodles_own_samples_import(reference, name, keys, named):
    draft = read_bank(reference, name)
    assert [question.behaviour.key_text.partition(" counts")[0] for question in draft.questions] == keys
    assert named in " ".join(draft.left_out)


def test_a_bank_with_nothing_to_import_names_what_it_holds(reference):
    with pytest.raises(Refused, match=r"“cloze”: “cloze with images” \(line 12\)"):
        read_bank(reference, "multianswer.xml")


@pytest.mark.parametrize("text", ["[html]" + "<p>a</p>" * 1250, "[markdown]" + "*a* " * 1250], ids=["html", "markdown"])
def test_a_bank_made_of_tags_is_refused_before_any_is_read(text, monkeypatch):
    monkeypatch.delattr("quizzes.quizfiles.markup.BeautifulSoup")
    with pytest.raises(Refused, match=r"at most 200000 HTML tags\. Split this one before line 161"):
        read_quiz(f"{text}{{=a ~b}}\n\n".encode() * 100, "bank.gift")
