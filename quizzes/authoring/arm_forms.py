"""The forms for randomising a quiz, and for one question's version in each arm."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.forms.boundfield import BoundField
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from analytics.figures.render import as_address
from quizzes import limits
from quizzes.authoring import history
from quizzes.authoring.arms import Version, can_be_primary
from quizzes.authoring.form_parts import hidden_text, text_box
from quizzes.authoring.image_form import ImageForm
from quizzes.authoring.parameters_form import ParametersForm
from quizzes.authoring.primary import expectation_for
from quizzes.authoring.randomising import Arm, Design
from quizzes.models import Question, Quiz


class DesignForm(forms.Form):
    """A row for each possible arm, so that one renamed in place keeps its wordings, and then the other choices."""

    seen = hidden_text()
    primary = forms.ChoiceField(
        label=gettext_lazy("Primary question"),
        help_text=gettext_lazy("The report leads with it. Name it before anyone answers."),
        required=False,
    )
    shuffle_questions = forms.BooleanField(label=gettext_lazy("Shuffle the questions"), required=False)
    shuffle_options = forms.MultipleChoiceField(
        label=gettext_lazy("Shuffle the options of"),
        help_text=gettext_lazy("Bands and ratings always keep their order."),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, data: Any, quiz: Quiz) -> None:
        questions = list(quiz.questions.all())
        self.stored_primary = next((question for question in questions if question.primary), None)
        initial = {
            "seen": history.fingerprint(history.describe_design(quiz)),
            "primary": self.stored_primary and self.stored_primary.key,
            "shuffle_questions": quiz.shuffle,
            "shuffle_options": [question.key for question in questions if question.shuffle],
        }
        super().__init__(data, initial=initial)
        self._stored_arms = [*quiz.arms, *[""] * limits.ARMS][: limits.ARMS]
        for place, arm in enumerate(self._stored_arms, 1):
            self._add_arm(place, arm, quiz.arm_introductions.get(arm, ""))
        comparable = [question for question in questions if can_be_primary(question, quiz.arms)]
        self.fields["primary"].choices = [("", _("None")), *_choices(comparable)]  # type: ignore[attr-defined]
        self.shuffleable = _choices([question for question in questions if question.behaviour.unordered_options])
        self.fields["shuffle_options"].choices = self.shuffleable  # type: ignore[attr-defined]
        self.expected = self._expected_form(self.stored_primary) if self.stored_primary else None

    def _add_arm(self, place: int, name: str, case: str) -> None:
        self.fields[f"arm{place}"] = forms.CharField(
            label=_("Name of arm %(place)d") % {"place": place},
            initial=name,
            required=False,
            max_length=limits.ARM_CHARACTERS,
        )
        self.fields[f"case{place}"] = forms.CharField(
            label=_("The case in arm %(place)d") % {"place": place},
            initial=case,
            required=False,
            max_length=limits.TEXT_CHARACTERS,
            widget=text_box(4),
        )

    def _expected_form(self, primary: Question) -> ParametersForm:
        """Bind what is expected only if any was typed, and for the question that is still the primary one."""
        typed = any(text.strip() for name, text in self.data.items() if name.startswith("expected-"))
        data = self.data if typed and self.data.get("primary") == primary.key else None
        values = None if self.is_bound else primary.expected
        return ParametersForm(expectation_for(primary), data, values=values, prefix="expected")

    @property
    def names(self) -> list[BoundField]:
        return [self[f"arm{place}"] for place in range(1, limits.ARMS + 1)]

    @property
    def cases(self) -> list[BoundField]:
        return [self[f"case{place}"] for place in range(1, limits.ARMS + 1)]

    @property
    def has_cases(self) -> bool:
        return any(field.value() for field in self.cases)

    def clean(self) -> None:
        for name, case in zip(self.names, self.cases, strict=True):
            if self.cleaned_data.get(case.name) and self.cleaned_data.get(name.name) == "":
                self.add_error(name.name, _("This arm has a case of its own. Name the arm, or empty its case."))

    def design(self) -> Design | None:
        """Give the design that was typed, or None if a field cannot be read."""
        expected = self.expected if self.expected and self.expected.is_bound else None
        if not self.is_valid() or (expected and not expected.is_valid()):
            return None
        cleaned, rows = self.cleaned_data, zip(self.names, self.cases, self._stored_arms, strict=True)
        return Design(
            arms=[Arm(cleaned[name.name], cleaned[case.name], was) for name, case, was in rows if cleaned[name.name]],
            primary=cleaned["primary"],
            expected=expected.values if expected else {},
            shuffle_questions=cleaned["shuffle_questions"],
            shuffle_options=cleaned["shuffle_options"],
        )


def _choices(questions: list[Question]) -> list[tuple[str, str]]:
    return [(question.key, f"{question.key}: {question.short_label}") for question in questions]


class VersionForm(ImageForm):
    """What one arm is shown of a question. `stored` is its present version, or the one to start from."""

    asked = forms.BooleanField(label=gettext_lazy("Ask this arm"), required=False)
    wording = forms.CharField(label=gettext_lazy("Wording"), required=False, widget=text_box(4))

    def __init__(
        self, data: Any, files: Mapping[str, Any] | None, *, arm: str, prefix: str, stored: Version, asked: bool
    ) -> None:
        initial = {"asked": asked, "wording": stored.wording, "image_alt": stored.image_alt}
        super().__init__(data, files, initial=initial, prefix=prefix)  # type: ignore[arg-type]
        self.arm, self.stored = arm, stored

    def version(self) -> Version:
        cleaned = self.cleaned_data
        image = cleaned["image"] or (None if cleaned["remove_image"] else self.stored.image)
        return Version(cleaned["wording"], image, cleaned["image_alt"])

    @property
    def unsaved_image_url(self) -> str:
        image = self.is_bound and self.is_valid() and self.cleaned_data["image"]
        return as_address(image.media_type, image.content) if image else ""
