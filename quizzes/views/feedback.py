"""A respondent's private feedback page."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import csrf_protect
from django.views.decorators.http import require_http_methods, require_safe

from quizzes import tokens
from quizzes.actions.responses import withdraw
from quizzes.errors import Refused
from quizzes.feedback import feedback_context, revealed_questions
from quizzes.language import in_language
from quizzes.paper import Paper, paper_at
from quizzes.stencil import Stencil, slot
from quizzes.stored import response_by_key
from quizzes.tally import current_tally
from quizzes.views.figures import figure_response, lesson_figure_url

private = cache_control(private=True, no_store=True)


def _find(token: str) -> tuple[Paper, dict[str, Any], dict[str, Any]]:
    """The paper, the answers and the round's stored tally."""
    if not (found := response_by_key(*tokens.id_and_proof(token))):
        raise Http404
    round_id, revision, counts, answers = found
    return paper_at(round_id, revision), answers, counts


@require_safe
@private
def feedback(request: HttpRequest, token: str) -> HttpResponse:
    paper, answers, counts = _find(token)
    tally = None if paper.round.is_sealed else current_tally(paper, counts)
    with in_language(paper.quiz.language):
        context = feedback_context(
            paper,
            answers,
            tally,
            lesson_figure_url,
            lambda question, chart: f"figures/{question.pk}-own.svg",
        )
        context["code"] = "" if paper.round.named else tokens.private_code(token)
        personal = {name: context[name] for name in ("score", "moves", "results", "code")}
        shared = context | {name: value and slot(name) for name, value in personal.items()}
        page = paper.remember(
            ("feedback", paper.round.has_closed, *shared.values()),
            lambda: Stencil(render_to_string("respond/feedback.html", shared)),
        )
        return HttpResponse(page.fill(**personal))


@require_safe
@private
def figure(request: HttpRequest, token: str, question_id: int) -> HttpResponse:
    """Draw this person's own answer to a question."""
    paper, answers, _counts = _find(token)
    question = next((question for question in revealed_questions(paper) if question.pk == question_id), None)
    with in_language(paper.quiz.language):
        answer = answers.get(question.field_name) if question else None
        if question and answer is not None and (chart := question.kind.answer_chart(answer)):
            return figure_response(request, chart)
    raise Http404


@require_safe
@private
def revealed(request: HttpRequest, token: str) -> HttpResponse:
    """Polled by phones in a live round."""
    return HttpResponse(str(len(revealed_questions(_find(token)[0]))), content_type="text/plain")


@require_http_methods(["GET", "POST"])
@csrf_protect
@private
def withdrawal(request: HttpRequest, token: str) -> HttpResponse:
    paper = _find(token)[0]
    context = {"quiz": paper.quiz, "round": paper.round, "token": token, "csrf_token": get_token(request)}
    with in_language(paper.quiz.language):
        if request.method == "POST":
            try:
                if withdraw(round=paper.round, token=token):
                    context["outcome"] = _("Your answers have been withdrawn and deleted.")
                else:
                    context["outcome"] = _(
                        "Your answers have been withdrawn. So that nobody can pick them out, they are deleted when the "
                        "results next change, or when the round closes."
                    )
            except Refused as refusal:
                context["outcome"] = str(refusal)
        return HttpResponse(render_to_string("respond/withdraw.html", context))


urlpatterns = [
    path("f/<slug:token>/", feedback, name="feedback"),
    path("f/<slug:token>/figures/<int:question_id>-own.svg", figure),
    path("f/<slug:token>/revealed/", revealed, name="revealed"),
    path("f/<slug:token>/withdraw/", withdrawal, name="withdraw"),
]
