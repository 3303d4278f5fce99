"""What a column can hold."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from quizzes.imports.sheet import shorten
from quizzes.models import Question
from quizzes.paper import Paper

IGNORE, GROUP, NAME, EMAIL = "ignore", "group", "name", "email"
SURE = "sure"


@dataclass(frozen=True)
class Target:
    """A question's whole answer or a `part` of it: SURE, an option's number, or one of its `cell_parts`.

    Without a question, `part` is IGNORE, GROUP, NAME or EMAIL.
    """

    code: str
    label: str
    question: Question | None = None
    part: str = ""


class Targets:
    def __init__(self, paper: Paper) -> None:
        self.paper = paper
        self._by_role = {(target.question, target.part): target for target in _all_targets(paper)}
        self.by_code = {target.code: target for target in self._by_role.values()}

    def get(self, question: Question | None, part: str = "") -> Target | None:
        return self._by_role.get((question, part))

    def __getitem__(self, role: tuple[Question | None, str]) -> Target:
        return self._by_role[role]


def _all_targets(paper: Paper) -> Iterator[Target]:
    keys = {question.key for question in paper.questions}
    roles = {IGNORE: _("Leave out"), GROUP: _("Group")}
    if paper.round.named:
        roles |= {NAME: _("Name"), EMAIL: _("Email address")}
    for role, label in roles.items():
        yield Target(f"_{role}" if role in keys else role, label, part=role)
    for question in paper.questions:
        kind, key = question.kind, question.key
        yield Target(key, f"{key}: {shorten(question.wording_text, 60)}", question)
        parts = {part: part for part in kind.cell_parts}
        if kind.takes_several:
            ticked = _("tick for “%(label)s”")
            parts |= {str(option.number): ticked % {"label": shorten(option.label, 40)} for option in kind.options}
        if question.ask_confidence:
            parts[SURE] = _("how sure")
        for part, label in parts.items():
            yield Target(f"{key}.{part}", f"{key}, {label}", question, part)
