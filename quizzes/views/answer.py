"""The quiz page."""

import logging
from typing import Any

from django.db import DatabaseError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt, csrf_protect, ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_POST

from quizzes.actions.responses import AlreadySent, NeedsCorrection, submit, why_not_taking_answers
from quizzes.errors import Refused
from quizzes.forms.answers import AnswerForm
from quizzes.language import in_language, offered_language
from quizzes.models import Invitation
from quizzes.models.round import new_token
from quizzes.paper import paper_at
from quizzes.stencil import Stencil, slot
from quizzes.stored import round_by_code
from quizzes.types.numeric import read_quantity, show_quantity

logger = logging.getLogger(__name__)


@require_http_methods(["GET", "HEAD", "POST"])
def answer(request: HttpRequest, **link: str) -> HttpResponse:
    response = _answer(request, **link)
    # The page sets the CSRF cookie, so varying on cookies would stop Back from finding it in the browser's cache.
    del response["Vary"]
    return response


@csrf_protect
def _answer(request: HttpRequest, **link: str) -> HttpResponse:
    try:
        form = _form_at(request, **link)
    except DatabaseError:
        return _unavailable(request)
    with in_language(form.paper.quiz.language):
        sending = request.method == "POST" and form.paper.round.has_opened
        return _receive(request, form) if sending else _offer(request, form)


@ensure_csrf_cookie
def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    match = request.resolver_match
    if not match or match.func is not answer:
        return HttpResponse(render_to_string("errors/csrf.html"), status=403)
    try:
        form = _form_at(request, **match.kwargs)
    except DatabaseError:
        return _unavailable(request)
    with in_language(form.paper.quiz.language):
        if not form.paper.round.has_opened:
            return _offer(request, form)
        notice = _(
            "Your answers have not been sent yet, because your browser's security cookie was missing or out of date. "
            "They are still below: press Send again. If this comes back, allow cookies for this site."
        )
        return form_page(request, form, notice=notice, status=403)


def form_page(
    request: HttpRequest,
    form: AnswerForm,
    *,
    notice: str = "",
    problems: dict[str, str] | None = None,
    attempt: str = "",
    status: int = 200,
    **context: Any,
) -> HttpResponse:
    """The form holding whatever was posted."""
    attempt = attempt or form.data.get("attempt") or new_token()
    return _page(_html(form, problems or {}, get_token(request), attempt, notice=notice, **context), status)


def _form_at(request: HttpRequest, code: str = "", token: str = "") -> AnswerForm:
    if token:
        invitation = get_object_or_404(Invitation.objects.select_related("round"), token=token)
        return AnswerForm(paper_at(invitation.round_id, invitation.round.revision), request.POST, invitation)
    if found := round_by_code(code.lower()):
        return AnswerForm(paper_at(*found), request.POST)
    raise Http404


def _offer(request: HttpRequest, form: AnswerForm) -> HttpResponse:
    paper = form.paper
    if reason := why_not_taking_answers(paper, form.invitation):
        context = {"quiz": paper.quiz, "round": paper.round, "reason": reason}
        return _page(render_to_string("respond/not_open.html", context))
    blank = paper.remember(
        ("form", form.asks_group, form.asks_name),
        lambda: Stencil(_html(AnswerForm(paper, QueryDict(), form.invitation), {}, slot("csrf"), slot("attempt"))),
    )
    return _page(blank.fill(csrf=get_token(request), attempt=new_token()))


def _receive(request: HttpRequest, form: AnswerForm) -> HttpResponse:
    attempt = request.POST.get("attempt") or new_token()
    try:
        token = submit(form=form, attempt=attempt)
    except NeedsCorrection as refusal:
        return form_page(request, form, notice=str(refusal), problems=refusal.problems)
    except AlreadySent as refusal:
        return form_page(request, form, notice=str(refusal), attempt=new_token(), status=409)
    except Refused as refusal:
        return form_page(request, form, notice=_("Your answers were not saved.") + f" {refusal}", status=409)
    except DatabaseError:
        logger.exception("A response could not be stored")
        notice = _(
            "Your answers could not be saved because of a fault on our side. They are still below: try again soon."
        )
        return form_page(request, form, notice=notice, attempt=attempt, status=503)
    return HttpResponseRedirect(reverse("feedback", args=[token]), status=303)


def _unavailable(request: HttpRequest) -> HttpResponse:
    """Without the database the questions are unknown, so the answers are kept in the page unseen, ready to resend."""
    logger.exception("The database cannot be read")
    posted = [(name, value) for name, values in request.POST.lists() for value in values]
    kept = [(name, value) for name, value in posted if name != "csrfmiddlewaretoken"]
    with in_language(offered_language(request.POST.get("language"))):
        return _page(
            render_to_string("respond/unavailable.html", {"kept": kept, "csrf_token": get_token(request)}), 503
        )


def _html(form: AnswerForm, problems: dict[str, str], csrf_token: str, attempt: str, **extra: Any) -> str:
    context = form.context(problems) | {"csrf_token": csrf_token, "attempt": attempt} | extra
    return render_to_string("respond/answer.html", context)


def _page(html: str, status: int = 200) -> HttpResponse:
    # Not no-store: Back must bring back this very form, whose `attempt` marks a second sending as a repeat.
    return HttpResponse(html, status=status, headers={"Cache-Control": "private, no-cache"})


@csrf_exempt
@require_POST
def read_back(request: HttpRequest) -> HttpResponse:
    """How a typed number will be read. It changes nothing, and is a POST so that no proxy logs the answer."""
    typed, unit = request.POST.get("typed", "")[:200], request.POST.get("unit", "")[:60]
    with in_language(offered_language(request.POST.get("language"))):
        try:
            text = _("Read as %(value)s") % {"value": show_quantity(read_quantity(typed, unit), unit)}
        except ValueError as error:
            text = str(error)
    return HttpResponse(text, content_type="text/plain; charset=utf-8")


urlpatterns = [
    path("r/<slug:code>/", answer, name="answer"),
    path("i/<slug:token>/", answer, name="answer-invited"),
    path("read-back/", read_back, name="read-back"),
]
