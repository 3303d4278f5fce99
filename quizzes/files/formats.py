"""The registry of quiz file formats, and the two ways in: `read_quiz` and `write_quiz`."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from quizzes import limits
from quizzes.errors import Refused
from quizzes.files import quizfile, quizfile_writer
from quizzes.files.draft import Draft, Written, draft_of
from quizzes.imports.text import decode
from quizzes.models import Quiz

if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise


@dataclass(frozen=True)
class Format:
    """`extension` has no dot. `read` takes the text and the file's name."""

    label: "_StrOrPromise"
    extension: str
    media_type: str
    read: Callable[[str, str], Draft]
    write: Callable[[Draft], Written]


FORMATS = {
    "yaml": Format(gettext_lazy("Quizsite file"), "yaml", "application/yaml", quizfile.read, quizfile_writer.write),
}


def read_quiz(content: bytes, name: str) -> Draft:
    """Raises `Refused`, with the line and the cause. Nothing is saved."""
    if len(content) > limits.QUIZ_FILE_BYTES:
        raise Refused(
            _("A quiz file can be at most %(most)d MB.") % {"most": limits.QUIZ_FILE_BYTES // limits.MEGABYTE}
        )
    text = re.sub(r"\r\n?", "\n", decode(content))
    return quizfile.read(text, name)


def write_quiz(quiz: Quiz, format: str) -> Written:
    return FORMATS[format].write(draft_of(quiz))
