"""What the admins of quizzes, questions and organisers share."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path

from quizzes.views.repeats import safe_to_repeat

View = Callable[..., Any]


class PagesAdmin(admin.ModelAdmin):
    """Has only the pages that `get_urls` lists. `get_queryset` alone decides who may open them."""

    def page(self, route: str, name: str, view: View, *, saves: bool = True) -> URLPattern:
        """Route to a view. With a `pk` it is given that object, or is not found. One that `saves` is safe to repeat."""

        def with_object(request: HttpRequest, pk: int | None = None, **arguments: Any) -> HttpResponse:
            found = [] if pk is None else [get_object_or_404(self.get_queryset(request), pk=pk)]
            return view(request, *found, **arguments)

        name = f"{self.opts.app_label}_{self.opts.model_name}_{name}"
        return path(route, self.admin_site.admin_view(safe_to_repeat(with_object) if saves else with_object), name=name)


def to_front_page(request: HttpRequest, **_: Any) -> HttpResponse:
    return redirect("admin:index")


def posted(request: HttpRequest) -> Any:
    """For binding a form. Unlike `request.POST or None`, it binds a post that has no fields."""
    return request.POST if request.method == "POST" else None


def agreed_count(request: HttpRequest) -> int | None:
    """The number on the box that `admin/delete.html` has people tick."""
    try:
        return forms.IntegerField(required=False).clean(request.POST.get("confirmed"))
    except forms.ValidationError:
        return None


def lines_of(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def text_box(rows: int) -> forms.Textarea:
    return forms.Textarea({"rows": rows})
