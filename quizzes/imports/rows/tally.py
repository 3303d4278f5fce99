"""Keeping count of a file's rows, so that none is left out without a reason."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import groupby

from django.utils.translation import gettext as _

from quizzes.tables.reading import Row
from quizzes.text.listing import listed

MOST_SPANS = 200


class RowTally:
    """Keeps each row in one of `rows`, `joined` and `left_out`. The last two hold row numbers."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        self.joined: list[int] = []
        self.left_out: dict[str, list[int]] = defaultdict(list)

    def drop(self, reason: str, test: Callable[[Row], bool]) -> None:
        if numbers := self._take(test):
            self.left_out[reason] += numbers

    def join(self, test: Callable[[Row], bool]) -> None:
        """Record that these rows' answers have been moved into other rows."""
        self.joined += self._take(test)

    def _take(self, test: Callable[[Row], bool]) -> set[int]:
        if numbers := {row.number for row in self.rows if test(row)}:
            self.rows = [row for row in self.rows if row.number not in numbers]
        return numbers

    @property
    def notes(self) -> list[str]:
        fates = {_("Joined to another row of the same person"): self.joined}
        fates |= {_("Left out, %(reason)s") % {"reason": reason}: rows for reason, rows in self.left_out.items()}
        return [
            _("%(fate)s: %(count)d (row %(rows)s).") % {"fate": fate, "count": len(rows), "rows": spans(rows)}
            for fate, rows in fates.items()
            if rows
        ]


def spans(numbers: Iterable[int], most: int = MOST_SPANS) -> str:
    """Write numbers as ranges, as in `2, 5–9`."""
    runs = groupby(enumerate(sorted(set(numbers))), lambda pair: pair[1] - pair[0])
    ends = ((run[0][1], run[-1][1]) for run in (list(run) for _offset, run in runs))
    return listed([f"{first}–{last}" if first < last else first for first, last in ends], most)
