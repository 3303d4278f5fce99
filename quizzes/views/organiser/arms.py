"""The pages on which a quiz is randomised, and a question is varied by arm."""

from copy import copy
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from quizzes.authoring import history
from quizzes.authoring.arm_forms import DesignForm, VersionForm
from quizzes.authoring.arms import set_versions, versions_of
from quizzes.authoring.existing_answers import NeedsCopy
from quizzes.authoring.primary import planned_per_arm
from quizzes.authoring.quizzes import ChangedMeanwhile, shared_copy
from quizzes.authoring.randomising import Design, change_design
from quizzes.errors import Refused
from quizzes.models import Question, Quiz
from quizzes.views.organiser.access import FORM, page
from quizzes.views.organiser.posts import posted
from quizzes.views.organiser.question import IN_THE_COPY, save_and_leave


def design(request: HttpRequest, quiz: Quiz) -> HttpResponse:
    form = DesignForm(request.POST.copy() if request.method == "POST" else None, quiz)
    context: dict[str, Any] = {"quiz": quiz, "form": form}
    if typed := form.design():
        try:
            return _save_design(request, quiz, typed, form.cleaned_data["seen"])
        except Refused as refusal:
            context |= _refusal_context(refusal, form.data)
    if primary := form.stored_primary:
        per_arm, arms = planned_per_arm(primary, quiz.arms), len(primary.only_in or quiz.arms)
        outcome = primary.behaviour.outcomes()[0]
        context |= {
            "outcome": outcome,
            "per_arm": per_arm,
            "in_all": per_arm and per_arm * len(quiz.arms),
            "arms": arms,
        }
    return render(request, "authoring/quiz/design.html", context)


@transaction.atomic
def _save_design(request: HttpRequest, quiz: Quiz, design: Design, seen: str) -> HttpResponse:
    if in_copy := "in_copy" in request.POST:
        quiz = shared_copy(quiz=quiz, by=request.user)
    change_design(quiz=quiz, design=design, by=request.user, seen=seen)
    messages.success(request, str(IN_THE_COPY) if in_copy else _("Saved."))
    return redirect("quiz-design", quiz.pk)


def versions(request: HttpRequest, question: Question) -> HttpResponse:
    quiz = question.quiz
    if not quiz.arms:
        return redirect("quiz-design", quiz.pk)
    data = dict(request.POST.items()) if posted(request) is not None else None
    stored = versions_of(question, quiz.arms)
    first = next(iter(stored.values()))
    forms = [
        VersionForm(
            data,
            data and request.FILES,
            arm=arm,
            prefix=f"arm{place}",
            stored=stored.get(arm, first),
            asked=arm in stored,
        )
        for place, arm in enumerate(quiz.arms, 1)
    ]
    typed: dict[str, Any] = data or {"seen": history.fingerprint(history.describe_question(question))}
    context: dict[str, Any] = {"quiz": quiz, "question": question, "forms": forms, "typed": typed}
    if all([form.is_valid() for form in forms]):  # noqa: C419 (each form must keep its upload)
        try:
            edited = copy(question)
            set_versions(edited, quiz.arms, {form.arm: form.version() for form in forms if form.cleaned_data["asked"]})
            return save_and_leave(request, edited, typed.get("seen", ""))
        except Refused as refusal:
            context |= _refusal_context(refusal, typed)
    return render(request, "authoring/question/versions.html", context)


def _refusal_context(refusal: Refused, data: Any) -> dict[str, Any]:
    """Make the context of `authoring/parts/not_saved.html`. After someone else's change, saving again overrules it."""
    if isinstance(refusal, ChangedMeanwhile):
        data["seen"] = refusal.token
    return {"refusal": refusal, "needs_copy": isinstance(refusal, NeedsCopy)}


urlpatterns = [
    page("quizzes/quiz/<int:quiz>/randomise/", design, "quiz-design", FORM),
    page("quizzes/question/<int:question>/arms/", versions, "question-versions", FORM),
]
