"""The fields that every question has, whatever its type and calculator."""

from base64 import b64decode, b64encode
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from analytics.calculators import calculator
from quizzes import limits
from quizzes.authoring.form_parts import text_box
from quizzes.authoring.images import checked_image
from quizzes.authoring.suggestions import presets
from quizzes.errors import Refused
from quizzes.models import Image, Question
from quizzes.types import TYPES


def _hidden() -> forms.CharField:
    return forms.CharField(required=False, widget=forms.HiddenInput)


def _choice(label: Any) -> forms.ChoiceField:
    """Make a menu that redraws the fields which depend on it."""
    return forms.ChoiceField(label=label, required=False, widget=forms.Select({"data-redraws": True}))


class QuestionForm(forms.Form):
    """Reads the fields that every question has. The rules are in `prepare_question`, which files go through too."""

    data: dict[str, str]

    type = _choice(gettext_lazy("Type of question"))
    calculator = _choice(gettext_lazy("Work out the right answer with"))
    output = _choice(gettext_lazy("Ask for"))
    wording = forms.CharField(label=gettext_lazy("Wording"), required=False, widget=text_box(4))
    preset = _choice(gettext_lazy("Or start from a usual set"))
    options = forms.CharField(label=gettext_lazy("Options"), required=False, widget=text_box(5))
    explanation = forms.CharField(
        label=gettext_lazy("Explanation"),
        help_text=gettext_lazy("Optional. People read it after answering, above any worked steps."),
        required=False,
        widget=text_box(3),
    )
    optional = forms.BooleanField(label=gettext_lazy("People may skip this question"), required=False)
    ask_confidence = forms.BooleanField(label=gettext_lazy("Also ask how sure they are"), required=False)
    image = forms.FileField(
        label=gettext_lazy("Choose an image"),
        help_text=gettext_lazy("An ECG, a scan or a table, as PNG, JPEG, GIF or WebP. Crop out any patient's details."),
        required=False,
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/gif,image/webp"}),
    )
    image_alt = forms.CharField(
        label=gettext_lazy("What the image shows"),
        help_text=gettext_lazy("For people who cannot see it."),
        required=False,
    )
    remove_image = forms.BooleanField(label=gettext_lazy("Remove the image"), required=False)
    label = forms.CharField(
        label=gettext_lazy("Short label"),
        help_text=gettext_lazy("A few words that name this question in the report's tables and figures."),
        required=False,
        max_length=limits.SHORT_LABEL_CHARACTERS,
    )
    key = forms.CharField(
        label=gettext_lazy("Key"),
        help_text=gettext_lazy("A short name that heads this question's column in exports and imports."),
        required=False,
    )
    # An upload that is not saved yet travels with the form, so that it survives an error and leaves nothing behind.
    kept_image = _hidden()
    # The type, calculator and output that the fields on the page were drawn for.
    drawn_for = _hidden()
    seen = _hidden()

    def __init__(self, data: dict[str, str], files: Mapping[str, Any] | None, language: str) -> None:
        super().__init__(data, files)  # type: ignore[arg-type]
        behaviour = TYPES[data["type"]]
        self._offer("type", {name: each.title for name, each in TYPES.items()})
        titles = {name: calculator(name).title for name in behaviour.calculators()}
        self._offer("calculator", {"": _("No calculator")} | titles)
        if data["calculator"]:
            model = calculator(data["calculator"])
            self.fields["calculator"].help_text = model.summary
            self._offer("output", {name: output.label for name, output in model.outputs.items()})
        self.presets = presets(behaviour, language)
        self._offer("preset", {"": _("Choose…")} | {preset: preset for preset in self.presets})
        if described := behaviour.options_field:
            options = self.fields["options"]
            options.label, options.help_text = described.label or options.label, described.help

    def _offer(self, name: str, choices: Mapping[str, Any]) -> None:
        self.fields[name].choices = list(choices.items())  # type: ignore[attr-defined]

    def clean_image(self) -> Image | None:
        upload, kept = self.cleaned_data["image"], self.data.pop("kept_image", "")
        if not upload and (not kept or self.data.get("remove_image")):
            return None
        try:
            image = checked_image(upload.read(limits.IMAGE_BYTES + 1) if upload else _decoded(kept))
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None
        self.data["kept_image"] = b64encode(image.content).decode()
        self.data.pop("remove_image", None)
        return image

    def fill(self, question: Question) -> None:
        cleaned = self.cleaned_data
        for name in ("type", "calculator", "output", "wording", "label", "explanation", "optional", "ask_confidence"):
            setattr(question, name, cleaned[name])
        question.key = cleaned["key"].lower()
        if cleaned["image"] or cleaned["remove_image"]:
            question.image = cleaned["image"]
        question.image_alt = cleaned["image_alt"] if question.image_id else ""


def _decoded(kept: str) -> bytes:
    try:
        return b64decode(kept)
    except ValueError:
        raise Refused(_("The image did not arrive whole. Choose it again.")) from None
