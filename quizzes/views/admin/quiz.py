"""The pages of one quiz."""

from io import BytesIO

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import QuerySet
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, reverse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from quizzes.authoring import history
from quizzes.authoring.editing import add_pair, remove_pair
from quizzes.authoring.quiz_forms import PairForm, QuizForm
from quizzes.authoring.quizzes import change_quiz, delete_quiz, take_turn
from quizzes.errors import Refused
from quizzes.models import Quiz
from quizzes.storage.responses import count_stored
from quizzes.text import richtext
from quizzes.views.admin import starting
from quizzes.views.admin.base import PagesAdmin, posted_number, to_front_page
from quizzes.views.admin.front import round_rows
from quizzes.views.admin.question import edit_page, fields_part, preview_part
from quizzes.views.admin.rehearsal import try_quiz
from quizzes.views.organiser.refusals import refusal_as_message

HISTORY_PAGE = 50


class QuizAdmin(PagesAdmin):
    def get_queryset(self, request: HttpRequest) -> QuerySet[Quiz]:
        return Quiz.objects.visible_to(request.user)

    def get_urls(self) -> list[URLPattern]:
        return [
            self.page("", "changelist", to_front_page),
            self.page("add/", "add", starting.blank),
            self.page("add/library/", "add_from_library", starting.from_library),
            self.page("add/copy/", "add_from_copy", starting.from_copy),
            self.page("add/file/", "add_from_file", starting.from_file),
            self.page("<int:pk>/left-out/", "left_out", starting.left_out),
            self.page("<int:pk>/copy/", "copy", starting.copy),
            self.page("<int:pk>/change/", "change", self.questions),
            self.page("<int:pk>/details/", "details", self.details),
            self.page("<int:pk>/questions/add/", "add_question", edit_page),
            self.page("<int:pk>/questions/fields/", "question_fields", fields_part, saves=False),
            self.page("<int:pk>/questions/preview/", "question_preview", preview_part, saves=False),
            self.page("<int:pk>/dismiss/", "dismiss", self.dismiss),
            self.page("<int:pk>/pairs/", "pair", self.pair),
            self.page("<int:pk>/pairs/<int:pair_id>/delete/", "unpair", self.unpair),
            self.page("<int:pk>/try/", "try", try_quiz, saves=False),
            self.page("<int:pk>/export/", "exports", self.exports),
            self.page("<int:pk>/export/<slug:format>/", "export", self.export),
            self.page("<int:pk>/history/", "history", self.history),
            self.page("<int:pk>/delete/", "delete", self.delete),
        ]

    def questions(self, request: HttpRequest, quiz: Quiz) -> HttpResponse:
        questions = list(quiz.questions.all())
        numbers = {question.pk: number for number, question in enumerate(questions, 1)}
        context = {
            "quiz": quiz,
            "introduction": richtext.to_html(quiz.introduction),
            "questions": questions,
            "pairs": [(pair.pk, numbers.get(pair.first_id), numbers.get(pair.second_id)) for pair in quiz.pairs.all()],
            "pair_form": PairForm(None, questions),
            "rounds": round_rows(quiz.rounds.all()),
        }
        return render(request, "admin/quiz/questions.html", context)

    def details(self, request: HttpRequest, quiz: Quiz) -> HttpResponse:
        if request.method != "POST":
            return render(request, "admin/quiz/details.html", {"quiz": quiz, "form": QuizForm(None, quiz)})
        with refusal_as_message(request), transaction.atomic():
            form = QuizForm(request.POST, _locked(quiz))
            if form.is_valid():
                change_quiz(
                    quiz=quiz, fields=form.quiz_fields, editors=form.cleaned_data["co_editors"], by=request.user
                )
                messages.success(request, _("Saved."))
                if form.cleaned_data["groups"] != quiz.groups and quiz.rounds.exists():
                    messages.info(request, _("The groups are for new rounds. Each round has its own, in its settings."))
                is_still_mine = self.get_queryset(request).filter(pk=quiz.pk).exists()
                return redirect("admin:quizzes_quiz_change", quiz.pk) if is_still_mine else redirect("admin:index")
        return render(request, "admin/quiz/details.html", {"quiz": quiz, "form": form})

    @method_decorator(require_POST)
    def dismiss(self, request: HttpRequest, quiz: Quiz) -> HttpResponse:
        quiz.notices.filter(pk=posted_number(request, "notice") or 0).delete()
        return redirect("admin:quizzes_quiz_change", quiz.pk)

    @method_decorator(require_POST)
    def pair(self, request: HttpRequest, quiz: Quiz) -> HttpResponse:
        form = PairForm(request.POST, list(quiz.questions.all()))
        with refusal_as_message(request):
            if not form.is_valid():
                raise Refused(_("Choose two questions of this quiz."))
            add_pair(**form.cleaned_data, by=request.user)
            return _to_pairs(quiz)
        return redirect("admin:quizzes_quiz_change", quiz.pk)

    @method_decorator(require_POST)
    def unpair(self, request: HttpRequest, quiz: Quiz, pair_id: int) -> HttpResponse:
        remove_pair(pair=get_object_or_404(quiz.pairs, pk=pair_id), by=request.user)
        return _to_pairs(quiz)

    def exports(self, request: HttpRequest, quiz: Quiz) -> HttpResponse:
        from quizzes.quizfiles.formats import FORMATS, write_quiz

        formats = [(name, format, write_quiz(quiz, name).left_out) for name, format in FORMATS.items()]
        return render(request, "admin/quiz/exports.html", {"quiz": quiz, "formats": formats})

    def export(self, request: HttpRequest, quiz: Quiz, format: str) -> FileResponse:
        from quizzes.quizfiles.formats import FORMATS, write_quiz

        if format not in FORMATS:
            raise Http404
        content, name = BytesIO(write_quiz(quiz, format).content), f"{quiz.slug}.{FORMATS[format].extension}"
        return FileResponse(content, as_attachment=True, filename=name, content_type=FORMATS[format].media_type)

    def history(self, request: HttpRequest, quiz: Quiz) -> HttpResponse:
        page = Paginator(history.entries(quiz).select_related("user"), HISTORY_PAGE).get_page(request.GET.get("page"))
        return render(request, "admin/quiz/history.html", {"quiz": quiz, "page": page})

    def delete(self, request: HttpRequest, quiz: Quiz) -> HttpResponse:
        if request.method == "POST":
            with refusal_as_message(request):
                delete_quiz(quiz=quiz, confirmed=posted_number(request, "confirmed"))
                messages.success(request, _("“%(title)s” has been deleted.") % {"title": quiz.title})
                return redirect("admin:index")
        context = {
            "quiz": quiz,
            "count": count_stored(quiz_id=quiz.pk),
            "rounds": round_rows(quiz.rounds.all()),
        }
        return render(request, "admin/quiz/delete.html", context)


def _to_pairs(quiz: Quiz) -> HttpResponse:
    return redirect(reverse("admin:quizzes_quiz_change", args=[quiz.pk]) + "#pairs")


def _locked(quiz: Quiz) -> Quiz:
    """The quiz as it stands, which nobody else can change between merging a form and saving it."""
    try:
        return take_turn(quiz)
    except Refused:
        raise Http404 from None
