"""One browser and several people, with the back/forward cache on and off, with and without JavaScript."""

import re

import pytest
from playwright.sync_api import expect

from quizzes.roster.actions import add_people
from quizzes.rounds.actions import open_round
from quizzes.rounds.people import Person
from tests.browser.support import DESKTOP, PHONE, check_page, send
from tests.support import make_question, make_quiz

SECRET = "Only mine"
HAND_OVER = "Hand over to the next person"
# All that the page shows or would send.
CONTENT = """JSON.stringify({
    text: document.body.innerText,
    typed: [...document.querySelectorAll("[type=text], textarea, :checked")].map(field => field.value).filter(Boolean),
})"""


class Computer:
    """A tab driven through Chromium's own protocol, since Playwright cannot follow a page restored from the cache."""

    def __init__(self, page, caches, runs_scripts):
        self.page, self.caches, self.runs_scripts = page, caches, runs_scripts
        self.session = page.context.new_cdp_session(page)
        self.session.send("Page.enable")
        self.arrivals = []
        self.session.on("Page.frameNavigated", lambda event: self.arrivals.append(event["type"]))

    def evaluate(self, script):
        return self.session.send("Runtime.evaluate", {"expression": script})["result"].get("value")

    def go(self, command, **parameters):
        before = len(self.arrivals)
        self.session.send(command, parameters)
        for _ in range(400):
            self.page.wait_for_timeout(50)
            if len(self.arrivals) > before and self.evaluate("document.readyState") == "complete":
                return self.evaluate(CONTENT)
        raise AssertionError("The page did not load")

    def back(self):
        history = self.session.send("Page.getNavigationHistory")
        return self.go("Page.navigateToHistoryEntry", entryId=history["entries"][history["currentIndex"] - 1]["id"])

    def earlier_pages(self):
        """What each earlier history entry shows. Where the browser offers to resend a post, the offer is taken."""
        seen = []
        while self.session.send("Page.getNavigationHistory")["currentIndex"] > 1:  # the first is the blank tab
            seen.append(self.back())
            if self.evaluate("location.protocol") == "chrome-error:":
                seen[-1] = self.go("Page.reload")
        return seen

    def fill(self, name="Person 1"):
        if self.page.locator("#name").count():
            self.page.fill("#name", name)
        self.page.get_by_role("radio").first.check()
        self.page.locator("textarea").fill(SECRET)

    def press(self, name, role="button"):
        with self.page.expect_navigation():
            self.page.get_by_role(role, name=name).click()

    def send_after_a_mistake(self):
        self.page.locator("[data-unit]").fill("many")
        self.press("Send my answers")
        expect(self.page.get_by_role("alert")).to_contain_text("have not been sent yet")
        self.page.locator("[data-unit]").fill("12")
        send(self.page)


@pytest.fixture(scope="module")
def caching_browser(browser, chromium):
    launched = browser.browser_type.launch(
        executable_path=chromium, ignore_default_args=["--disable-back-forward-cache"]
    )
    yield launched
    launched.close()


@pytest.fixture(params=["cache-script", "cache-plain", "nocache-script", "nocache-plain"])
def computer(request, new_page, browser, caching_browser):
    caches, runs_scripts = request.param.startswith("cache"), request.param.endswith("script")
    page = new_page(within=caching_browser if caches else browser, java_script_enabled=runs_scripts)
    return Computer(page, caches, runs_scripts)


def ward(named=False, personal=False):
    """A round, and a link for each of two people."""
    questions = make_question("choice"), make_question("text", "q2"), make_question("estimate", "q3", optional=True)
    round = open_round(quiz=make_quiz(*questions), slug="ward", named=named)
    if not personal:
        return round, [round.link] * 2
    add_people(round=round, people=[Person(f"person{n}@example.org", f"Person {n}", "") for n in (1, 2)])
    return round, [invitation.link for invitation in round.invitations.all()]


EVERY_KIND = pytest.mark.parametrize(
    ("named", "personal"),
    [(False, False), (True, False), (False, True), (True, True)],
    ids=["anonymous-shared", "named-shared", "anonymous-personal", "named-personal"],
)


def test_typing_survives_a_look_at_another_page(computer):
    computer.page.goto(ward()[0].link)
    computer.fill()
    computer.page.goto("/calculators/")

    content = computer.back()

    assert (computer.arrivals[-1] == "BackForwardCacheRestore") == computer.caches
    assert computer.evaluate("document.querySelectorAll(':checked').length") == 1
    # Typed text is kept out of the browser's own memory of forms, so only the cache or the script can bring it back.
    assert (SECRET in content) == (computer.caches or computer.runs_scripts)


