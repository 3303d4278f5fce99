import smtplib
import socket
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from quizzes.models import MailTurn, Quiz
from quizzes.roster import pacing, sending
from quizzes.roster.actions import add_people
from quizzes.roster.letters import letter_to
from quizzes.roster.mail import mail_counts
from quizzes.roster.sending import send_queued
from quizzes.roster.turn import Turn
from quizzes.rounds.actions import close_round, open_round
from quizzes.rounds.people import Person
from tests.quizzes.rounds.support import answer_as, invitation_of, mail_server, wait_for_mail, with_roster

PAGE = "/admin/rounds/ward/people/"

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def mailbox(settings, monkeypatch):
    monkeypatch.setattr(pacing, "SLOW_GAP_SECONDS", 0.001)
    monkeypatch.setattr(pacing, "FIRST_RETRY", timedelta(milliseconds=1))
    monkeypatch.setattr(sending, "LOOK_AGAIN_SECONDS", 0.01)
    with mail_server(settings) as mailbox:
        yield mailbox


@pytest.fixture
def press(owner_client):
    """Presses a mail button twice in haste, and once more after the mail has gone."""

    def press(mailing):
        for times in (2, 1):
            for _ in range(times):
                owner_client.post(f"{PAGE}mail/", {"mailing": mailing})
            wait_for_mail()
        return owner_client.get(PAGE).text

    return press


def numbers(mailbox):
    return sorted(int(address.removeprefix("person").partition("@")[0]) for address in mailbox.recipients)


def test_each_person_is_invited_once_and_only_those_yet_to_answer_are_reminded(round, mailbox, press):
    with_roster(round)
    press("invite")
    assert "Nobody is reminded within 12 hours of their last email." in press("remind")
    assert numbers(mailbox) == [1, 2, 3, 4]

    round.invitations.update(mail_changed_at=timezone.now() - timedelta(hours=13))
    answer_as(round, 2)
    press("remind")
    assert numbers(mailbox) == [1, 1, 2, 3, 3, 4, 4]

    round.invitations.update(mail_changed_at=timezone.now() - timedelta(hours=13))
    answer_as(round, 3)
    press("remind")
    assert numbers(mailbox) == [1, 1, 1, 2, 3, 3, 4, 4, 4]
    assert [message["Subject"].partition(":")[0] for message in mailbox.messages] == ["Invitation"] * 4 + [
        "Reminder"
    ] * 5
    assert all(round.invitations.get(email=m["To"]).link in m.get_content() for m in mailbox.messages)


def test_users_text_stays_out_of_the_headers_and_is_not_escaped(round, mailbox, press):
    Quiz.objects.update(title="Risk & <chance>\r\nBcc: other@example.org")
    add_people(round=round, people=[Person("person1@example.org", 'Personne "É", <other@example.org>')])
    press("invite")

    (message,) = mailbox.messages
    assert (mailbox.recipients, message["Bcc"], message["Reply-To"]) == ([message["To"]], None, "owner@example.org")
    assert message["Subject"] == "Invitation: Risk & <chance> Bcc: other@example.org"
    assert message.get_content_type() == "text/plain"
    assert message.get_content().startswith('Hello Personne "É", <other@example.org>,')
    assert "“Risk & <chance> " in message.get_content()


def test_mail_is_in_the_quizs_language_with_times_in_the_rounds_zone(round, mailbox, press):
    Quiz.objects.update(language="fr")
    type(round).objects.update(closes_at="2999-01-15T22:00Z", time_zone="America/Toronto")
    with_roster(round, 1, 0)
    press("invite")
    assert "mardi 15 janvier 2999" in mailbox.messages[0].get_content()
    assert "17:00" in mailbox.messages[0].get_content()


def test_a_failure_is_shown_by_address_and_only_it_is_tried_again(round, mailbox, press, caplog):
    mailbox.refused.add("person2@example.org")
    with_roster(round)
    assert "550 No such user: person2@example.org" in press("invite")
    assert numbers(mailbox) == [1, 3, 4]

    mailbox.refused.clear()
    assert "Failed" not in press("failed")
    assert numbers(mailbox) == [1, 2, 3, 4]
    assert "example.org" not in "".join(r.getMessage() for r in caplog.records if r.name != "mail.log")


def test_a_send_that_was_cut_off_is_unknown_and_is_repeated_only_on_request(round, mailbox, press):
    mailbox.cut_off.add("person1@example.org")
    long_ago = timezone.now() - timedelta(hours=1)
    with_roster(round).invitations.filter(name="Person 2").update(mail_state="sending", mail_changed_at=long_ago)
    for mailing in ("invite", "failed"):
        assert "2 emails were cut off" in press(mailing)
    assert numbers(mailbox) == [1, 3, 4]

    mailbox.cut_off.clear()
    assert "cut off" not in press("unknown")
    assert numbers(mailbox) == [1, 1, 2, 3, 4]


