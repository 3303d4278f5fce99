"""The language in which sentences and numbers are written, set for a block of code with `speaking`."""

import gettext as catalogues
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

_language = ContextVar("language", default="en")


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def current_language() -> str:
    return _language.get()


@cache
def _catalogue(language: str) -> catalogues.NullTranslations:
    return catalogues.translation("analytics", Path(__file__).parent / "locale", [language], fallback=True)


def gettext(message: str) -> str:
    return _catalogue(current_language()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue(current_language()).ngettext(singular, plural, count)


def gettext_noop(message: str) -> str:
    """Mark a constant for the catalogue; `gettext` translates it where it is shown."""
    return message
