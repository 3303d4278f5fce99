"""Who may open an organiser's page: a stranger is sent to log in, and another organiser finds nothing there."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.admin.views.decorators import staff_member_required
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache

from quizzes.models import Round

View = Callable[..., HttpResponseBase]


def for_organisers(view: View) -> View:
    return never_cache(staff_member_required(view))


def for_round_organisers(view: View) -> View:
    """Turns the URL's `slug` into the view's `round` argument."""

    @for_organisers
    @wraps(view)
    def with_round(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponseBase:
        rounds = Round.objects.visible_to(request.user).select_related("quiz")
        return view(request, get_object_or_404(rounds, slug=slug), **arguments)

    return with_round
