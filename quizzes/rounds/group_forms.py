"""A round's groups, as rows in its settings."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from quizzes import limits
from quizzes.authoring.edit_form import EditForm, as_typed
from quizzes.rounds.groups import MOST_INVITED, GroupEdit

SPARE_ROWS = 2


class GroupForm(EditForm):
    pk = forms.IntegerField(required=False, widget=forms.HiddenInput)
    label = forms.CharField(label=_("Group"), max_length=100, required=False)
    invited = forms.IntegerField(label=_("Number invited"), min_value=0, max_value=MOST_INVITED, required=False)

    def __init__(self, *, groups: Sequence[GroupEdit], **options: Any) -> None:
        posted = options.get("data", {}).get(f"{options['prefix']}-pk")
        pk = posted or as_typed(options.get("initial", {}).get("pk"))
        self.stored = next((group for group in groups if str(group.pk) == pk), GroupEdit(None, ""))
        super().__init__(**options)

    def stored_text(self, seen: Mapping[str, str]) -> dict[str, str]:
        return {"label": self.stored.label, "invited": as_typed(self.stored.invited)}

    def clean(self) -> None:
        super().clean()
        row = self.cleaned_data
        if row.get("invited") and row.get("label") == "" and not row.get("pk"):
            self.add_error("label", _("Name this group."))

    def edit(self) -> GroupEdit:
        if self.stored.pk:
            return self.stored._replace(**self.changes())
        return GroupEdit(None, self.cleaned_data.get("label", ""), self.cleaned_data.get("invited"))


_GroupRows = forms.formset_factory(GroupForm, extra=SPARE_ROWS, absolute_max=limits.GROUPS, max_num=limits.GROUPS)


def group_rows(data: Any, groups: list[GroupEdit]) -> "forms.BaseFormSet[GroupForm]":
    initial = None if data else [group._asdict() for group in groups]
    return _GroupRows(data, initial=initial, prefix="groups", form_kwargs={"groups": groups})


def group_edits(rows: "forms.BaseFormSet[GroupForm]") -> list[GroupEdit]:
    """List what the rows change. A group that an earlier sending of the same form added is not added again."""
    edits = [row.edit() for row in rows if row.edited]
    shown = {row.stored.pk for row in rows}
    added = {group.label: group.pk for group in rows.form_kwargs["groups"] if group.pk not in shown}
    return [edit._replace(pk=edit.pk or added.get(" ".join(edit.label.split()))) for edit in edits]
