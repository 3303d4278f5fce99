"""Downloads of a round's report and responses."""

from django.http import FileResponse, Http404, HttpRequest, HttpResponseBase
from django.shortcuts import render

from quizzes.errors import Refused
from quizzes.exports import FORMATS
from quizzes.exports.base import Source
from quizzes.models import Round
from quizzes.privacy.results import results_of
from quizzes.views.organiser.access import page
from quizzes.views.organiser.report import report_arguments

BYTES_AT_ONCE = 256 * 1024


def export(request: HttpRequest, round: Round, format: str) -> HttpResponseBase:
    if format not in FORMATS:
        raise Http404
    chosen = FORMATS[format]
    try:
        results = results_of(round)
        arguments = report_arguments(request, results.quiz)
        source = Source(results, **arguments, before_and_after="before-and-after" in request.GET)
        file = chosen.export(source)
    except Refused as reason:
        return render(request, "exports/refused.html", {"round": round, "reason": reason}, status=409)
    response = FileResponse(file, as_attachment=True, filename=chosen.file_name(source), content_type=chosen.media_type)
    response.block_size = BYTES_AT_ONCE
    return response


urlpatterns = [page("rounds/<slug:round>/export/<slug:format>/", export, "export")]
