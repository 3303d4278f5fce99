"""The Import page's form: the file, and what the organiser has settled about it."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import TypeAdapter

from quizzes.imports.choices import FIRST, KEEP, LAST, SEPARATE, SKIP, Choices
from quizzes.tables import carried_file
from quizzes.tables.archives import TABLE_SUFFIXES
from quizzes.tables.upload_form import PreviewedFileForm

# The selects that `imports.preview` makes. An empty value leaves the matter to the reader.
COLUMN, WAY, VALUE = "column-", "way-", "value"
# Before the name of a value's select: the box in which an answer can be typed, and the cell that it is for.
TYPED, TYPED_FOR = "typed-", "for-"
# What a value's select posts: a target's code, a cell, and what to read in its place.
REPLACEMENT = TypeAdapter(tuple[str, str, str])


def _leave_out_or_import(label: Any) -> forms.NullBooleanField:
    choices = [(False, gettext_lazy("Leave them out")), (True, gettext_lazy("Import them"))]
    return forms.NullBooleanField(label=label, required=False, widget=forms.RadioSelect(choices=choices))


class ImportForm(PreviewedFileForm):
    file = forms.FileField(
        label=gettext_lazy("File of responses"),
        help_text=gettext_lazy("CSV, TSV, Excel or OpenDocument, zipped or not, with a row for each person."),
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ",".join([*TABLE_SUFFIXES, ".zip"]), "required": True}),
    )
    sheet = forms.CharField(label=gettext_lazy("Sheet"), required=False, strip=False, widget=forms.Select)
    header_row = forms.IntegerField(
        label=gettext_lazy("Row that holds the headings"),
        help_text=gettext_lazy("Leave blank to have it found."),
        required=False,
        min_value=1,
    )
    first_row = forms.IntegerField(
        label=gettext_lazy("Row of the first response"),
        help_text=gettext_lazy("Leave blank to have it found."),
        required=False,
        min_value=2,
    )
    event = forms.CharField(label=gettext_lazy("Event to import"), required=False, widget=forms.Select)
    same_person = forms.ChoiceField(
        label=gettext_lazy("People who answered more than once"),
        choices=[
            (FIRST, gettext_lazy("Take their first answers")),
            (LAST, gettext_lazy("Take their last answers")),
            (SEPARATE, gettext_lazy("Take every row: they are different people")),
        ],
        required=False,
        widget=forms.RadioSelect,
    )
    group = forms.CharField(label=gettext_lazy("Group of the rows that give none"), required=False, widget=forms.Select)
    add_groups = forms.BooleanField(label=gettext_lazy("Add the groups that the round lacks"), required=False)
    unfinished = _leave_out_or_import(gettext_lazy("Rows marked as unfinished"))
    hidden_rows = _leave_out_or_import(gettext_lazy("Rows that the sheet hides"))
    repeats = forms.ChoiceField(
        label=gettext_lazy("Responses that the round seems to have already"),
        choices=[
            (SKIP, gettext_lazy("Count them once: they are the same people")),
            (KEEP, gettext_lazy("Add them: they are other people who gave the same answers")),
        ],
        required=False,
        widget=forms.RadioSelect,
    )

    def __init__(self, *args: Any, groups: list[str]) -> None:
        super().__init__(*args)
        self.fields["group"].widget.choices = [("", _("No group")), *((label, label) for label in groups)]

    def offer_sheets(self, sheets: Sequence[str]) -> None:
        automatic = ("", _("The first that names a question"))
        self.fields["sheet"].widget.choices = [automatic, *((sheet, sheet) for sheet in sheets)]

    def offer_events(self, events: Sequence[str]) -> None:
        self.fields["event"].widget.choices = [("", _("Choose…")), *((event, event) for event in events)]

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        if upload := cleaned.get("file"):
            cleaned |= {"content": upload.read(), "file_name": upload.name}
        else:
            cleaned["content"] = carried_file.unpack(cleaned.get("held", ""))
        if cleaned["content"] is None:
            self.add_error("file", _("Choose a file."))
        return cleaned

    def choices(self) -> Choices:
        def posted(prefix: str) -> dict[str, str]:
            chosen = ((name, value) for name, value in self.data.items() if value and name.startswith(prefix))
            return {name.removeprefix(prefix): value for name, value in chosen}

        values: dict[str, dict[str, str]] = {}
        typed = {name: text.strip() for name, text in posted(TYPED).items() if text.strip()}
        replacements = [(replacement, "") for replacement in posted(VALUE).values()]
        replacements += [(self.data.get(TYPED_FOR + name, ""), text) for name, text in typed.items()]
        for replacement, text in replacements:
            try:
                code, cell, answer = REPLACEMENT.validate_json(replacement)
            except ValueError:
                continue
            values.setdefault(code, {})[cell] = text or answer
        return Choices(
            columns={f"column {letter}": code for letter, code in posted(COLUMN).items()},
            ways=posted(WAY),
            values=values,
            **{name: self.cleaned_data[name] for name in Choices.SIMPLE},
        )
