"""Serving figures and authors' images."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path, reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from analytics.calculators import compute
from analytics.figures.chart import Chart
from analytics.figures.render import MEDIA_TYPES, render
from quizzes.language import in_language
from quizzes.models import Image, Question, Quiz
from quizzes.views.access import for_organisers


def figure_response(request: HttpRequest, chart: Chart, file_format: str = "svg") -> HttpResponse:
    """`parts/figure.html` adds `narrow` to the query on a phone."""
    content = render(chart, file_format, narrow="narrow" in request.GET)
    response = HttpResponse(content, content_type=MEDIA_TYPES[file_format])
    # matplotlib's SVG is styled inline, which the site's own policy forbids. It may do nothing else.
    response["Content-Security-Policy"] = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
    return response


def lesson_figure_response(request: HttpRequest, question: Question, language: str, index: int) -> HttpResponse:
    if not question.truth or index >= len(question.truth.figures):
        raise Http404
    with in_language(language):
        charts = compute(question.calculator, **question.parameters).lesson(question.output).charts
        return figure_response(request, charts[index])


def organiser_figure_url(question: Question, index: int) -> str:
    return reverse("question-figure", args=[question.pk, index])


@for_organisers
def question_figure(request: HttpRequest, question_id: int, index: int) -> HttpResponse:
    questions = Question.objects.filter(quiz__in=Quiz.objects.visible_to(request.user)).select_related("quiz")
    question = get_object_or_404(questions, pk=question_id)
    return lesson_figure_response(request, question, question.quiz.language, index)


@require_safe
@cache_control(private=True, max_age=24 * 60 * 60)
def image(request: HttpRequest, digest: str) -> HttpResponse:
    """Open to whoever knows the digest, which only a page that shows the image gives."""
    found = get_object_or_404(Image, digest=digest)
    return HttpResponse(bytes(found.content), content_type=found.media_type)


urlpatterns = [
    path("images/<slug:digest>/", image, name="image"),
    path("admin/questions/<int:question_id>/figures/<int:index>.svg", question_figure, name="question-figure"),
]
