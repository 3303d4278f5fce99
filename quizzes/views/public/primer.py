"""The public primer, to which feedback and the calculators link."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from analytics.primer import EXAMPLES, Example
from quizzes.types.truth import FigureText
from quizzes.views.public.figures import public_figure_response


def _section(anchor: str, example: Example) -> dict[str, Any]:
    return {
        "shown": example.shown(),
        "figure": FigureText.of(example.chart()),
        "url": reverse("primer-figure", args=[anchor]),
        "calculator": example.result.calculator.title,
        "link": reverse("calculator", args=[example.calculator], query=example.typed() | {"show": example.output}),
    }


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    sections = {anchor.replace("-", "_"): _section(anchor, example) for anchor, example in EXAMPLES.items()}
    return render(request, "primer/primer.html", sections)


@require_safe
@cache_control(max_age=600)
def figure(request: HttpRequest, anchor: str) -> HttpResponse:
    if anchor not in EXAMPLES:
        raise Http404
    return public_figure_response(request, EXAMPLES[anchor].chart)


urlpatterns = [
    path("primer/", page, name="primer"),
    path("primer/figures/<slug:anchor>.svg", figure, name="primer-figure"),
]
