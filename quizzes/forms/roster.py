"""Giving a list of people, and correcting one of them."""

from typing import Any

from django import forms
from django.core import signing
from django.utils.translation import gettext_lazy as _

from quizzes import limits
from quizzes.errors import Refused
from quizzes.imports.tables import Row
from quizzes.models import Group, Invitation
from quizzes.roster.people import ADDRESS_CHARACTERS
from quizzes.roster.reading import file_rows, pasted_rows

PACKED_CHARACTERS = 15 * limits.MEGABYTE


class ListForm(forms.Form):
    pasted = forms.CharField(
        label=_("Paste the people"),
        help_text=_("Rows from a spreadsheet, the To line of an email, or one person a line: name, address, group."),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6, "spellcheck": "false"}),
    )
    file = forms.FileField(
        label=_("Or choose a file"), help_text=_("Excel or CSV, with the columns in any order."), required=False
    )

    def rows(self) -> list[Row]:
        pasted, file = self.cleaned_data["pasted"], self.cleaned_data["file"]
        if bool(pasted.strip()) == bool(file):
            raise Refused(str(_("Either paste the people or choose a file.")))
        return file_rows(file.read(), file.name) if file else pasted_rows(pasted)


def pack(rows: list[Row]) -> str:
    """The list as a hidden field of its preview, so that no server keeps anything until it is confirmed."""
    packed = signing.dumps(rows, salt="roster", compress=True)
    if len(packed) > PACKED_CHARACTERS:
        raise Refused(str(_("This list is too large. Keep only its columns of names, addresses and groups.")))
    return packed


def unpack(packed: str) -> list[Row]:
    try:
        return [Row(*row) for row in signing.loads(packed, salt="roster")]
    except signing.BadSignature:
        raise Refused(str(_("The preview has been damaged. Give the list again."))) from None


class PersonForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=limits.NAME_CHARACTERS, required=False)
    email = forms.EmailField(
        label=_("Email address"),
        help_text=_("A new address gets a new link, and the old link stops working."),
        max_length=ADDRESS_CHARACTERS,
    )
    group = forms.ModelChoiceField(
        Group.objects.none(), label=_("Group"), empty_label=_("They choose when answering"), required=False
    )

    def __init__(self, data: Any, invitation: Invitation) -> None:
        super().__init__(data, initial={name: getattr(invitation, name) for name in self.base_fields})
        self.fields["group"].queryset = invitation.round.groups.all()  # type: ignore[attr-defined]