def test_a_mail_server_that_is_down_fails_every_address(round, settings, mailbox, press):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        settings.EMAIL_PORT = not_listening.getsockname()[1]
        with_roster(round)
        assert press("invite").count("The mail server could not be used") == 4


def test_several_servers_share_the_queue(round, mailbox):
    with_roster(round, 45, 0).invitations.update(mail_state="queued")

    def server(_):
        send_queued()
        connection.close()

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(server, range(3)))
    assert numbers(mailbox) == list(range(1, 46))


def test_mail_left_queued_by_a_restart_goes_to_those_who_still_need_it(round, mailbox, owner_client):
    with_roster(round).invitations.update(mail_state="queued")
    answer_as(round, 1)
    owner_client.get(PAGE)
    wait_for_mail()
    assert (numbers(mailbox), invitation_of(round, 1).mail_state) == ([2, 3, 4], "")


def test_nothing_goes_once_the_round_has_closed(round, mailbox, press):
    with_roster(round).invitations.update(mail_state="queued")
    close_round(round=round)
    send_queued()
    assert "this round has closed" in press("invite")
    assert (mailbox.messages, mail_counts(round)["waiting"]) == ([], 0)


def test_without_a_mail_server_nothing_is_said_to_be_sent(round, press, mailoutbox):
    with_roster(round)
    page = press("invite")
    assert "Nothing was sent" in page
    assert "links.csv" in page
    assert (mailoutbox, mail_counts(round)["invite"]) == ([], 4)


def test_a_message_that_is_put_off_is_tried_again_and_holds_up_nobody(round, mailbox, press, monkeypatch):
    monkeypatch.setattr(pacing, "MOST_DEFERRALS", 3)
    mailbox.put_off.update({"person1@example.org": 3, "person2@example.org": 4})
    with_roster(round)
    assert "451 4.7.500 Server busy" in press("invite")
    assert (numbers(mailbox), len(mailbox.offers), mail_counts(round)["failed"]) == ([1, 3, 4], 10, 1)
    press("failed")
    assert numbers(mailbox) == [1, 2, 3, 4]


@pytest.mark.parametrize(
    "refusal", [smtplib.SMTPConnectError(421, b"Too many connections"), smtplib.SMTPServerDisconnected()]
)
def test_a_connection_that_is_put_off_is_tried_again(round, mailbox, press, monkeypatch, refusal):
    refusals, connect = [refusal, refusal], smtplib.SMTP.connect

    def busy_at_first(*arguments):
        if refusals:
            raise refusals.pop()
        return connect(*arguments)

    monkeypatch.setattr(smtplib.SMTP, "connect", busy_at_first)
    with_roster(round)
    press("invite")
    assert (numbers(mailbox), refusals) == ([1, 2, 3, 4], [])


def test_the_pace_is_full_until_a_refusal_and_then_under_thirty_a_minute(monkeypatch):
    monkeypatch.setattr(pacing.time, "monotonic", lambda: 0.0)
    pace, gaps = pacing.Pace(), []
    for step in (pace.accepted, *[pace.deferred] * 6, pace.accepted, pace.accepted, pace.deferred):
        step()
        gaps.append(pace.seconds_to_wait())
    assert gaps == [0, 2.1, 4.2, 8.4, 16.8, 33.6, 60, 2.1, 2.1, 2.1]
    assert sum(map(pacing.retry_after, range(pacing.MOST_DEFERRALS)), timedelta()).days == 1


def test_one_process_has_the_turn_until_it_gives_it_up_or_dies():
    first, second = Turn(), Turn()
    assert (first.take(), second.take(), first.take()) == (True, False, True)
    first.give_up()
    assert (second.take(), first.take()) == (True, False)
    MailTurn.objects.update(until=timezone.now())
    assert (first.take(), second.take()) == (True, False)


@pytest.mark.parametrize("mails_sent", [0, 1])
@pytest.mark.parametrize(("named", "follows"), [(False, True), (False, False), (True, True)])
def test_letters_for_an_anonymous_follow_up_mention_the_private_code(mviv, named, follows, mails_sent):
    first = open_round(quiz=mviv, slug="first", named=named)
    later = with_roster(open_round(quiz=mviv, slug="later", named=named, follows=first if follows else None))
    later.invitations.update(mails_sent=mails_sent)
    assert ("private code" in letter_to(invitation_of(later, 1)).body) == (follows and not named)
