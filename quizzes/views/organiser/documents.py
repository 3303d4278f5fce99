"""Serves the figures of a page whose numbers change as people answer.

A figure's address names the version of its page. If that is no longer to be had, the figure is the present one, and
says so.
"""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from analytics.figures.render import MEDIA_TYPES
from analytics.writeup.document import Document
from quizzes.models import Round
from quizzes.views.public.figures import figure_response


def figure_links(round: Round, document: Document, view: str, query: dict[str, Any]) -> dict[str, Any]:
    """Give `report/document.html` its figures' addresses. `view` serves them, and `query` includes the `version`."""

    def address(name: str, file_format: str, **more: int) -> str:
        return reverse(view, args=[round.slug, name, file_format], query=query | more)

    charts = document.charts
    return {
        "figure_urls": {name: address(name, "svg") for name in charts},
        "figure_downloads": {
            name: [(file_format.upper(), address(name, file_format, download=1)) for file_format in MEDIA_TYPES]
            for name in charts
        },
    }


def document_figure(
    request: HttpRequest, round: Round, document: Document, version: str, page: str, name: str, file_format: str
) -> HttpResponse:
    """Serve one figure of a document. A download of an outdated version goes back to its `page` instead."""
    outdated = request.GET.get("version", version) != version
    if outdated and "download" in request.GET:
        messages.warning(request, _("The report has changed since you opened it. Download the figure from this one."))
        return redirect(page)
    if name not in document.charts or file_format not in MEDIA_TYPES:
        raise Http404
    chart = document.charts[name].with_stamp(_("Newer than this page")) if outdated else document.charts[name]
    response = figure_response(request, chart, file_format)
    file_name = f"{round.slug}-{name}.{file_format}"
    response["Content-Disposition"] = content_disposition_header("download" in request.GET, file_name) or ""
    return response
