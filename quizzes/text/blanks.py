"""What spreadsheets and statistics packages write in a cell that has no value."""

# In lower case. "None" is not among them, because people give it as an answer.
MISSING = {"na", "n/a", "#n/a", "<na>", "nan", "null", "\\n", ".", "-", "--", "–", "—"}


def is_missing(cell: str) -> bool:
    """Tell whether a cell is empty, or holds a mark such as NA."""
    return not cell or cell.lower() in MISSING
