from io import BytesIO

import PIL.Image
from playwright.sync_api import expect

from quizzes import library
from quizzes.models import Quiz
from quizzes.rounds.actions import close_round
from quizzes.types import TYPES
from tests.browser.support import PHONE, check_page, send
from tests.support import respond


class Author:
    """Writes as a person would, and counts the fields typed in."""

    def __init__(self, page):
        self.page, self.typed = page, 0

    def field(self, label):
        return self.page.locator("form").get_by_label(label, exact=True)

    def type(self, fields):
        for label, text in fields.items():
            self.field(label).fill(text)
            self.typed += 1

    def choose(self, label, value):
        field = self.field(label)
        if field.input_value() != value:
            drawn = field.element_handle()
            field.select_option(value)
            self.page.wait_for_function("field => !field.isConnected", arg=drawn)
            expect(self.page.locator(".htmx-settling")).to_have_count(0)

    def press(self, name):
        control = self.page.get_by_role("button", name=name, exact=True)
        with self.page.expect_navigation():
            control.or_(self.page.get_by_role("link", name=name, exact=True)).click()

    def start(self, fields):
        self.press("Write a new quiz")
        self.type(fields)
        self.press("Continue to the first question")


def check_both_widths(page, name):
    size = page.viewport_size
    check_page(page, name)
    page.set_viewport_size(PHONE)
    check_page(page, name)
    page.set_viewport_size(size)


def keys_of(questions):
    return [(q.key, q.behaviour.key_value, next(o.number for o in q.behaviour.options if o.correct)) for q in questions]


def test_the_mviv_quiz_is_written_from_blank_without_typing_an_answer(organiser):
    author = Author(organiser)
    author.start({"Title": "No deaths", "The case": "None of 50 patients died.", "Groups": "staff\nfellow"})
    author.choose("Work out the right answer with", "event_count")
    author.type({"Patients": "50", "Expected risk (%)": "4"})
    preview = organiser.locator("#preview")
    expect(preview).to_contain_text("13%, in the band 10 to <15%")
    expect(preview).to_contain_text("each of 50 patients has a risk of 4%")
    expect(preview.locator("figure img")).to_be_visible()
    check_both_widths(organiser, "admin-question")
    author.press("Save")

    author.press("Duplicate question 1")
    author.type({"Relative risk": "1.4"})
    author.press("Save, add another")

    author.choose("Work out the right answer with", "two_arm")
    author.type({"Patients in arm A": "50", "Events in arm B": "2", "Patients in arm B": "50"})
    author.press("Save")
    organiser.get_by_text("Add a pair").click()
    author.press("Pair these two")
    check_both_widths(organiser, "admin-quiz")

    quiz = Quiz.objects.get()
    assert keys_of(quiz.questions.all()) == keys_of(library.read("mviv").questions)
    assert (quiz.groups, str(quiz.pairs.get())) == (["staff", "fellow"], "q1 → q2")
    assert author.typed <= 20


WRITTEN = {
    "band": {"Bands": "<5%\n5 - 19,9 %\n≥ 20%", "Right answer": "13"},
    "estimate": {"Right answer": "13", "Unit": "%"},
    "interval": {"Right answer": "120", "Unit": "mmHg"},
    "choice": {"Options": "Aspirin *\nWarfarin"},
    "multiple": {"Options": "Prevalence *\nSpecificity *\nSample size"},
    "ranking": {"Options": "Rest\nIce"},
    "rating": {},
    "text": {},
}


def test_one_question_of_every_type_is_written_answered_and_reported(organiser, phone):
    assert list(WRITTEN) == list(TYPES)
    author = Author(organiser)
    author.start({"Title": "Every type"})
    for name, fields in WRITTEN.items():
        author.choose("Type of question", name)
        author.type({"Wording": f"What about {name}?", **fields})
        author.press("Save" if name == "text" else "Save, add another")
    author.press("Open a round")
    author.press("Open the round")
    round = Quiz.objects.get().rounds.get()
    round.minimum_group = 1  # so that one response is reported
    round.save()

    phone.goto(round.link)
    for label in ("5 - 19,9 %", "Aspirin", "Prevalence", "Specificity", "Agree"):
        phone.get_by_label(label, exact=True).check()
    for label, rank in (("Rest", "2"), ("Ice", "1")):
        phone.get_by_label(label, exact=True).select_option(rank)
    for box, text in zip(phone.get_by_role("textbox").all(), ("1 in 8", "130", "140", "150", "Fine"), strict=True):
        box.fill(text)
    send(phone)
    expect(phone.locator(".lede")).to_have_text("You got 4 of 5 questions right.")

    organiser.goto("/admin/")
    organiser.get_by_role("link", name="See the results so far").click()
    for text in (*(f"What about {name}?" for name in TYPES), "Aspirin", "Fine"):
        expect(organiser.locator("main")).to_contain_text(text)


def test_suggestions_follow_the_choice_and_placeholders_go_where_the_cursor_is(organiser):
    author = Author(organiser)
    author.start({"Title": "Suggestions"})
    author.choose("Work out the right answer with", "event_count")
    author.choose("Ask for", "at_least_one")
    assert "at least one" in author.field("Wording").input_value()

    author.type({"Wording": "Among ", "Patients": "50", "Expected risk (%)": "4"})
    organiser.get_by_role("button", name="{n} 50").click()
    author.choose("Ask for", "exactly")
    author.choose("Or start from a usual set", "<25%; 25 to <50%; 50 to <75%; 75 to <95%; ≥95%")

    expect(organiser.locator("#preview .wording")).to_have_text("Among 50")
    expect(organiser.locator("#verdict")).to_have_text("Right answer: 13%, in the band <25%")


