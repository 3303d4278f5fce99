"""What an organiser can settle about a file, and how the reader asks for it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import ClassVar

SKIP, KEEP = "skip", "keep"


@dataclass(frozen=True)
class Choices:
    """Whatever is left out is worked out from the file. Codes are those of `targets.Target`."""

    # One of `text.CODE_PAGES`, for a file that is not Unicode.
    encoding: str = ""
    sheet: str = ""
    header_row: int | None = None
    # A column's heading or letter, and the code of what it holds.
    columns: Mapping[str, str] = field(default_factory=dict)
    # Codes of what the file has no column for.
    absent: Collection[str] = ()
    # By code: one of the `ways` of a `Reading`.
    ways: Mapping[str, str] = field(default_factory=dict)
    # By code: cells, and what to read in their place. An empty text is a blank.
    values: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    # The group of every row, where no column gives it.
    group: str = ""
    add_groups: bool = False
    unfinished: bool = False
    # SKIP or KEEP rows that seem to be in the round already.
    repeats: str = ""

    # Those that are one plain field of the form, and one plain option of the command.
    SIMPLE: ClassVar = ("encoding", "sheet", "header_row", "group", "add_groups", "unfinished", "repeats")


@dataclass(frozen=True)
class Problem:
    """Why the file cannot be imported yet. `option` is what would settle it on the command line."""

    message: str
    option: str = ""
    # True if it is enough that the organiser sees the preview and agrees.
    needs_only_consent: bool = False
