"""Answers in people's own words."""

import heapq
from dataclasses import dataclass
from hashlib import blake2s
from typing import Any, Self

import numpy as np

from analytics.cohort.grouping import BLANK
from analytics.cohort.spreads.base import Answers, Spread
from analytics.formatting import number
from analytics.language import gettext as _
from analytics.language import ngettext
from analytics.writeup.document import Block, Bullets, Paragraph

MOST_LISTED = 100


@dataclass(frozen=True, kw_only=True)
class Texts(Spread):
    """`listed` has distinct texts, each with how many wrote it, and never their group.

    They are in the order of a hash of each text, which follows neither arrival nor any other list or export.
    """

    listed: tuple[tuple[str, int], ...]

    @classmethod
    def of(cls, answers: Answers, salt: str) -> Self:
        texts, codes = answers.given.values, answers.given.codes
        people = np.bincount(codes[codes != BLANK], minlength=len(texts))
        chosen = heapq.nsmallest(
            MOST_LISTED,
            np.flatnonzero(people).tolist(),
            key=lambda code: blake2s((salt + texts[code]).encode()).digest(),
        )
        listed = tuple((texts[code], int(people[code])) for code in chosen)
        return cls(groups=tuple(answers.groups.values), answered=answers.answered, listed=listed)

    @property
    def unlisted(self) -> int:
        return self.total - sum(people for _text, people in self.listed)

    def as_json(self) -> dict[str, Any]:
        return {"texts": [{"text": text, "count": people} for text, people in self.listed], "unlisted": self.unlisted}

    def sentences(self) -> list[str]:
        sentence = ngettext("One person wrote an answer.", "In all, {count} people wrote an answer.", self.total)
        return [sentence.format(count=number(self.total))]

    def method(self) -> str:
        return ""

    def blocks(self) -> list[Block]:
        items = tuple(
            text if people == 1 else _("{text} (written by {count} people)").format(text=text, count=number(people))
            for text, people in self.listed
        )
        notes = [_("The answers are shuffled, and their order tells nothing about who wrote them.")] * (len(items) > 1)
        if self.unlisted:
            more = ngettext(
                "One more is not shown: export the responses to read them all.",
                "Another {count} are not shown: export the responses to read them all.",
                self.unlisted,
            )
            notes.append(more.format(count=number(self.unlisted)))
        return [Bullets(items), *([Paragraph(" ".join(notes), note=True)] if notes else [])]
