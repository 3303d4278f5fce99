"""A site administrator's pages for adding, changing and removing organisers."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from quizzes.authoring.merging import MergingForm
from quizzes.authoring.organisers import add_organiser, remove_organiser
from quizzes.views.admin.base import PagesAdmin, posted
from quizzes.views.organiser.accounts import set_password_link
from quizzes.views.organiser.refusals import refusal_as_message

SECONDS_A_DAY = 24 * 60 * 60


class NewOrganiserForm(forms.ModelForm):
    email = forms.EmailField(label=gettext_lazy("Email address"), max_length=254)

    class Meta:
        model = User
        fields = ["username", "email"]
        help_texts = {"username": gettext_lazy("What they will log in with. No spaces.")}

    def clean_username(self) -> str:
        username = self.cleaned_data["username"]
        if User.objects.filter(username__iexact=username).exclude(pk=self.instance.pk).exists():
            raise forms.ValidationError(_("Someone has this username already."))
        return username


class OrganiserForm(MergingForm, NewOrganiserForm):
    class Meta(NewOrganiserForm.Meta):
        fields = ["username", "email", "is_active", "is_superuser"]
        labels = {"is_active": gettext_lazy("Can log in"), "is_superuser": gettext_lazy("Site administrator")}
        help_texts: dict[str, Any] = {
            "username": "",
            "is_active": "",
            "is_superuser": gettext_lazy("Administrators see every quiz and its results, and manage organisers."),
        }

    def __init__(self, data: Any, organiser: User, *, is_self: bool) -> None:
        super().__init__(data, instance=User.objects.select_for_update().get(pk=organiser.pk))
        # So that the site is never left without an administrator.
        self.fields["is_active"].disabled = self.fields["is_superuser"].disabled = is_self


class OrganiserAdmin(PagesAdmin):
    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        if not request.user.is_superuser:
            raise PermissionDenied
        return User.objects.filter(is_staff=True).order_by("username")

    def get_urls(self) -> list[URLPattern]:
        return [
            self.page("", "changelist", self.everyone),
            self.page("add/", "add", self.everyone),
            self.page("<int:pk>/change/", "change", self.change),
            self.page("<int:pk>/delete/", "delete", self.delete),
        ]

    def everyone(self, request: HttpRequest) -> HttpResponse:
        organisers = self.get_queryset(request).annotate(owned=Count("quizzes"))
        form = NewOrganiserForm(posted(request))
        if form.is_valid():
            organiser = add_organiser(**form.cleaned_data)
            messages.success(request, _("%(name)s is now an organiser.") % {"name": organiser.username})
            return redirect("admin:auth_user_change", organiser.pk)
        return render(request, "admin/organisers/list.html", {"organisers": organisers, "form": form})

    @transaction.atomic
    def change(self, request: HttpRequest, organiser: User) -> HttpResponse:
        form = OrganiserForm(posted(request), organiser, is_self=organiser == request.user)
        if form.is_valid():
            form.save()
            messages.success(request, _("Saved."))
            return redirect("admin:auth_user_changelist")
        context = {
            "organiser": organiser,
            "form": form,
            "link": set_password_link(organiser),
            "days": settings.PASSWORD_RESET_TIMEOUT // SECONDS_A_DAY,
        }
        return render(request, "admin/organisers/change.html", context)

    def delete(self, request: HttpRequest, organiser: User) -> HttpResponse:
        if request.method == "POST":
            with refusal_as_message(request):
                name = organiser.username
                remove_organiser(organiser=organiser, by=request.user)
                messages.success(request, _("%(name)s has been removed.") % {"name": name})
                return redirect("admin:auth_user_changelist")
        context = {"organiser": organiser, "owned": organiser.quizzes.count()}
        return render(request, "admin/organisers/delete.html", context)
