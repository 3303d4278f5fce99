"""The before-and-after page of a round that follows another, and its figures."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.views.decorators.http import require_safe

from analytics.figures.render import MEDIA_TYPES
from quizzes.errors import Refused
from quizzes.models import Round
from quizzes.views.access import for_round_organisers
from quizzes.views.figures import figure_response


@require_safe
@for_round_organisers
def comparison(request: HttpRequest, round: Round) -> HttpResponse:
    from quizzes.comparison import comparison_of

    try:
        document = comparison_of(round).document
    except Refused as reason:
        return render(request, "comparison/comparison.html", {"round": round, "reason": reason})

    def address(name: str, file_format: str) -> str:
        return reverse("comparison-figure", args=[round.slug, name, file_format])

    context = {
        "round": round,
        "document": document,
        "figure_urls": {name: address(name, "svg") for name in document.charts},
        "figure_downloads": {
            name: [(file_format.upper(), address(name, file_format)) for file_format in MEDIA_TYPES]
            for name in document.charts
        },
    }
    return render(request, "comparison/comparison.html", context)


@require_safe
@for_round_organisers
def comparison_figure(request: HttpRequest, round: Round, name: str, file_format: str) -> HttpResponse:
    from quizzes.comparison import comparison_of

    try:
        charts = comparison_of(round).document.charts
    except Refused:
        raise Http404 from None
    if name not in charts or file_format not in MEDIA_TYPES:
        raise Http404
    response = figure_response(request, charts[name], file_format)
    response["Content-Disposition"] = f'attachment; filename="{round.slug}-{name}.{file_format}"'
    return response


urlpatterns = [
    path("admin/rounds/<slug:slug>/comparison/", comparison, name="comparison"),
    path(
        "admin/rounds/<slug:slug>/comparison/figures/<slug:name>.<slug:file_format>",
        comparison_figure,
        name="comparison-figure",
    ),
]
