"""What an organiser can settle about a file, and how the reader asks for it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import ClassVar

SKIP, KEEP = "skip", "keep"
FIRST, LAST, SEPARATE = "first", "last", "separate"


@dataclass(frozen=True)
class Choices:
    """What the organiser has said about a file. The rest is worked out. Codes are those of `Target`."""

    # One of `tables.encodings.CODE_PAGES`, for a file that is not Unicode.
    encoding: str = ""
    sheet: str = ""
    header_row: int | None = None
    first_row: int | None = None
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
    # Whether to import rows marked as unfinished. With None they are left out, unless they are most of the file.
    unfinished: bool | None = None
    # Whether to import the rows that the sheet hides. With None they are left out, once the organiser agrees.
    hidden_rows: bool | None = None
    # The event or visit whose rows to import.
    event: str = ""
    # Of one person's rows, take the FIRST or the LAST, or count them as SEPARATE people.
    same_person: str = ""
    # SKIP or KEEP rows that seem to be in the round already.
    repeats: str = ""

    # Those that are one plain field of the form, and one plain option of the command.
    SIMPLE: ClassVar = (
        "encoding",
        "sheet",
        "header_row",
        "first_row",
        "group",
        "add_groups",
        "unfinished",
        "hidden_rows",
        "event",
        "same_person",
        "repeats",
    )


@dataclass(frozen=True)
class Problem:
    """Why the file cannot be imported yet. `option` settles it on the command line, and may list several with “or”."""

    message: str
    option: str = ""
    # True if it is enough that the organiser sees the preview and agrees.
    needs_only_consent: bool = False
