"""Emptying the mail queue. The queue is `Invitation.mail_state`, so any server may take a message from it."""

import logging
import smtplib
import threading
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core import mail
from django.db import connection
from django.db.models import Case, F, QuerySet, Value, When
from django.utils import timezone
from django.utils.translation import gettext as _

from quizzes.models import Invitation
from quizzes.roster.letters import letter_to
from quizzes.roster.people import one_line

logger = logging.getLogger(__name__)

MESSAGES_PER_CONNECTION = 20
THREAD_NAME = "quizsite-mail"
# After any of these, the message has certainly not gone.
_REFUSALS = (smtplib.SMTPRecipientsRefused, smtplib.SMTPResponseException, smtplib.SMTPNotSupportedError, ValueError)

Mail = Invitation.Mail
_sending, _next_in_line = threading.Lock(), threading.Lock()


def start_sending() -> None:
    """Send what is queued, in the background. At most one thread sends, while one more waits to look again."""
    if settings.MAIL_IS_SET_UP and _next_in_line.acquire(blocking=False):
        threading.Thread(target=_send_in_turn, name=THREAD_NAME, daemon=True).start()


def _send_in_turn() -> None:
    with _sending:
        _next_in_line.release()
        try:
            send_queued()
        except Exception as error:  # its text may hold an address or a link
            logger.error("Sending mail stopped: %s", type(error).__name__)
        finally:
            connection.close()


def send_queued() -> None:
    queued = Invitation.objects.filter(mail_state=Mail.QUEUED)
    while batch := list(queued.order_by("pk").values_list("pk", flat=True)[:MESSAGES_PER_CONNECTION]):
        unwanted = queued.filter(used=True) | queued.filter(round__closes_at__lte=timezone.now())
        if unwanted.update(mail_state=Case(When(mails_sent=0, then=Value(Mail.NONE)), default=Value(Mail.SENT))):
            continue
        server = mail.get_connection()
        try:
            server.open()
        except (OSError, ValueError) as error:
            _record(queued, Mail.FAILED, _("The mail server could not be used: %(why)s") % {"why": _why(error)})
        else:
            for pk in batch:
                if not _send(queued.filter(pk=pk, used=False), pk, server):
                    break  # the connection may be spoilt
        finally:
            with suppress(OSError):
                server.close()


def _send(queued: QuerySet[Invitation], pk: int, server: Any) -> bool:
    """The row is claimed first. If this process then dies, it stays claimed, and is shown as unknown."""
    invitation = queued.select_related("round__quiz__owner").defer("round__tally").first()
    if invitation is None or invitation.round.has_closed:
        return True
    if not _record(queued.filter(token=invitation.token, mails_sent=invitation.mails_sent), Mail.SENDING):
        return True
    claimed = Invitation.objects.filter(pk=pk, token=invitation.token)
    try:
        server.send_messages([letter_to(invitation)])
    except _REFUSALS as error:
        _record(claimed, Mail.FAILED, _why(error))
        return False
    except OSError as error:
        _record(claimed, Mail.SENDING, _why(error))
        return False
    _record(claimed, Mail.SENT, mails_sent=F("mails_sent") + 1)
    return True


def _record(people: QuerySet[Invitation], state: str, error: str = "", **more: Any) -> int:
    return people.update(mail_state=state, mail_error=one_line(error), mail_changed_at=timezone.now(), **more)


def _why(error: Exception) -> str:
    """In the mail server's own words, where it gave any."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        error = smtplib.SMTPResponseException(*next(iter(error.recipients.values())))
    if isinstance(error, smtplib.SMTPResponseException):
        words = error.smtp_error
        return f"{error.smtp_code} {words.decode(errors='replace') if isinstance(words, bytes) else words}"
    return getattr(error, "strerror", None) or str(error) or type(error).__name__
