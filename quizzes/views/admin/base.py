"""What the admins of quizzes, questions and organisers share."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path

from quizzes.text.plaintext import one_line
from quizzes.views.admin.unsaved import gone_page, logged_out_page, typed_in
from quizzes.views.organiser.repeats import safe_to_repeat

View = Callable[..., Any]


class PagesAdmin(admin.ModelAdmin):
    """Has only the pages that `get_urls` lists. `get_queryset` alone decides who may open them."""

    def page(self, route: str, name: str, view: View, *, saves: bool = True) -> URLPattern:
        """Route to a view. With a `pk` it is given that object, or is not found. One that `saves` is safe to repeat."""

        def with_object(request: HttpRequest, pk: int | None = None, **arguments: Any) -> HttpResponse:
            try:
                found = [] if pk is None else [get_object_or_404(self.get_queryset(request), pk=pk)]
                return view(request, *found, **arguments)
            except Http404:
                if request.method != "POST" or not saves:
                    raise
                return self.not_found(request)

        guarded = self.admin_site.admin_view(safe_to_repeat(with_object) if saves else with_object)

        def keeping_what_was_typed(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
            is_from_a_page = saves and "csrfmiddlewaretoken" in request.POST
            if is_from_a_page and not self.admin_site.has_permission(request) and typed_in(request):
                return logged_out_page(request)
            return guarded(request, **arguments)

        return path(route, keeping_what_was_typed, name=f"{self.opts.app_label}_{self.opts.model_name}_{name}")

    def not_found(self, request: HttpRequest) -> HttpResponse:
        """Answer a post about something that is not there."""
        return gone_page(request)


def to_front_page(request: HttpRequest, **_: Any) -> HttpResponse:
    return redirect("admin:index")


def posted(request: HttpRequest) -> Any:
    """For binding a form. Unlike `request.POST or None`, it binds a post that has no fields."""
    return request.POST if request.method == "POST" else None


def posted_number(request: HttpRequest, name: str) -> int | None:
    """The whole number posted under a name, or None if there is none."""
    try:
        return forms.IntegerField(required=False).clean(request.POST.get(name))
    except forms.ValidationError:
        return None


def lines_of(text: str) -> list[str]:
    """The filled lines of a text box. Only a line end that the browser shows as one counts."""
    return list(filter(None, map(one_line, text.replace("\r", "\n").split("\n"))))


def text_box(rows: int) -> forms.Textarea:
    return forms.Textarea({"rows": rows})