@EVERY_KIND
def test_after_sending_no_earlier_page_holds_the_form(computer, named, personal):
    round, links = ward(named, personal)
    computer.page.goto(links[0])
    computer.fill()
    computer.send_after_a_mistake()

    resent, first = computer.earlier_pages()

    assert '"typed":[]' in resent
    assert '"typed":[]' in first
    assert "Already sent" in resent
    assert ("You have answered" if not personal else "Your feedback" if named else "already been used") in first
    assert round.responses.count() == 1


@EVERY_KIND
def test_after_handing_over_no_page_shows_the_last_person(computer, new_page, named, personal):
    round, links = ward(named, personal)
    computer.page.goto(links[0])
    computer.fill()
    computer.send_after_a_mistake()
    private_link = computer.page.url
    computer.press("Withdraw my answers", "link")
    computer.press("Keep them", "link")
    computer.page.goto(links[0])
    computer.page.goto("/calculators/")
    computer.page.goto(private_link)
    computer.press(HAND_OVER)

    seen = computer.earlier_pages()

    assert len(seen) >= 7
    assert [page for page in seen if re.search(f"{SECRET}|Person 1|Your feedback|Withdraw", page)] == []
    assert all('"typed":[]' in page for page in seen)
    assert personal or "Send my answers" in seen[-1]
    assert round.responses.count() == 1
    assert "was handed over" in computer.go("Page.navigate", url=private_link)
    own_phone = new_page(PHONE)
    own_phone.goto(private_link)
    expect(own_phone.locator("main")).to_contain_text(SECRET)


@EVERY_KIND
def test_two_people_with_the_same_answers_make_two_responses(computer, named, personal):
    round, links = ward(named, personal)
    feedback = set()
    for number, link in enumerate(links, 1):
        computer.page.goto(link)
        computer.fill(f"Person {number}")
        send(computer.page)
        feedback.add(computer.page.url)
        computer.press(HAND_OVER)

    assert len(feedback) == round.responses.count() == 2
    assert all('"typed":[]' in page and SECRET not in page for page in computer.earlier_pages())


def test_a_form_left_open_in_another_tab_is_not_said_to_be_saved(computer):
    round = ward()[0]
    other = computer.page.context.new_page()
    other.goto(round.link)
    computer.page.goto(round.link)
    computer.fill()
    send(computer.page)

    second = Computer(other, computer.caches, computer.runs_scripts)
    second.fill()
    second.press("Send my answers")
    expect(other.get_by_role("alert")).to_contain_text("This form was not saved.")
    assert round.responses.count() == 1

    if computer.runs_scripts:
        second.press("I am someone else: keep what I typed")
        expect(other.locator("textarea")).to_have_value(SECRET)
    else:
        second.press(HAND_OVER)
        second.fill()
    send(other)
    assert round.responses.count() == 2


def test_a_personal_form_opened_before_the_hand_over_keeps_its_typing(phone):
    round, links = ward(personal=True)
    first, second = (Computer(page, caches=False, runs_scripts=True) for page in (phone, phone.context.new_page()))
    for computer, link in zip((first, second), links, strict=True):
        computer.page.goto(link)
        computer.fill()
    send(phone)
    first.press(HAND_OVER)

    second.press("Send my answers")
    second.press("Open the form again", "link")
    send(second.page)

    assert round.responses.count() == 2


def test_answers_whose_reply_was_lost_are_stored_once(phone):
    round = ward()[0]
    computer = Computer(phone, caches=False, runs_scripts=True)
    phone.goto(round.link)
    computer.fill()
    cookies = phone.context.cookies()
    body = phone.evaluate("new URLSearchParams(new FormData(document.forms.answers)).toString()")
    phone.request.post(round.link, data=body, headers={"Content-Type": "application/x-www-form-urlencoded"})
    phone.context.add_cookies(cookies)  # as if no reply had come
    assert round.responses.count() == 1

    phone.reload()
    send(phone)

    expect(phone.locator("main")).to_contain_text(SECRET)
    assert round.responses.count() == 1


def test_the_code_and_handing_over_are_on_the_first_screen(phone):
    round = ward()[0]
    other = phone.context.new_page()
    for page in (other, phone):
        page.goto(round.link)
        Computer(page, caches=False, runs_scripts=True).fill()
    send(phone)
    expect(phone.locator(".code")).to_be_in_viewport()
    expect(phone.get_by_role("button", name=HAND_OVER)).to_be_in_viewport()
    phone.get_by_label("Remember my code").check()
    private_link = phone.url

    def check(page, name):
        for viewport in (DESKTOP, PHONE):
            page.set_viewport_size(viewport)
            check_page(page, name)

    other.get_by_role("button", name="Send my answers").click()
    expect(other.get_by_role("heading")).to_have_text("Already sent")
    check(other, "already-sent")
    phone.goto(round.link)
    check(phone, "answered")
    phone.get_by_role("button", name=HAND_OVER).click()
    expect(phone.locator("#answers")).to_be_visible()
    phone.goto(private_link)
    check(phone, "handed-over")
    assert phone.evaluate("localStorage.length + sessionStorage.length") == 0
