"""Django loads this before the models, so it imports them late."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver

# The stock pages that are kept. The rest list models or look up their rows, which nothing here needs.
_STOCK_PAGES = {"index", "login", "logout", "password_change", "password_change_done", None}


class OrganiserSite(admin.AdminSite):
    """Any active member of staff is an organiser. `Quiz.objects.visible_to` takes the place of permissions."""

    site_header = site_title = "Quizsite"

    def get_urls(self) -> list[URLResolver | URLPattern]:
        return [url for url in super().get_urls() if getattr(url, "name", None) in _STOCK_PAGES]

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        return []

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        from quizzes.views.admin.front import my_quizzes

        return TemplateResponse(request, "admin/index.html", {"quizzes": my_quizzes(request.user)})
