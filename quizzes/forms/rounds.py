"""A round's settings, as its organiser types them."""

from datetime import datetime
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from quizzes import limits
from quizzes.actions.groups import MOST_INVITED, GroupEdit
from quizzes.errors import Refused
from quizzes.models import Round

SPARE_GROUP_ROWS = 2


@cache
def _time_zones() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in sorted(available_timezones() - {"Factory", "localtime"})]


def _time_field(label: Any, help_text: Any) -> forms.DateTimeField:
    widget = forms.DateTimeInput({"type": "datetime-local", "max": "2999-12-31T23:59"}, "%Y-%m-%dT%H:%M")
    problems = {"ambiguous_timezone": _("The clocks change at that time. Choose one an hour earlier or later.")}
    return forms.DateTimeField(label=label, help_text=help_text, required=False, widget=widget, error_messages=problems)


class RoundForm(forms.Form):
    """Starts from `round`, which need not be saved. Render it in `time_zone_in_use`."""

    slug = forms.CharField(
        label=_("Short name"), max_length=60, help_text=_("For your own use: letters, digits and hyphens.")
    )
    named = forms.TypedChoiceField(
        label=_("Privacy"),
        help_text=_("Respondents are told which it is. It cannot change once the round opens."),
        choices=[
            (False, _("Anonymous: nobody sees who gave which answers")),
            (True, _("Named: you see each person's answers and score")),
        ],
        coerce=lambda value: value == "True",
        widget=forms.RadioSelect,
    )
    opens_at = _time_field(_("Opens"), _("Leave it blank to open now."))
    closes_at = _time_field(_("Closes"), _("Leave it blank to close the round yourself."))
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=_time_zones)
    feedback = forms.ChoiceField(
        label=_("When people see the right answers"), choices=Round.Feedback.choices, widget=forms.RadioSelect
    )
    follows = forms.ModelChoiceField(
        Round.objects.none(),
        label=_("Follows an earlier round"),
        help_text=_("To compare answers before and after teaching. Both must be named, or both anonymous."),
        empty_label=_("None"),
        required=False,
    )
    consent = forms.CharField(
        label=_("Consent text (optional)"),
        help_text=_("People must tick a box under it to take part. You can use Markdown."),
        max_length=limits.TEXT_CHARACTERS,
        required=False,
        widget=forms.Textarea({"rows": 4}),
    )
    minimum_group = forms.IntegerField(
        label=_("Minimum group size"),
        help_text=_(
            "An anonymous round never shows the answers of fewer people than this. "
            "With 1, each response shows as it arrives, so you may be able to tell whose it is."
        ),
        min_value=1,
        max_value=100,
    )

    def __init__(self, data: Any, round: Round, fixed: dict[str, str]) -> None:
        initial = {name: getattr(round, name) for name in self.base_fields}
        super().__init__(data, initial=initial if round.pk else initial | {"opens_at": None})
        self.round = round
        others = round.quiz.rounds.exclude(pk=round.pk).defer("tally")
        self.fields["follows"].queryset = others  # type: ignore[attr-defined]
        if not round.pk and not self.is_bound:
            self.fields["time_zone"].widget.attrs["data-browser-time-zone"] = True
        for name, reason in fixed.items():
            self.fields[name].disabled, self.fields[name].help_text = True, reason

    @property
    def time_zone_in_use(self) -> str:
        chosen = self.data.get("time_zone", "")
        return chosen if chosen in dict(_time_zones()) else self.round.time_zone

    def full_clean(self) -> None:
        with timezone.override(self.time_zone_in_use):
            super().full_clean()

    def clean_opens_at(self) -> datetime:
        return self._sensible(self.cleaned_data["opens_at"]) or timezone.now()

    def clean_closes_at(self) -> datetime | None:
        time = self._sensible(self.cleaned_data["closes_at"])
        if time and time <= timezone.now() and self.round.pk and not self.round.has_closed:
            # Closing may be final, so a slip of the date must not do it.
            raise forms.ValidationError(_("That time has passed. To close the round now, use the button on its page."))
        return time

    @staticmethod
    def _sensible(time: datetime | None) -> datetime | None:
        if time and not 1970 < time.year < 3000:
            raise forms.ValidationError(_("Check the year."))
        return time

    def settings(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if not self.fields[name].disabled}


class GroupForm(forms.Form):
    pk = forms.IntegerField(required=False, widget=forms.HiddenInput)
    label = forms.CharField(label=_("Group"), max_length=100, required=False)
    invited = forms.IntegerField(label=_("Number invited"), min_value=0, max_value=MOST_INVITED, required=False)

    def clean(self) -> None:
        row = self.cleaned_data
        if row.get("invited") and row.get("label") == "" and not row.get("pk"):
            self.add_error("label", _("Name this group."))


_GroupRows = forms.formset_factory(GroupForm, extra=SPARE_GROUP_ROWS, absolute_max=limits.GROUPS, max_num=limits.GROUPS)


def group_rows(data: Any, groups: list[GroupEdit]) -> "forms.BaseFormSet[GroupForm]":
    return _GroupRows(data, initial=[group._asdict() for group in groups], prefix="groups")


def group_edits(rows: "forms.BaseFormSet[GroupForm]") -> list[GroupEdit]:
    return [GroupEdit(**row) for row in rows.cleaned_data if row]


def show_refusal(form: forms.BaseForm, refusal: Refused) -> None:
    form.add_error(refusal.field if refusal.field in form.fields else None, str(refusal))
