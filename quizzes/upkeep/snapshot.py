"""Copying the database to a SQLite file as it stands, whichever version wrote it, and keeping such copies."""

import os
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from quizzes.upkeep.copying import FILE_ALIAS, LEFT_OUT, file_as_database, queries_sent_to_file, replace_tables

KEPT_DAYS = 30
_STAMP = "%Y-%m-%d-%H%M%S"


def write_snapshot(path: Path) -> None:
    """Copy the database, as it is at one moment, into a new or empty file. Safe while serving."""
    if connection.vendor == "sqlite":
        _copy_embedded(path)
    else:
        _copy_shared(path)


def _copy_embedded(path: Path) -> None:
    """Copy SQLite through a second connection, as the first may be holding writers off in a transaction."""
    site = connection.settings_dict
    with closing(sqlite3.connect(site["NAME"], timeout=site["OPTIONS"]["timeout"])) as database:
        database.execute("VACUUM INTO ?", [str(path)])
    with closing(sqlite3.connect(path)) as copy, copy:
        copy.execute("PRAGMA secure_delete=ON")
        for table in set(LEFT_OUT) & set(connection.introspection.table_names()):
            copy.execute(f"DELETE FROM {table}")


def _copy_shared(path: Path) -> None:
    """Give the file the migrations that PostgreSQL has had, then copy the rows through the models of that time."""
    applied = MigrationExecutor(connection).loader.applied_migrations
    with file_as_database(path):
        executor = MigrationExecutor(connections[FILE_ALIAS])
        every_step = executor.migration_plan(executor.loader.graph.leaf_nodes())
        plan = [(step, backwards) for step, backwards in every_step if (step.app_label, step.name) in applied]
        with queries_sent_to_file():
            models = executor.migrate([], plan=plan).apps.get_models(include_auto_created=True)
        writers_are_held = connection.in_atomic_block  # by a restore
        with transaction.atomic():
            if not writers_are_held:
                connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            replace_tables(models, source=DEFAULT_DB_ALIAS, target=FILE_ALIAS)


def keep_snapshot(action: str) -> Path:
    """Back up to the data folder before `action`, which cannot be undone. The file is kept for `KEPT_DAYS`."""
    path = settings.DATA_FOLDER / "backups" / f"{timezone.now():{_STAMP}-%f}-before-{action}.sqlite3"
    path.parent.mkdir(exist_ok=True)
    with written_whole(path) as draft:
        write_snapshot(draft)
    return path


def expire_snapshots() -> None:
    """Delete what `keep_snapshot` wrote over `KEPT_DAYS` ago, as it holds names and rounds deleted since."""
    oldest_kept = f"{timezone.now() - timedelta(days=KEPT_DAYS):{_STAMP}}"
    for path in (settings.DATA_FOLDER / "backups").glob("????-??-??-??????*-before-*.sqlite3"):
        if path.name < oldest_kept and path.stem.endswith(("-before-upgrade", "-before-restore")):
            path.unlink(missing_ok=True)


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """Give a private file that takes the place of `path` only once it is complete and on disk."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".quizsite-") as folder:
        draft = Path(folder) / path.name
        draft.touch(mode=0o600)
        yield draft
        with draft.open("rb+") as file:
            _sync(file.fileno())
        draft.replace(path)


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # where fsync leaves the data in the drive's cache
        import fcntl

        with suppress(OSError):  # network drives do not offer it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
