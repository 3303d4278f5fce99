"""The invitation and the reminder."""

from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from quizzes.language import in_language
from quizzes.models import Invitation
from quizzes.rounds.people import one_line, read_address


def letter_to(invitation: Invitation) -> EmailMessage:
    """Write a person's email, in the quiz's language. Names go in the body only, so that none can alter a header."""
    round = invitation.round
    owner, is_reminder = round.quiz.owner, invitation.mails_sent > 0
    reply_to = read_address(owner.email) if owner else None
    context = {
        "invitation": invitation,
        "round": round,
        "title": one_line(round.quiz.title),
        "is_reminder": is_reminder,
        "organiser": one_line(owner.get_full_name()) if owner else "",
    }
    with in_language(round.quiz.language):
        subject = _("Reminder: %(title)s") if is_reminder else _("Invitation: %(title)s")
        return EmailMessage(
            subject % context,
            render_to_string("rounds/letter.txt", context).strip() + "\n",
            to=[invitation.email],
            reply_to=[reply_to] if reply_to else None,
            headers={"Auto-Submitted": "auto-generated"},  # so that out-of-office replies are not sent
        )