def test_a_list_of_trials_grows_a_row_at_a_time(organiser):
    author = Author(organiser)
    author.start({"Title": "Trials"})
    author.choose("Work out the right answer with", "trial_update")
    for number, cells in enumerate([(464, 2099, 537, 2063), (309, 2265, 343, 2232)], 1):
        row = organiser.get_by_role("group", name=f"Row {number}")
        expect(row).to_be_visible()
        for box, cell in zip(row.locator("input.number").all(), cells, strict=True):
            box.fill(str(cell))
        organiser.get_by_role("button", name="Add another row").click()
    expect(organiser.get_by_role("group", name="Row 3")).to_be_visible()
    expect(organiser.locator("#verdict")).to_contain_text("Right answer")
    check_both_widths(organiser, "admin-trials")
    author.press("Save")

    assert [trial["n_a"] for trial in Quiz.objects.get().questions.get().parameters["trials"]] == [2099, 2265]


def test_an_image_is_previewed_and_survives_an_error(organiser):
    PIL.Image.new("RGB", (300, 80), "pink").save(picture := BytesIO(), "PNG")
    author = Author(organiser)
    author.start({"Title": "An ECG"})
    author.choose("Type of question", "text")
    author.type({"Wording": "What is the rhythm?"})
    organiser.get_by_text("An image", exact=True).click()
    upload = {"name": "ecg.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    author.field("Choose an image").set_input_files(upload)
    expect(organiser.locator("#preview img")).to_be_visible()
    author.press("Save")

    expect(organiser.locator(".notice.error")).to_contain_text("Say what the image shows")
    author.type({"What the image shows": "A rhythm strip"})
    expect(organiser.locator("#preview img")).to_be_visible()
    check_both_widths(organiser, "admin-image")
    author.press("Save")

    assert bytes(Quiz.objects.get().questions.get().image.content) == picture.getvalue()


def test_a_lapsed_login_does_not_wipe_what_was_typed(organiser):
    author = Author(organiser)
    author.start({"Title": "Lapsed"})
    author.type({"Wording": "Still here?"})
    organiser.context.clear_cookies(name="sessionid")
    author.field("Type of question").select_option("text")

    expect(organiser.locator("#offline")).to_be_visible()
    other_tab = organiser.context.new_page()
    other_tab.goto("/admin/")
    Author(other_tab).type({"Username": "owner", "Password": "owner-password"})
    Author(other_tab).press("Log in")
    author.type({"Explanation": "Yes."})
    expect(organiser.locator("#preview")).to_contain_text("Still here?")
    author.press("Save")
    author.press("Save")  # the first showed the fields of the new type

    assert Quiz.objects.get().questions.get().wording == "Still here?"


def test_without_javascript_a_question_is_written_and_moved(new_page, organiser, mviv):
    page = new_page(java_script_enabled=False, storage_state=organiser.context.storage_state())
    author = Author(page)
    page.goto(f"/admin/quizzes/quiz/{mviv.pk}/questions/add/")
    author.field("Work out the right answer with").select_option("event_count")
    author.press("Update the fields and preview")
    author.type({"Patients": "20", "Expected risk (%)": "10"})
    author.press("Save")
    author.press("Move question 4 up")

    assert [question.key for question in mviv.questions.all()] == ["q1", "q2", "q4", "q3"]


def test_moving_by_keyboard_keeps_the_focus(organiser, mviv):
    organiser.goto(f"/admin/quizzes/quiz/{mviv.pk}/change/")
    organiser.get_by_label("Move question 1 down").press("Enter")
    expect(organiser.get_by_label("Move question 2 down")).to_be_focused()
    expect(organiser.locator(".htmx-settling")).to_have_count(0)
    organiser.keyboard.press("Enter")
    expect(organiser.get_by_label("Move question 3 down")).to_be_focused()

    assert [question.key for question in mviv.questions.all()] == ["q2", "q3", "q1"]


def test_an_answered_question_is_corrected_and_then_continued_in_a_copy(organiser, mviv, round):
    for band in ("10-14.9%", "5-9.9%", "<1%"):
        respond(round, "staff", q1=band, q2="<1%", q3=">95%")
    close_round(round=round)
    author = Author(organiser)
    organiser.goto(f"/admin/quizzes/quiz/{mviv.pk}/change/")
    author.press("Edit question 1")
    author.type({"Expected risk (%)": "5"})
    author.press("Save")
    expect(organiser.locator(".notice").first).to_contain_text("2 of 3 grades will change.")
    check_both_widths(organiser, "admin-regrade")
    author.press("Save and regrade")

    author.press("Edit question 1")
    author.type({"Option 1": "<0.5%"})
    author.press("Save")
    author.press("Continue in a copy")

    labels = [quiz.questions.first().behaviour.options[0].label for quiz in Quiz.objects.order_by("pk")]
    assert labels == ["<1%", "<0.5%"]
