import re

from playwright.sync_api import expect

from quizzes.models import Round
from quizzes.respond.simulation import simulate
from quizzes.rounds.actions import open_round
from tests.browser.support import DESKTOP, PHONE, answer_mviv, check_page, send
from tests.quizzes.rounds.support import answer_as, in_days, mail_server, with_roster
from tests.quizzes.rounds.test_matching import OTHER, ROY, held

LIST = """Cardiology, this year
Name\tRole\tWard\tE-mail
Person 1\tStaff\tEast\tPerson1@example.org
Person 2\tStaff\tWest\tperson2@example.org
Person 3\tFellows\tEast\tperson3@example.org
Person 4\tFellows\tEast\tmistyped@example.org
Person 1\tStaff\tEast\tperson1@example.org
Person 5\tStaff\tWest\ton leave
"""


def check(page, name):
    for size in (PHONE, DESKTOP):
        page.set_viewport_size(size)
        check_page(page, name)


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).click()


def test_a_round_is_opened_shared_changed_and_deleted(organiser, new_page, mviv):
    state = organiser.context.storage_state()
    page = new_page(
        storage_state=state, timezone_id="America/Toronto", permissions=["clipboard-read", "clipboard-write"]
    )
    page.goto(f"/admin/rounds/new/{mviv.pk}/")
    check(page, "round-new")
    press(page, "Open the round")
    press(page, "Copy the link")
    expect(page.get_by_role("status")).to_have_text("Copied")
    round = Round.objects.get()
    assert (page.evaluate("navigator.clipboard.readText()"), round.time_zone) == (round.link, "America/Toronto")

    press(page, "Change the settings")
    page.get_by_role("group", name="Group 1").get_by_label("Number invited").fill("36")
    page.get_by_role("group", name="Group 2").get_by_label("Number invited").fill("22")
    press(page, "Add another group")
    page.get_by_role("group", name="Group 5").get_by_label("Group").fill("nurse")
    page.get_by_role("group", name="Group 5").get_by_label("Number invited").fill("12")
    check(page, "round-settings")
    simulate(round=round, people={"staff": 15, "fellow": 4})
    press(page, "Save the settings")
    expect(page.locator(".lede")).to_have_text("19 of 70 invited have answered (27%).")
    check(page, "round")

    press(page, "Print a poster")
    check(page, "round-poster")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 1
    press(page, "Back to the round")
    press(page, "Delete this round")
    check(page, "round-delete")
    page.get_by_label("To confirm").fill(round.slug)
    press(page, "Delete the round")
    page.wait_for_url("**/admin/")
    assert not Round.objects.exists()


def test_invitations_and_a_reminder_go_by_smtp_and_their_links_are_followed(organiser, phone, round, settings):
    def follow(message):
        phone.goto(re.search(r"http\S+", message.get_content())[0])

    def answer(message):
        follow(message)
        answer_mviv(phone, group=None)
        send(phone)

    page = organiser
    page.goto("/admin/rounds/ward/people/")
    check(page, "roster-empty")
    press(page, "Preview")
    check(page, "roster-add")
    page.get_by_label("Paste the people").fill(LIST)
    press(page, "Preview")
    page.get_by_role("group", name="Groups come from").get_by_role("button", name="Ward").click()
    expect(page.locator("main")).to_contain_text("East: 3 (a new group)")
    page.get_by_role("group", name="Groups come from").get_by_role("button", name="Role").click()
    check(page, "roster-preview")
    press(page, "Add to the roster")
    expect(page.locator("#mail")).to_contain_text("no mail server")
    check(page, "roster-no-mail")

    with mail_server(settings) as mailbox:
        mailbox.refused.add("mistyped@example.org")
        page.reload()
        press(page, "Send 4 invitations")
        expect(page.locator("#people")).to_contain_text("550 No such user")
        answer(mailbox.messages[0])
        round.invitations.update(mail_changed_at=in_days(-1))
        page.reload()
        page.get_by_text("What the invitation says").click()
        check(page, "roster")
        press(page, "Remind 2 people")
        expect(page.get_by_text("Reminded", exact=True)).to_have_count(2)
        press(page, "Edit mistyped@example.org")
        check(page, "roster-person")
        page.get_by_label("Email address").fill("person4@example.org")
        press(page, "Save")
        press(page, "Send 1 invitation")
        expect(page.locator("#mail")).to_contain_text("accepted the invitations for 4 people")

    assert [(message["To"][:7], message["Subject"][:3]) for message in mailbox.messages] == [
        *((f"person{number}", "Inv") for number in (1, 2, 3)),
        *((f"person{number}", "Rem") for number in (2, 3)),
        ("person4", "Inv"),
    ]
    for reminder in mailbox.messages[3:5]:
        answer(reminder)
    follow(mailbox.messages[1])
    expect(phone.locator("main")).to_contain_text("already been used")

    page.goto("/admin/rounds/ward/")
    check(page, "round-sealed")
    press(page, "Close the round")
    check(page, "round-close")
    press(page, "Close the round")
    page.get_by_role("link", name="People").click()
    press(page, "Delete the names and addresses")
    check(page, "roster-delete")
    page.get_by_label("To confirm").fill("ward")
    press(page, "Delete the names and addresses")
    page.get_by_role("link", name="Round", exact=True).click()
    expect(page.locator(".lede")).to_have_text("3 of 4 invited have answered (75%).")
    assert not round.invitations.exists()
    check(page, "round-closed")


