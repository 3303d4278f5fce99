"""What the preview of a file posts back: the file itself, and how its accents are written."""

from django import forms
from django.utils.translation import gettext_lazy as _

from quizzes.tables.encodings import CODE_PAGES, Spelling


class PreviewedFileForm(forms.Form):
    held = forms.CharField(required=False)
    file_name = forms.CharField(required=False)
    encoding = forms.ChoiceField(label=_("Which spelling is right?"), choices=list(CODE_PAGES.items()), required=False)

    def offer_spellings(self, spelling: Spelling | None) -> None:
        readings = spelling.readings() if spelling else {}
        self.fields["encoding"].widget.choices = [
            (code_page, f"{reading} ({CODE_PAGES[code_page]})") for code_page, reading in readings.items()
        ]
