"""The organiser's report, its figures, and each person's answers in a named round."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.http import content_disposition_header
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from analytics.figures.render import MEDIA_TYPES
from quizzes.errors import Refused
from quizzes.models import Round
from quizzes.paper import Paper, paper_of
from quizzes.views.access import for_round_organisers
from quizzes.views.figures import figure_response

if TYPE_CHECKING:
    from quizzes.report import Report


def report_arguments(request: HttpRequest, paper: Paper) -> dict[str, Any]:
    """What the query asks of `report_of`. Raises `Refused` for observed events that cannot be read."""
    from quizzes.analyses import read_observed

    return {"split": request.GET.get("split") or None, "observed": read_observed(request.GET, paper)}


def report_query(arguments: dict[str, Any]) -> dict[str, Any]:
    """The query that `report_arguments` reads as `arguments`."""
    query = {"split": arguments["split"]} if arguments["split"] else {}
    return query | (vars(arguments["observed"]) if arguments["observed"] else {})


@for_round_organisers
@require_safe
def report_page(request: HttpRequest, round: Round) -> HttpResponse:
    """An argument that cannot be used is explained, and the report shown without it."""
    from quizzes.analyses import ObservedForm
    from quizzes.cohort import Withheld
    from quizzes.report import report_of
    from quizzes.report.split import splitting_question, splitting_questions

    paper, problems = paper_of(round), []
    try:
        arguments = report_arguments(request, paper)
    except Refused as refusal:
        arguments = {"split": request.GET.get("split") or None, "observed": None}
        problems.append(_("The observed events were not used. %(reason)s") % {"reason": refusal})
    try:
        if arguments["split"]:
            splitting_question(paper, arguments["split"])
    except Refused as refusal:
        arguments["split"] = None
        problems.append(str(refusal))
    try:
        report = report_of(round, **arguments)
    except Withheld as reason:
        return render(request, "report/withheld.html", {"round": round, "reason": reason})
    query = report_query(arguments)
    context = {
        "round": round,
        "problems": problems,
        "document": report.document,
        "respondents": report.summary.respondents,
        "split": arguments["split"],
        "splits": [
            (question.key, paper.number(question), Truncator(report.summary.question(question.key).wording).chars(60))
            for question in splitting_questions(paper)
        ],
        "observed_query": {name: value for name, value in query.items() if name != "split"},
        "report_query": urlencode(query),
        "observed_form": ObservedForm(request.GET, paper),
        "section_extras": {"prior": "analyses/observed.html"},
        **_figure_links(round, report, query),
    }
    return render(request, "report/page.html", context, status=400 if problems else 200)


def _figure_links(round: Round, report: Report, query: dict[str, Any]) -> dict[str, Any]:
    def address(name: str, file_format: str, **more: int) -> str:
        asked = urlencode(query | {"version": report.version} | more)
        return f"{reverse('report-figure', args=[round.slug, name, file_format])}?{asked}"

    names = report.document.charts
    return {
        "figure_urls": {name: address(name, "svg") for name in names},
        "figure_downloads": {
            name: [(kind.upper(), address(name, kind, download=1)) for kind in MEDIA_TYPES] for name in names
        },
    }


@for_round_organisers
@require_safe
def report_figure(request: HttpRequest, round: Round, name: str, file_format: str) -> HttpResponse:
    """With a `version`, the figure of the page that gave it or else a notice, and never one of other data."""
    from analytics.cohort.charts.notice import notice
    from quizzes.report import report_as_seen, report_of

    if file_format not in MEDIA_TYPES:
        raise Http404
    try:
        arguments, version = report_arguments(request, paper_of(round)), request.GET.get("version")
        report = report_as_seen(round, version, **arguments) if version else report_of(round, **arguments)
    except Refused:
        raise Http404 from None
    if report is None and "download" in request.GET:
        messages.warning(request, _("The report has changed since you opened it. Download the figure from this one."))
        return redirect(reverse("report", args=[round.slug], query=report_query(arguments)))
    if report is None:
        changed = _("The responses or the quiz have changed since this page was made. Reload it to see this figure.")
        return figure_response(request, notice(changed), file_format)
    if name not in report.document.charts:
        raise Http404
    response = figure_response(request, report.document.charts[name], file_format)
    file_name = f"{round.slug}-{name}.{file_format}"
    response["Content-Disposition"] = content_disposition_header("download" in request.GET, file_name) or ""
    return response


@for_round_organisers
@require_safe
def people_page(request: HttpRequest, round: Round) -> HttpResponse:
    from quizzes.report.people import page_of_people

    if not round.named:
        raise Http404
    return render(request, "report/people.html", {"round": round, **page_of_people(round, request.GET.get("page"))})


urlpatterns = [
    path("admin/rounds/<slug:slug>/report/", report_page, name="report"),
    path("admin/rounds/<slug:slug>/report/people/", people_page, name="report-people"),
    path("admin/rounds/<slug:slug>/report/figures/<slug:name>.<slug:file_format>", report_figure, name="report-figure"),
]
