"""Adding and removing organisers."""

import secrets
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import TextField, Value
from django.db.models.functions import Concat
from django.utils.translation import gettext as _

from quizzes.errors import Refused


def add_organiser(*, username: str, email: str) -> User:
    """Nobody knows the password. It is a usable one because Django resets no other."""
    return User.objects.create_user(username, email, secrets.token_urlsafe(32), is_staff=True)


@transaction.atomic
def remove_organiser(*, organiser: User, by: Any) -> None:
    """Their quizzes pass to the administrator, as do their lines of history, which would go with the account."""
    if organiser == by:
        raise Refused(_("You cannot remove yourself. Ask another administrator."))
    organiser.quizzes.update(owner=by)
    note = _("This was done by %(name)s, whose account has been removed.") % {"name": organiser.username}
    noted = Concat("change_message", Value(f"\n{note}"), output_field=TextField())
    LogEntry.objects.filter(user=organiser).update(user=by, change_message=noted)
    organiser.delete()
