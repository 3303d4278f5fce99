"""Copying the embedded database as it stands, whichever version wrote it."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

# Keys to the running site, not data: a backup must not let its holder log in.
LEFT_OUT = ("django_session", "quizzes_secret", "axes_accessattemptexpiration", "axes_accessattempt")


def write_snapshot(path: Path) -> None:
    """Into a new or empty file. Safe while serving: the copy is of one moment."""
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(path)])
    with closing(sqlite3.connect(path)) as copy, copy:
        copy.execute("PRAGMA secure_delete=ON")
        for table in set(LEFT_OUT) & set(connection.introspection.table_names()):
            copy.execute(f"DELETE FROM {table}")


def keep_snapshot(reason: str) -> Path:
    """A backup in the data folder, taken before something that cannot be undone."""
    path = settings.DATA_FOLDER / "backups" / f"{timezone.now():%Y-%m-%d-%H%M%S}-{reason}.sqlite3"
    path.parent.mkdir(exist_ok=True)
    with written_whole(path) as draft:
        write_snapshot(draft)
    return path


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """A private file that takes the place of `path` only once it is complete and on disk."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".quizsite-") as folder:
        draft = Path(folder) / path.name
        draft.touch(mode=0o600)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(path)
