"""The figures of a page whose numbers change as people answer. They show the page's own data, or nothing.

A figure's address names the version of its page. If that is no longer to be had, the answer is 409, and report.js then
asks for the page with `figures=wide` or `figures=narrow`, which brings text and figures together.
"""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from analytics.document import Document
from analytics.figures.render import MEDIA_TYPES, data_url
from quizzes.models import Round
from quizzes.views.figures import figure_response


def figure_links(
    request: HttpRequest, round: Round, document: Document, view: str, query: dict[str, Any]
) -> dict[str, Any]:
    """For `report/document.html`. `view` serves the figures, and `query` includes the `version`."""

    def address(name: str, file_format: str, **more: int) -> str:
        return reverse(view, args=[round.slug, name, file_format], query=query | more)

    charts, within = document.charts, request.GET.get("figures")
    return {
        "figure_urls": {
            name: data_url(chart, narrow=within == "narrow") if within else address(name, "svg")
            for name, chart in charts.items()
        },
        "figure_downloads": {
            name: [(kind.upper(), address(name, kind, download=1)) for kind in MEDIA_TYPES] for name in charts
        },
    }


def document_figure(
    request: HttpRequest, round: Round, document: Document, name: str, file_format: str
) -> HttpResponse:
    if name not in document.charts or file_format not in MEDIA_TYPES:
        raise Http404
    response = figure_response(request, document.charts[name], file_format)
    file_name = f"{round.slug}-{name}.{file_format}"
    response["Content-Disposition"] = content_disposition_header("download" in request.GET, file_name) or ""
    return response


def out_of_date(request: HttpRequest, page: str) -> HttpResponse:
    if "download" in request.GET:
        messages.warning(request, _("The report has changed since you opened it. Download the figure from this one."))
        return redirect(page)
    changed = _("The responses or the quiz have changed since this page was made. Reload it to see this figure.")
    return HttpResponse(changed, status=409, content_type="text/plain; charset=utf-8")
