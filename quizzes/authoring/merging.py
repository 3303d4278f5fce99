"""A form that saves only what its author changed, however long ago the page was loaded."""

import json
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from quizzes.text.plaintext import printable


class MergingForm(forms.ModelForm):
    """`seen` carries the values that the page began with. A field left as it was takes the value that is stored now.

    Where two people changed one field the form is invalid once, and says what the other saved. A subclass can combine
    the two instead, with a method `merge_<field>(seen, typed, stored)`.
    """

    seen = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, **options: Any) -> None:
        super().__init__(data, **options)
        stored = {name: self._text(name, self[name].initial) for name in self.fields if name != "seen"}
        self.initial["seen"] = json.dumps(stored)
        self.conflicts: dict[str, str] = {}
        if self.is_bound and self.data.get("seen"):
            self.data = self._merged(stored) | {"seen": self.initial["seen"]}

    def _text(self, name: str, value: Any) -> str:
        """A value as the browser would post it."""
        if isinstance(self.fields[name], forms.BooleanField):
            return "on" if value else ""
        return printable(self.fields[name].prepare_value(value) or "")

    def _merged(self, stored: dict[str, str]) -> dict[str, str]:
        began_with, merged = _read_seen(self.data["seen"]), {}
        for name, now in stored.items():
            seen, typed = began_with.get(name), self._text(name, self[name].data)
            if typed == seen:
                merged[name] = now
            elif seen is not None and (merge := getattr(self, f"merge_{name}", None)):
                merged[name] = merge(seen, typed, now)
            else:
                merged[name] = typed
                if now not in (seen, typed):
                    self.conflicts[name] = now
        return merged

    def clean(self) -> None:
        super().clean()
        message = _("Someone saved a change while you were editing: “%(theirs)s”. Save again to replace it with yours.")
        for name, theirs in self.conflicts.items():
            self.add_error(name, message % {"theirs": theirs})


def _read_seen(posted: str) -> dict[str, str]:
    """Nothing, if it cannot be read, which makes every difference a conflict."""
    try:
        return {name: str(value) for name, value in json.loads(posted).items()}
    except (ValueError, AttributeError):
        return {}
