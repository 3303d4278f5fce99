"""Read what an organiser posted, and tell them when it is refused."""

from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.contrib import messages
from django.http import HttpRequest, QueryDict

from quizzes.errors import Refused


def posted(request: HttpRequest) -> QueryDict | None:
    """Give the data to bind a form to. Unlike `request.POST or None`, it binds a post that has no fields."""
    return request.POST if request.method == "POST" else None


def posted_number(request: HttpRequest, name: str) -> int | None:
    """Read the whole number posted under a name, or give None if there is none."""
    try:
        return forms.IntegerField(required=False).clean(request.POST.get(name))
    except forms.ValidationError:
        return None


def is_confirmed(request: HttpRequest, slug: str) -> bool:
    """Tell whether `rounds/confirm.html` was sent with the round's short name typed in it."""
    return request.POST.get("confirm", "").strip().lower() == slug.lower()


@contextmanager
def refusal_as_message(request: HttpRequest) -> Iterator[None]:
    """Show a refusal at the top of the next page. This suits a button; a form has `show_refusal`."""
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))
