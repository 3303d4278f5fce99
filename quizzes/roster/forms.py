"""Giving a list of people, and correcting one of them."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from quizzes import limits
from quizzes.authoring.edit_form import EditForm, as_typed
from quizzes.errors import Refused
from quizzes.models import Group, Invitation
from quizzes.roster.lists import Listing, file_table, pasted_table
from quizzes.roster.reading import Reading, read_people
from quizzes.rounds.people import ADDRESS_CHARACTERS
from quizzes.tables import carried_file
from quizzes.tables.upload_form import PreviewedFileForm


class ListForm(PreviewedFileForm):
    """Takes a list of people, pasted or as a file, and the corrections made in its preview."""

    pasted = forms.CharField(
        label=_("Paste the people"),
        help_text=_("Rows from a spreadsheet, the To line of an email, or one person a line: name, address, group."),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6, "spellcheck": "false"}),
    )
    file = forms.FileField(
        label=_("Or choose a file"),
        help_text=_("Excel, OpenDocument or CSV, with the columns in any order."),
        required=False,
    )

    # What the preview's buttons choose. Each is a column's index, or `NONE`.
    column = forms.IntegerField(required=False, widget=forms.HiddenInput)
    name_column = forms.IntegerField(required=False, widget=forms.HiddenInput)
    address_column = forms.IntegerField(required=False, widget=forms.HiddenInput)
    with_hidden = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def read(self, groups: list[str]) -> Reading:
        given = self.cleaned_data
        names = None if given["name_column"] is None else (given["name_column"],)
        return read_people(
            self._listing(), groups, given["column"], names, given["address_column"], given["with_hidden"]
        )

    def pasted_again(self) -> "ListForm":
        """Make a form that shows the pasted text again, which a preview carries only in `held`."""
        given = self.cleaned_data
        content = None if given["file_name"] or not given["held"] else carried_file.unpack(given["held"])
        form = ListForm({"pasted": content.decode(errors="replace") if content else given["pasted"]})
        form.full_clean()
        return form

    def _listing(self) -> Listing:
        given = self.cleaned_data
        if not given["held"]:
            self._carry(given["pasted"], given["file"])
        if (content := carried_file.unpack(given["held"])) is None:
            raise Refused(str(_("The preview has been damaged. Give the list again.")))
        if given["file_name"]:
            return file_table(content, given["file_name"], given["encoding"])
        return pasted_table(content.decode(errors="replace"))

    def _carry(self, pasted: str, file: Any) -> None:
        if bool(pasted.strip()) == bool(file):
            raise Refused(str(_("Either paste the people or choose a file.")))
        if not (packed := carried_file.pack(file.read() if file else pasted.encode())):
            raise Refused(str(_("This list is too large. Keep only its columns of names, addresses and groups.")))
        self.cleaned_data |= {"held": packed, "file_name": file.name if file else ""}


class PersonForm(EditForm):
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
        self.stored = {name: getattr(invitation, name) for name in ("name", "email", "group")}
        super().__init__(data)
        self.fields["group"].queryset = invitation.round.groups.filter(is_merger=False)  # type: ignore[attr-defined]

    def stored_text(self, seen: Mapping[str, str]) -> dict[str, str]:
        return {name: as_typed(value) for name, value in self.stored.items()}
