"""Recognising a round's group however a roster or a file of responses spells it."""

import re
from collections import defaultdict
from collections.abc import Iterable

from django.utils.translation import gettext as _

from quizzes.text.blanks import is_missing
from quizzes.text.folding import folded, squash, words

_NEEDLESS_SPACE = re.compile(r"(?<!\d) | (?!\d)")


class GroupMatcher:
    """Finds which of some groups a cell names, whatever its case, accents, punctuation or plural."""

    def __init__(self, labels: Iterable[str] = ()) -> None:
        self.labels: list[str] = []
        self._by_spelling: dict[tuple[int, str], list[str]] = defaultdict(list)
        for label in labels:
            self._add(label)

    def find(self, cell: str) -> str | None:
        """Give the label that is spelled most like the cell, or None if there is none or a tie."""
        for spelling in enumerate(_spellings(cell)):
            if found := self._by_spelling.get(spelling):
                return found[0] if len(found) == 1 else None
        return None

    def find_or_add(self, cell: str) -> str:
        """Give the label that the cell names. A cell that names none becomes a new label."""
        return self.find(cell) or self._add(cell)

    def _add(self, label: str) -> str:
        self.labels.append(label)
        for spelling in enumerate(_spellings(label)):
            self._by_spelling[spelling].append(label)
        return label


def _spellings(label: str) -> tuple[str, ...]:
    """Spell a label in ever looser ways. `1-2` is never `12`, and `GPs` is a plural where `CNS` is not."""
    bare = _NEEDLESS_SPACE.sub("", " ".join(words(label))) or folded(label)
    is_plural = len(bare) > 3 or (len(bare) == 3 and "s" in label)
    return label, folded(label), bare, bare.removesuffix("s") if is_plural else bare


def means_no_group(cell: str) -> bool:
    """Tell whether a cell is blank, or is what Quizsite's own files call the people who have no group."""
    names = ("everyone", "no group given", _("everyone"), _("no group given"))
    return is_missing(cell) or squash(cell) in map(squash, names)
