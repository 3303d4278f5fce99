"""What the arms of a trial can be compared on."""

from collections.abc import Callable
from typing import NamedTuple

from quizzes.types.question import Answer


class Outcome(NamedTuple):
    """Something measured on each answer: true or false or, if `is_number`, a number in `unit`.

    `label` is for the report, and so in English. It follows "the share who" or "the median".
    """

    label: str
    measure: Callable[[Answer], float]
    is_number: bool = False
    unit: str = ""
