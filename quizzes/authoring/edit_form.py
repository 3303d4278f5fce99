"""A form that edits something stored, and is safe to leave open while someone else changes it."""

import json
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from quizzes.text.plaintext import printable


class EditForm(forms.Form):
    """Posts back what it first showed, so that only the fields which its user changed are saved.

    If someone else has changed such a field too, the form is invalid once, and says what they put.
    """

    seen = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any = None, *, initial: Mapping[str, Any] | None = None, **options: Any) -> None:
        stored = self.stored_text({})
        super().__init__(data, initial={**stored, **(initial or {}), "seen": json.dumps(stored)}, **options)
        seen = stored | _read_seen(self.data.get(self.add_prefix("seen"), ""))
        posted = {name: printable(self.data[key]) for name in stored if (key := self.add_prefix(name)) in self.data}
        now = self.stored_text(seen)
        self.edited = {name for name, text in posted.items() if text != printable(seen[name])}
        self.differing = {name for name in self.edited if posted[name] != printable(now[name])}
        self._overtaken = {name: now[name] for name in self.differing if now[name] != seen[name]}
        if self._overtaken:
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data[self.add_prefix("seen")] = json.dumps(seen | self._overtaken)

    def stored_text(self, seen: Mapping[str, str]) -> dict[str, str]:
        """Each field's stored value, written as it would be in a form that showed `seen`."""
        raise NotImplementedError

    def clean(self) -> None:
        for name in self.stored_text({}).keys() - self.edited:
            self.errors.pop(name, None)  # it is not saved, so it need not be valid any more
        for name, text in self._overtaken.items():
            if not self.fields[name].disabled:
                choices = {str(value): label for value, label in getattr(self.fields[name], "choices", ())}
                message = _("While you were editing, someone changed this to “%(value)s”. Save again to use yours.")
                self.add_error(name, message % {"value": choices.get(text, text)})

    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.edited if not self.fields[name].disabled}


def as_typed(value: Any) -> str:
    return "" if value is None else str(getattr(value, "pk", value))


def _read_seen(posted: str) -> dict[str, str]:
    try:
        return {name: str(text) for name, text in json.loads(posted).items()}
    except (ValueError, AttributeError, RecursionError):
        return {}
