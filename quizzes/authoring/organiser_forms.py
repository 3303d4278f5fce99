"""The forms with which a site administrator adds and changes an organiser."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from quizzes.authoring.edit_form import EditForm, as_typed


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


class OrganiserForm(EditForm, NewOrganiserForm):
    class Meta(NewOrganiserForm.Meta):
        fields = ["username", "email", "is_active", "is_superuser"]
        labels = {"is_active": gettext_lazy("Can log in"), "is_superuser": gettext_lazy("Site administrator")}
        help_texts: dict[str, Any] = {
            "username": "",
            "is_active": "",
            "is_superuser": gettext_lazy("Administrators see every quiz and its results, and manage organisers."),
        }

    def __init__(self, data: Any, organiser: User, *, is_self: bool) -> None:
        organiser = User.objects.select_for_update().get(pk=organiser.pk)
        self.stored = {name: getattr(organiser, name) for name in self.Meta.fields}
        super().__init__(data, instance=organiser, initial=self.stored)
        # So that the site is never left without an administrator.
        self.fields["is_active"].disabled = self.fields["is_superuser"].disabled = is_self

    def stored_text(self, seen: Mapping[str, str]) -> dict[str, str]:
        return {name: as_typed(value) for name, value in self.stored.items()}

    def clean(self) -> dict[str, Any]:
        """Keep only what was changed, so that `save` leaves the other fields as they are now."""
        super().clean()
        return self.changes()
