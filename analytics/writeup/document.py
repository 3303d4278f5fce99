"""A report as plain content. The page, Word and slides each lay out the same `Document`, and compute nothing."""

from dataclasses import dataclass

from analytics.figures.chart import Chart, Table


@dataclass(frozen=True)
class Paragraph:
    """A `finding` leads its section and goes on its slide. A `note` is small print."""

    text: str
    finding: bool = False
    note: bool = False


@dataclass(frozen=True)
class Bullets:
    items: tuple[str, ...]


@dataclass(frozen=True)
class Illustration:
    """`name` is unique in the document, and safe in a URL or a file name. The chart carries its caption and table."""

    name: str
    chart: Chart


@dataclass(frozen=True)
class Listing:
    caption: str
    table: Table


Block = Paragraph | Bullets | Illustration | Listing


@dataclass(frozen=True)
class Section:
    """`name` is its anchor. `to_paste` marks prose meant for a manuscript, which slides leave out."""

    name: str
    title: str
    blocks: tuple[Block, ...]
    to_paste: bool = False


@dataclass(frozen=True)
class Document:
    title: str
    subtitle: str
    sections: tuple[Section, ...]

    @property
    def charts(self) -> dict[str, Chart]:
        blocks = (block for section in self.sections for block in section.blocks)
        return {block.name: block.chart for block in blocks if isinstance(block, Illustration)}
