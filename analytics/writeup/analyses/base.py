"""What a further analysis is made of."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import methodcaller
from typing import Any, Generic, TypeVar

from analytics.cohort.claims import Kind
from analytics.cohort.frame import Frame
from analytics.writeup.document import Section

Result = TypeVar("Result")


@dataclass(frozen=True)
class Addition:
    """What an analysis adds to a report: its section, and its sentences for the Methods and the Results.

    These give only numbers. Any claims of the `kinds` that it tests are stated after them.
    """

    section: Section
    methods: tuple[str, ...] = ()
    results: tuple[str, ...] = ()
    kinds: tuple[Kind, ...] = ()


@dataclass(frozen=True)
class Analysis(Generic[Result]):
    """`measure` gives a frozen result, or None if the quiz lacks the questions for it. The others present it."""

    measure: Callable[[Frame], Result | None]
    write: Callable[[Result], Addition]
    as_json: Callable[[Result], dict[str, Any]] = methodcaller("as_json")
