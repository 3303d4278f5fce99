"""Finding the round that a form was sent for, though it may have been renamed or deleted since the form was shown."""

from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from quizzes.models import Round
from quizzes.rounds.deletion import finish_deletions
from quizzes.views.organiser.access import View, for_organisers, for_round_organisers
from quizzes.views.organiser.repeats import safe_to_repeat

# The fields that hold typing which would be a nuisance to do again.
_TYPED = ("consent", "pasted", "name", "email")


def for_round_forms(view: View) -> View:
    """As `for_round_organisers`, but a post is carried out once, on the round that `rounds/token.html` names."""
    by_slug = for_round_organisers(view)

    @for_organisers
    @safe_to_repeat
    @wraps(view)
    def with_round(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponseBase:
        if request.method != "POST":
            return by_slug(request, slug, **arguments)
        posted = request.POST.get("round", "")[:18]
        key: dict[str, Any] = {"pk": posted} if posted.isdecimal() else {"slug": slug}
        try:
            return by_slug(request, Round.objects.only("slug").get(being_deleted=False, **key).slug, **arguments)
        except Round.DoesNotExist:
            if is_confirmed(request, slug):
                finish_deletions()
                return deleted(request, slug)
            return gone(request, _("This round has been deleted."))

    return with_round


def is_confirmed(request: HttpRequest, slug: str) -> bool:
    """Whether `rounds/confirm.html` was sent with the round's short name."""
    return request.POST.get("confirm", "").strip().lower() == slug.lower()


def deleted(request: HttpRequest, slug: str) -> HttpResponse:
    messages.success(request, _("The round “%(slug)s” has been deleted.") % {"slug": slug})
    return redirect("admin:index")


def gone(request: HttpRequest, reason: str, round: Round | None = None) -> HttpResponse:
    """A page that says why a form had nothing to act on, and gives back what was typed in it."""
    typed = [text for name in _TYPED if (text := request.POST.get(name, "").strip())]
    return render(request, "rounds/gone.html", {"round": round, "reason": reason, "typed": typed}, status=404)
