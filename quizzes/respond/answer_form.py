"""Reading and showing the quiz form. Building a Django form for each request would cost more than all the rest."""

from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from analytics.formatting import with_percent_sign
from quizzes import limits
from quizzes.models import Invitation, Question, Response
from quizzes.models.question import CONFIDENCE_LEVELS
from quizzes.storage import tokens
from quizzes.storage.paper import Paper
from quizzes.text import richtext
from quizzes.text.plaintext import printable
from quizzes.types.base import FormData


@dataclass
class Submission:
    """What a posted form says. `problems` has a sentence for each field that needs another look."""

    answers: dict[str, Any] = field(default_factory=dict)
    group_id: int | None = None
    name: str = ""
    follows_key: str = ""
    problems: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class AnswerForm:
    paper: Paper
    data: FormData
    invitation: Invitation | None = None

    @property
    def link_key(self) -> str:
        """The secret part of the link that this form is at."""
        return self.invitation.token if self.invitation else self.paper.round.code

    @property
    def asks_group(self) -> bool:
        return len(self.paper.offered_groups) > 1 and not (self.invitation and self.invitation.group_id)

    @property
    def asks_name(self) -> bool:
        return self.paper.round.named and not self.invitation

    @property
    def asks_code(self) -> bool:
        return self.paper.round.follows_id is not None and not self.paper.round.named

    def read(self) -> Submission:
        submission = Submission()
        self._read_person(submission)
        for question in self.paper.questions:
            self._read_answer(question, submission)
        if not submission.answers and not submission.problems and self.paper.questions:
            submission.problems[self.paper.questions[0].field_name] = _("Answer at least one question.")
        if self.paper.round.consent and not self.data.get("consent"):
            submission.problems["consent"] = _("Tick the box to take part.")
        return submission

    def _read_person(self, submission: Submission) -> None:
        if self.asks_name:
            submission.name = " ".join(printable(self.data.get("name", "")).split())
            if not 0 < len(submission.name) <= limits.NAME_CHARACTERS:
                submission.problems["name"] = _("Give your name.")
        if self.asks_group:
            chosen = self.data.get("group")
            submission.group_id = next(
                (group.pk for group in self.paper.offered_groups if str(group.pk) == chosen), None
            )
            if submission.group_id is None:
                submission.problems["group"] = _("Choose your group.")
        elif self.invitation and self.invitation.group_id:
            submission.group_id = self.invitation.group_id
        elif self.paper.offered_groups:
            submission.group_id = self.paper.offered_groups[0].pk
        if self.asks_code and (code := printable(self.data.get("code", ""))):
            submission.follows_key = tokens.code_key(code)
            if not Response.objects.filter(
                round=self.paper.round.follows_id, match_key=submission.follows_key
            ).exists():
                submission.problems["code"] = _("That code is not from the earlier round. Check it, or leave it blank.")

    def _read_answer(self, question: Question, submission: Submission) -> None:
        try:
            answer = question.behaviour.read_form(self.data)
        except ValueError as error:
            submission.problems[question.field_name] = str(error)
            return
        if answer is None:
            if not question.optional:
                submission.problems[question.field_name] = _("Answer this question.")
            return
        submission.answers[question.field_name] = answer
        if question.ask_confidence:
            if (sure := self.data.get(question.confidence_name, "")) in map(str, CONFIDENCE_LEVELS):
                submission.answers[question.confidence_name] = int(sure)
            else:
                submission.problems[question.confidence_name] = _("Say how sure you are.")

    def context(self, problems: dict[str, str]) -> dict[str, Any]:
        """For `respond/answer.html`."""
        paper, places = self.paper, {}
        for number, question in enumerate(paper.questions, 1):
            places[question.field_name] = places[question.confidence_name] = number
        return {
            "form": self,
            "round": paper.round,
            "quiz": paper.quiz,
            "introduction": richtext.to_html(paper.quiz.introduction),
            "consent": richtext.to_html(paper.round.consent),
            "groups": [
                (str(group.pk), group.label, str(group.pk) == self.data.get("group")) for group in paper.offered_groups
            ],
            "questions": [question_context(question, self.data, problems) for question in paper.questions],
            "problems": problems,
            "problem_list": [(name, places.get(name), problem) for name, problem in problems.items()],
        }


def question_context(question: Question, data: FormData, problems: dict[str, str]) -> dict[str, Any]:
    """The `item` of `respond/question.html`."""
    sure = data.get(question.confidence_name)
    return {
        "question": question,
        "widget": question.behaviour.widget(data),
        "problem": problems.get(question.field_name),
        "confidence": [(level, with_percent_sign(level), level == sure) for level in map(str, CONFIDENCE_LEVELS)],
        "confidence_problem": problems.get(question.confidence_name),
    }
