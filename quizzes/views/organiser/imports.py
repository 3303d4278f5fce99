"""A round's Import page: upload, preview and correct, confirm, and undo."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from quizzes.authoring.form_parts import show_refusal
from quizzes.errors import Refused
from quizzes.imports.actions import import_responses, past_imports, undo_import
from quizzes.imports.forms import ImportForm
from quizzes.models import Round
from quizzes.privacy.promises import why_not_importing
from quizzes.storage.responses import count_stored
from quizzes.tables import carried_file
from quizzes.views.organiser.access import FORM, page
from quizzes.views.organiser.posts import posted, refusal_as_message


def import_page(request: HttpRequest, round: Round) -> HttpResponse:
    form = ImportForm(posted(request), request.FILES or None, groups=list(round.groups.values_list("label", flat=True)))
    if form.is_valid():
        try:
            return _preview_or_import(request, round, form)
        except Refused as refusal:
            show_refusal(form, refusal, beside="file")
    context = {"round": round, "form": form, "imports": past_imports(round), "closed": why_not_importing(round)}
    return render(request, "imports/upload.html", context, status=400 if form.errors else 200)


def _preview_or_import(request: HttpRequest, round: Round, form: ImportForm) -> HttpResponse:
    """Import the file if its preview was confirmed and still holds, and otherwise show the preview."""
    from quizzes.imports.plan import make_plan
    from quizzes.imports.preview import preview

    content, choices = form.cleaned_data["content"], form.choices()
    plan = make_plan(round, content, form.cleaned_data["file_name"], choices)
    digest, confirmed = plan.digest, request.POST.get("confirm")
    if confirmed == digest and not plan.obstacles:
        import_responses(plan=plan)
        count = len(plan.records)
        message = ngettext("%(count)d response was imported.", "%(count)d responses were imported.", count)
        messages.success(request, message % {"count": count})
        if edited := len(plan.corrections):
            message = ngettext(
                "%(count)d edited response was updated.", "%(count)d edited responses were updated.", edited
            )
            messages.success(request, message % {"count": edited})
        return redirect("import", round.slug)
    form.offer_sheets(plan.sheets)
    form.offer_events(plan.rows.visits.events)
    form.offer_spellings(plan.spelling)
    context = {
        "round": round,
        "form": form,
        "held": carried_file.pack(content),
        "digest": digest,
        "changed": bool(confirmed),
    }
    return render(request, "imports/preview.html", context | preview(plan, choices))


def undo_page(request: HttpRequest, round: Round, number: int) -> HttpResponse:
    batch = round.imports.defer("fingerprints").filter(pk=number).first()
    if batch is None:
        messages.info(request, _("This round has no such import. It may have been undone already."))
        return redirect("import", round.slug)
    if request.method != "POST":
        count = count_stored(import_id=batch.pk)
        return render(request, "imports/undo.html", {"round": round, "batch": batch, "count": count})
    with refusal_as_message(request):
        count = undo_import(round=round, number=number)
        message = ngettext("%(count)d response was removed.", "%(count)d responses were removed.", count)
        messages.success(request, message % {"count": count})
    return redirect("import", round.slug)


urlpatterns = [
    page("rounds/<slug:round>/import/", import_page, "import", FORM),
    page("rounds/<slug:round>/import/<int:number>/undo/", undo_page, "import-undo", FORM),
]
