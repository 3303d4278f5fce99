"""The fields with which an author gives a question, or one arm's version of it, an image."""

from base64 import b64decode, b64encode

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from quizzes import limits
from quizzes.authoring.form_parts import hidden_text
from quizzes.authoring.images import checked_image
from quizzes.errors import Refused
from quizzes.models import Image


class ImageForm(forms.Form):
    data: dict[str, str]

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
    # An upload that is not saved yet travels with the form, so that it survives an error and leaves nothing behind.
    kept_image = hidden_text()

    def clean_image(self) -> Image | None:
        upload, kept = self.cleaned_data["image"], self.data.pop(self.add_prefix("kept_image"), "")
        if not upload and (not kept or self.data.get(self.add_prefix("remove_image"))):
            return None
        try:
            image = checked_image(upload.read(limits.IMAGE_BYTES + 1) if upload else _decoded(kept))
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None
        self.data[self.add_prefix("kept_image")] = b64encode(image.content).decode()
        self.data.pop(self.add_prefix("remove_image"), None)
        return image


def _decoded(kept: str) -> bytes:
    try:
        return b64decode(kept)
    except ValueError:
        raise Refused(_("The image did not arrive whole. Choose it again.")) from None
