"""What every export format is, and what it is given."""

from __future__ import annotations

import tempfile
from contextlib import ExitStack
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from importlib import import_module
from typing import IO, TYPE_CHECKING, Any, Protocol

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from analytics.writeup.document import Document
from quizzes.errors import Refused
from quizzes.privacy.results import Results

if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise

    from analytics.cohort.frame import Observed
    from quizzes.privacy.cohort import Cohort


_OFFICE = "application/vnd.openxmlformats-officedocument"
MEDIA_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "docx": f"{_OFFICE}.wordprocessingml.document",
    "html": "text/html; charset=utf-8",
    "json": "application/json",
    "pptx": f"{_OFFICE}.presentationml.presentation",
    "xlsx": f"{_OFFICE}.spreadsheetml.sheet",
    "zip": "application/zip",
}


class Subject(Enum):
    REPORT = gettext_lazy("The report")
    RESPONSES = gettext_lazy("The responses")


class WrittenUp(Protocol):
    @property
    def document(self) -> Document: ...

    def as_json(self) -> dict[str, Any]: ...


@dataclass(frozen=True)
class Source:
    """What to export: a round's results, and how to write them up."""

    results: Results
    split: str | None = None
    observed: Observed | None = None
    before_and_after: bool = False

    @cached_property
    def cohort(self) -> Cohort:
        """The responses, as a file may list them row by row."""
        return self.results.cohort.row_by_row()

    @cached_property
    def report(self) -> WrittenUp:
        from quizzes.reports import report_of
        from quizzes.reports.comparison import comparison_of

        if not self.before_and_after:
            return report_of(self.results, split=self.split, observed=self.observed)
        if self.split or self.observed:
            raise Refused(_("The before-and-after report cannot be split, or set against observed events."))
        return comparison_of(self.results)


@dataclass(frozen=True)
class Format:
    """`module`, in this package, has `write(source, file)`. `ending` ends the file's name."""

    subject: Subject
    module: str
    ending: str
    label: _StrOrPromise
    hint: _StrOrPromise

    @property
    def media_type(self) -> str:
        return MEDIA_TYPES.get(self.ending.rpartition(".")[2], "application/octet-stream")

    def file_name(self, source: Source) -> str:
        compares = source.before_and_after and self.subject is Subject.REPORT
        subject = "before-and-after" if compares else self.subject.name.lower()
        return f"{source.results.round.slug}-{subject}{self.ending}"

    def export(self, source: Source) -> IO[bytes]:
        """The whole export, in a temporary file for the caller to read and close."""
        try:
            with ExitStack() as unless_finished:
                file = unless_finished.enter_context(tempfile.TemporaryFile())
                import_module(f"{__package__}.{self.module}").write(source, file)
                file.seek(0)
                unless_finished.pop_all()
        except OSError as error:
            message = _("The export could not be written to the folder for temporary files: %(cause)s.")
            raise Refused(message % {"cause": error.strerror or error}) from error
        return file
