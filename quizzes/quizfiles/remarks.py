"""What readers and writers tell the user: where a file is at fault, and what could not be carried."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.utils.translation import gettext as _

from analytics.formatting import shortened
from quizzes import limits
from quizzes.errors import Refused


def fault(line: int, cause: str) -> Refused:
    return Refused(_("Line %(line)d: %(cause)s") % {"line": line, "cause": cause})


@contextmanager
def at_line(line: int) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise fault(line, str(error)) from None


def too_many_questions(line: int) -> Refused:
    return fault(line, _("A quiz can hold at most %(most)d questions. Split the file.") % {"most": limits.QUESTIONS})


# As much of a file's text as a message quotes.
excerpt = partial(shortened, most=50)


class LeftOut:
    """Collects what a conversion loses: each kind of loss once, with everywhere that it happened."""

    def __init__(self) -> None:
        self._places: dict[str, dict[str, None]] = {}

    def add(self, what: str, where: str) -> None:
        self._places.setdefault(what, {})[where] = None

    def sentences(self) -> list[str]:
        return [
            _("%(what)s: %(where)s.") % {"what": what, "where": ", ".join(places)}
            for what, places in self._places.items()
        ]