def test_a_form_sent_twice_opens_one_round_and_deletes_it(organiser, mviv):
    def send_twice(button):
        """As a double click on a slow network does: the first post arrives, and its reply is dropped."""
        page.get_by_role("button", name=button).evaluate(
            "button => fetch('', {method: 'POST', body: new URLSearchParams(new FormData(button.form))})"
        )
        press(page, button)

    page = organiser
    page.goto(f"/admin/rounds/new/{mviv.pk}/")
    page.get_by_text("Groups, times").click()
    page.get_by_label("Opens").fill("2020-01-01T09:00")
    press(page, "Open the round")
    check(page, "round-past")
    page.get_by_label("Yes, use the time").check()
    send_twice("Open the round")
    expect(page.locator("h1")).to_have_text("This round is open")
    press(page, "Delete this round")
    page.get_by_label("To confirm").fill(Round.objects.get().slug)
    send_twice("Delete the round")
    expect(page.get_by_text("has been deleted")).to_be_visible()


def test_an_old_tab_keeps_newer_settings_and_its_own_typing(organiser, round):
    page = organiser
    page.goto("/admin/rounds/ward/settings/")
    Round.objects.update(consent="Theirs", feedback="at_close")
    page.get_by_label("Consent text").fill("Mine\non two lines")
    press(page, "Save the settings")
    check(page, "round-overtaken")
    press(page, "Save the settings")
    expect(page.get_by_text("The settings have been saved")).to_be_visible()
    round.refresh_from_db()
    assert (round.consent.split(), round.feedback) == (["Mine", "on", "two", "lines"], "at_close")

    press(page, "Change the settings")
    round.delete()
    press(page, "Save the settings")
    expect(page.get_by_label("Consent")).to_have_value("Mine\non two lines")
    check(page, "round-gone")


def test_people_are_matched_by_hand(organiser, mviv):
    held(mviv, "after", [ROY, OTHER], held(mviv, "before", ["E. Roy", "Person Two"]))
    page = organiser
    page.goto("/admin/rounds/after/comparison/")
    press(page, "Check who is matched")
    check(page, "round-matches")
    for label in ("In this round", "In the earlier round"):
        page.get_by_label(label).select_option(index=1)
    press(page, "They are the same person")
    expect(page.locator(".lede")).to_contain_text("2 people are matched")


def test_the_projector_warns_before_a_final_closing(organiser, mviv):
    answer_as(with_roster(open_round(quiz=mviv, slug="ward", feedback="live")), 1)
    organiser.goto("/admin/rounds/ward/live/")
    press(organiser, "Next")
    expect(organiser.get_by_text("will never be shown")).to_be_in_viewport(ratio=1)
    check_page(organiser, "live-final")
