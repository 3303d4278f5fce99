"""The before-and-after page of a round that follows another, and its figures."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from quizzes.errors import Refused
from quizzes.models import Round
from quizzes.privacy.progress import progress_of
from quizzes.privacy.results import results_of
from quizzes.views.organiser.access import page
from quizzes.views.organiser.documents import document_figure, figure_links


def comparison(request: HttpRequest, round: Round) -> HttpResponse:
    from quizzes.reports.comparison import comparison_of

    try:
        compared = comparison_of(results_of(round))
    except Refused as reason:
        return render(request, "comparison/comparison.html", {"round": round, "reason": reason})
    links = figure_links(round, compared.document, "comparison-figure", {"version": compared.version})
    context = {"round": round, "document": compared.document, "progress": progress_of(round), **links}
    return render(request, "comparison/comparison.html", context)


def comparison_figure(request: HttpRequest, round: Round, name: str, file_format: str) -> HttpResponse:
    from quizzes.reports.comparison import comparison_of

    try:
        compared = comparison_of(results_of(round))
    except Refused:
        raise Http404 from None
    page_url = reverse("comparison", args=[round.slug])
    return document_figure(request, round, compared.document, compared.version, page_url, name, file_format)


urlpatterns = [
    page("rounds/<slug:round>/comparison/", comparison, "comparison"),
    page(
        "rounds/<slug:round>/comparison/figures/<slug:name>.<slug:file_format>", comparison_figure, "comparison-figure"
    ),
]
