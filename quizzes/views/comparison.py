"""The before-and-after page of a round that follows another, and its figures."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext as _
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
        compared = comparison_of(round)
    except Refused as reason:
        return render(request, "comparison/comparison.html", {"round": round, "reason": reason})

    def address(name: str, file_format: str) -> str:
        return reverse("comparison-figure", args=[round.slug, name, file_format])

    document = compared.document
    context = {
        "round": round,
        "document": document,
        "figure_urls": {name: f"{address(name, 'svg')}?version={compared.summary.version}" for name in document.charts},
        "figure_downloads": {
            name: [(file_format.upper(), address(name, file_format)) for file_format in MEDIA_TYPES]
            for name in document.charts
        },
    }
    return render(request, "comparison/comparison.html", context)


@require_safe
@for_round_organisers
def comparison_figure(request: HttpRequest, round: Round, name: str, file_format: str) -> HttpResponse:
    """Given the `version` of a page that is out of date, a notice, and not a figure that disagrees with its text."""
    from analytics.cohort.charts.notice import notice
    from quizzes.comparison import comparison_of

    try:
        compared = comparison_of(round)
    except Refused:
        raise Http404 from None
    charts = compared.document.charts
    if request.GET.get("version", compared.summary.version) != compared.summary.version:
        changed = _("The responses or the quiz have changed since this page was made. Reload it to see this figure.")
        return figure_response(request, notice(changed))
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
