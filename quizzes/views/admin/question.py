"""The pages of one question."""

from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, reverse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from quizzes.authoring.editing import delete_question, duplicate_question, move_question, save_in_copy, save_question
from quizzes.authoring.existing_answers import ExistingAnswers, NeedsCopy
from quizzes.authoring.question_editor import Editor
from quizzes.authoring.quizzes import ChangedMeanwhile, NeedsConfirming
from quizzes.errors import Refused
from quizzes.models import Question, Quiz
from quizzes.views.admin.base import PagesAdmin, View, posted, posted_number, to_front_page
from quizzes.views.admin.preview import placeholders, preview_context
from quizzes.views.organiser.refusals import refusal_as_message


class QuestionAdmin(PagesAdmin):
    def get_queryset(self, request: HttpRequest) -> QuerySet[Question]:
        return Question.objects.filter(quiz__in=Quiz.objects.visible_to(request.user)).select_related("quiz")

    def get_urls(self) -> list[URLPattern]:
        return [
            self.page("", "changelist", to_front_page),
            self.page("<int:pk>/change/", "change", _of_stored(edit_page)),
            self.page("<int:pk>/fields/", "fields", _of_stored(fields_part), saves=False),
            self.page("<int:pk>/preview/", "preview", _of_stored(preview_part), saves=False),
            self.page("<int:pk>/move/", "move", self.move),
            self.page("<int:pk>/duplicate/", "duplicate", self.duplicate),
            self.page("<int:pk>/delete/", "delete", self.delete),
        ]

    def not_found(self, request: HttpRequest) -> HttpResponse:
        """Offer what was typed into a deleted question as a new one, if its quiz is still there."""
        quizzes = Quiz.objects.visible_to(request.user)
        if quiz := quizzes.filter(pk=posted_number(request, "quiz") or 0).first():
            editor = Editor(quiz, None, request.POST, request.FILES)
            context = {"quiz": quiz, "editor": editor, "preview": preview_context(editor), "was_deleted": True}
            return render(request, "admin/question/edit.html", context)
        return super().not_found(request)

    @method_decorator(require_POST)
    def move(self, request: HttpRequest, question: Question) -> HttpResponse:
        with refusal_as_message(request):
            move_question(question=question, steps=-1 if "up" in request.POST else 1, by=request.user)
        return redirect(reverse("admin:quizzes_quiz_change", args=[question.quiz_id]) + f"#question-{question.pk}")

    @method_decorator(require_POST)
    def duplicate(self, request: HttpRequest, question: Question) -> HttpResponse:
        with refusal_as_message(request):
            duplicate = duplicate_question(question=question, by=request.user)
            messages.success(request, _("This is the duplicate. Change what should differ, then save."))
            return redirect("admin:quizzes_question_change", duplicate.pk)
        return redirect("admin:quizzes_quiz_change", question.quiz_id)

    def delete(self, request: HttpRequest, question: Question) -> HttpResponse:
        if request.method == "POST":
            with refusal_as_message(request):
                delete_question(question=question, by=request.user, confirmed=posted_number(request, "confirmed"))
                messages.success(request, _("The question has been deleted."))
                return redirect("admin:quizzes_quiz_change", question.quiz_id)
        context = {"quiz": question.quiz, "question": question, "answered": ExistingAnswers(question)}
        return render(request, "admin/question/delete.html", context)


def _of_stored(view: View) -> View:
    return lambda request, question: view(request, question.quiz, question)


def edit_page(request: HttpRequest, quiz: Quiz, stored: Question | None = None) -> HttpResponse:
    editor = Editor(quiz, stored, posted(request), request.FILES)
    context: dict[str, Any] = {"quiz": quiz, "editor": editor, "preview": preview_context(editor)}
    if request.method != "POST" or "redraw" in request.POST or editor.has_new_fields:
        editor.hide_errors()
        context["not_saved"] = editor.has_new_fields and "redraw" not in request.POST
    elif question := editor.question():
        try:
            return _save(request, question, editor.data.get("seen", ""))
        except ChangedMeanwhile as refusal:
            editor.data["seen"] = refusal.token
            editor.show_refusal(refusal)
        except NeedsConfirming as refusal:
            context["to_confirm"] = refusal
        except NeedsCopy as refusal:
            context["needs_copy"] = refusal
        except Refused as refusal:
            editor.show_refusal(refusal)
    return render(request, "admin/question/edit.html", context)


def _save(request: HttpRequest, question: Question, seen: str) -> HttpResponse:
    if "in_copy" in request.POST:
        question = save_in_copy(question=question, by=request.user)
        messages.success(request, _("You are now in the copy, which has your edit. The original keeps its responses."))
    else:
        confirmed = request.POST.get("confirmed", "")
        effects = save_question(question=question, by=request.user, seen=seen, confirmed=confirmed)
        messages.success(request, " ".join([_("The question has been saved."), *effects]))
    next_page = "add_question" if "add_another" in request.POST else "change"
    return redirect(f"admin:quizzes_quiz_{next_page}", question.quiz_id)


@require_POST
def fields_part(request: HttpRequest, quiz: Quiz, stored: Question | None = None) -> HttpResponse:
    editor = Editor(quiz, stored, request.POST)
    context = {"editor": editor, "preview": {"placeholders": placeholders(editor)}}
    editor.hide_errors()
    return render(request, "admin/question/fields.html", context)


@require_POST
def preview_part(request: HttpRequest, quiz: Quiz, stored: Question | None = None) -> HttpResponse:
    context = {"preview": preview_context(Editor(quiz, stored, request.POST))}
    return render(request, "admin/question/live.html", context)
