"""What a question is in a question bank, such as Moodle's."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto

FULL_CREDIT = 100


class BankForm(Enum):
    """The ways in which a bank can ask a question."""

    ONE_OPTION = auto()
    SEVERAL_OPTIONS = auto()
    NUMBER = auto()
    ESSAY = auto()


@dataclass(frozen=True)
class InBank:
    """How to write one question to a bank. `credits` has a percentage for each option; `losses` go in the warning."""

    form: BankForm
    credits: Sequence[Decimal] = ()
    keeps_order: bool = False
    losses: Sequence[str] = ()
