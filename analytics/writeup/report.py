"""The whole report, in the order that a reader wants it."""

from collections.abc import Sequence
from typing import Protocol

from analytics.cohort.summary import Summary
from analytics.language import gettext as _
from analytics.writeup.document import Document, Section
from analytics.writeup.groups import groups_section
from analytics.writeup.headline import headline_section
from analytics.writeup.manuscript import methods_section, results_section
from analytics.writeup.pairs import pair_section
from analytics.writeup.questions import question_section
from analytics.writeup.simulated import labelled
from analytics.writeup.turnout import nonresponse_section, turnout_section


class Addition(Protocol):
    """A further analysis: its section, and its sentences for the Methods and the Results."""

    @property
    def section(self) -> Section: ...

    @property
    def methods(self) -> Sequence[str]: ...

    @property
    def results(self) -> Sequence[str]: ...


def write_report(summary: Summary, additions: Sequence[Addition] = ()) -> Document:
    sections = (
        headline_section(summary),
        turnout_section(summary),
        *map(question_section, summary.questions),
        *(pair_section(pair) for pair in summary.pairs if summary.respondents),
        groups_section(summary) if summary.contrasts else None,
        nonresponse_section(summary),
        *(addition.section for addition in additions),
        methods_section(summary, [sentence for addition in additions for sentence in addition.methods]),
        results_section(summary, [sentence for addition in additions for sentence in addition.results]),
    )
    subtitle = _("Report on the round “{round}”").format(round=summary.round)
    if summary.split:
        subtitle = _("{subtitle}, split by question {number}").format(subtitle=subtitle, number=summary.split.number)
    document = Document(summary.title, subtitle, tuple(filter(None, sections)))
    return labelled(document) if summary.simulated else document
