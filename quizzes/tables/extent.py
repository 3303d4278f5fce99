"""How large a table may be."""

from django.utils.translation import gettext as _

from quizzes import limits
from quizzes.errors import Refused

# Empty rows do not count against the limit on rows, up to as many as a spreadsheet has.
SHEET_ROWS = 2**20


def check_size(size: int, name: str, most: int) -> None:
    if size > most:
        raise Refused(_("“%(name)s” is larger than %(most)d MB.") % {"name": name, "most": most // limits.MEGABYTE})


def check_extent(rows: int, columns: int) -> None:
    if rows > limits.TABLE_ROWS:
        raise Refused(_("The table has more than %(most)d rows.") % {"most": limits.TABLE_ROWS})
    if columns > limits.TABLE_COLUMNS:
        raise Refused(_("The table has more than %(most)d columns.") % {"most": limits.TABLE_COLUMNS})
    if rows * columns > limits.TABLE_CELLS:
        raise Refused(_("The table has more than %(most)d million cells.") % {"most": limits.TABLE_CELLS // 10**6})
