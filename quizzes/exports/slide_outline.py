"""Which parts of a report go on which slide."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from analytics.writeup.document import Block, Bullets, Illustration, Listing, Paragraph, Section


@dataclass(frozen=True)
class Point:
    """A finding and the one thing that shows it. `context` is what the room must know first, such as the question."""

    section: str
    finding: str
    context: str
    exhibit: Illustration | Bullets | Listing | None
    small_print: str
    speaker_notes: str


def outline(sections: list[Section]) -> list[Point]:
    shown = (section for section in sections if not section.to_paste)
    return [point for section in shown for passage in _passages(section) for point in _points(section, passage)]


def _passages(section: Section) -> Iterator[list[Block]]:
    """A finding that comes after a figure, list or table starts a new passage."""
    passage: list[Block] = []
    for block in section.blocks:
        if isinstance(block, Paragraph) and block.finding and not all(isinstance(b, Paragraph) for b in passage):
            yield passage
            passage = []
        passage.append(block)
    yield passage


def _points(section: Section, passage: list[Block]) -> list[Point]:
    """A table is shown only where no figure says the same. Prose that would crowd the slide is for the speaker."""
    paragraphs = [block for block in passage if isinstance(block, Paragraph)]
    prose = [paragraph for paragraph in paragraphs if not paragraph.note]
    lead = next((paragraph for paragraph in prose if paragraph.finding), None)
    before = prose[: prose.index(lead)] if lead else prose
    after = prose[len(before) + 1 :]
    illustrated = any(isinstance(block, Illustration) for block in passage)
    exhibits = [
        block
        for block in passage
        if isinstance(block, Illustration | Bullets) or (isinstance(block, Listing) and not illustrated)
    ]
    point = Point(
        section=section.title if lead else "",
        finding=lead.text if lead else section.title,
        context=" ".join(paragraph.text for paragraph in (*before, *(each for each in after if each.finding))),
        exhibit=None,
        small_print=" ".join(paragraph.text for paragraph in paragraphs if paragraph.note),
        speaker_notes="\n".join(paragraph.text for paragraph in paragraphs),
    )
    if not exhibits:
        rest = tuple(paragraph.text for paragraph in after if not paragraph.finding)
        return [replace(point, exhibit=Bullets(rest) if rest else None)]
    return [replace(point, exhibit=exhibit) for exhibit in exhibits]
