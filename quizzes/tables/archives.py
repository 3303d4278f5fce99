"""Taking a table out of the zip archive in which form tools deliver it."""

import io
import zlib
from pathlib import PurePosixPath
from zipfile import BadZipFile, ZipFile

from django.utils.translation import gettext as _

from quizzes import limits
from quizzes.errors import Refused
from quizzes.tables.extent import check_size

TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")
ZIP = b"PK\x03\x04"

_WORKBOOK_PARTS = {"[Content_Types].xml", "xl/workbook.xml", "content.xml"}


def unzipped(content: bytes, name: str) -> bytes:
    """Take the one table out of a zip archive. Any other file, a workbook included, is given back as it is."""
    if not content.startswith(ZIP):
        return content
    try:
        with ZipFile(io.BytesIO(content)) as archive:
            if _WORKBOOK_PARTS.intersection(archive.namelist()):
                return content
            tables = [part for part in archive.infolist() if _is_table(PurePosixPath(part.filename))]
            if len(tables) != 1:
                message = _("“%(name)s” is a zip archive with %(count)d tables in it. Unzip it and choose one.")
                raise Refused(message % {"name": name, "count": len(tables)})
            check_size(tables[0].file_size, tables[0].filename, limits.RESPONSE_FILE_BYTES)
            return archive.read(tables[0])
    except Refused:
        raise
    except (BadZipFile, EOFError, OSError, RuntimeError, ValueError, zlib.error):
        message = _("“%(name)s” is damaged or has a password. Save it as .xlsx or CSV.")
        raise Refused(message % {"name": name}) from None


def _is_table(path: PurePosixPath) -> bool:
    """Tell whether a file in an archive is a table, and not the hidden twin that macOS adds to each."""
    return path.suffix.lower() in TABLE_SUFFIXES and not path.name.startswith(".")
