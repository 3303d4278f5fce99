"""Rosters, and a real mail server on loopback."""

import email
import email.policy
import socket
import threading
from collections import Counter
from contextlib import contextmanager
from datetime import timedelta

from aiosmtpd.controller import Controller
from django.utils import timezone

from quizzes.roster.actions import add_people
from quizzes.roster.sending import THREAD_NAME
from quizzes.rounds.people import Person
from tests.support import hidden_fields, respond


def people(count, group="staff", start=1):
    return [Person(f"person{n}@example.org", f"Person {n}", group) for n in range(start, start + count)]


def with_roster(round, staff=3, fellows=1):
    add_people(round=round, people=people(staff) + people(fellows, "fellow", staff + 1))
    return round


def answer_as(round, number, q1=4, q2=3, q3=4):
    return respond(round, link=invitation_of(round, number).link, q1=q1, q2=q2, q3=q3)


def invitation_of(round, number):
    return round.invitations.get(email=f"person{number}@example.org")


def invited(round):
    return dict(round.groups.values_list("label", "invited"))


class Mailbox:
    """Keeps what it is sent. It turns away the addresses in `refused`, and hangs up on those in `cut_off`."""

    def __init__(self):
        self.messages, self.recipients, self.refused, self.cut_off = [], [], set(), set()
        self.put_off, self.offers = Counter(), []  # how many times to answer 4xx for an address; every address offered

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.offers.append(address)
        if self.put_off[address] > 0:
            self.put_off[address] -= 1
            return "451 4.7.500 Server busy"
        if address in self.refused:
            return f"550 No such user: {address}"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.messages.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        self.recipients += envelope.rcpt_tos
        if self.cut_off & set(envelope.rcpt_tos):
            server.transport.abort()
        return "250 OK"


@contextmanager
def mail_server(settings):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = Controller(Mailbox(), hostname="127.0.0.1", port=port, server_hostname="localhost", ready_timeout=30)
    server.start()
    settings.MAIL_IS_SET_UP, settings.EMAIL_HOST, settings.EMAIL_PORT = True, "127.0.0.1", port
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    try:
        yield server.handler
    finally:
        wait_for_mail()
        server.stop()


def wait_for_mail():
    for thread in threading.enumerate():
        if thread.name == THREAD_NAME:
            thread.join(60)


def shown_form(client, url):
    """What a browser would post from the page at `url`, if nothing were typed."""
    page = client.get(url)
    rows = page.context.get("rows")
    forms = [page.context["form"], *([rows.management_form, *rows] if rows else [])]
    fields = [field for form in forms for field in form if field.value() is not None and not field.field.disabled]
    return {field.html_name: field.value() for field in fields} | {"round": hidden_fields(page).get("round", "")}


def save(client, url, **changes):
    return client.post(url, shown_form(client, url) | changes)


def in_days(days):
    return timezone.now() + timedelta(days=days)
