"""Backup and restore. A backup is a SQLite file whatever the database, so migrations bring an old one up to date."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import User
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction

from quizzes.database import migrate, needs_migrating
from quizzes.errors import Refused
from quizzes.models import Quiz, Response, Round, Secret
from quizzes.snapshot import LEFT_OUT, keep_snapshot, write_snapshot, written_whole

BACKUP_ALIAS = "backup"
ROWS_AT_ONCE = 500


def backup(path: Path) -> None:
    if not path.parent.is_dir():
        raise Refused(f"There is no folder {path.parent}.")
    if path.resolve().parent == settings.DATA_FOLDER and path.name.startswith(("quizsite.sqlite3", "secret")):
        raise Refused(f"{path} belongs to the running site. Choose another name.")
    if path.exists() and path.stat().st_size and not _is_backup(path):
        raise Refused(f"{path} exists and is not a Quizsite backup, so it will not be replaced.")
    with written_whole(path) as draft:
        if connection.vendor == "sqlite":
            write_snapshot(draft)
            return
        with _opened(draft), transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            _replace_tables(source=DEFAULT_DB_ALIAS, target=BACKUP_ALIAS)


def restore(path: Path, *, overwrite: bool) -> Path | None:
    """All or nothing. Gives the place where overwritten data was kept, if it was in the embedded database."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copyfile(path, Path(folder) / "backup.sqlite3"))
        if not _is_backup(copy):
            raise Refused(f"{path} is not a Quizsite backup, or it is damaged.")
        in_use = Quiz.objects.exists() or User.objects.exists()
        if in_use and not overwrite:
            raise Refused(
                f"This site already holds data (quizzes: {Quiz.objects.count()}, responses: {Response.objects.count()},"
                f" organisers: {User.objects.count()}). To replace all of it, add --overwrite."
            )
        with _opened(copy):
            kept = keep_snapshot("before-restore") if in_use and connection.vendor == "sqlite" else None
            with transaction.atomic():
                _replace_tables(source=BACKUP_ALIAS, target=DEFAULT_DB_ALIAS)
                Round.objects.revise()
    return kept


def _is_backup(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as file:
            ours = file.execute("SELECT 1 FROM django_migrations WHERE app = 'quizzes'").fetchone()
            return bool(ours) and file.execute("PRAGMA quick_check").fetchone() == ("ok",)
    except sqlite3.DatabaseError:
        return False


@contextmanager
def _opened(path: Path) -> Iterator[None]:
    """The file as a second database, with this version's tables."""
    file = {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": {"init_command": "PRAGMA synchronous=OFF"}}
    connections.settings[BACKUP_ALIAS] = connection.settings_dict | file
    try:
        if needs_migrating(BACKUP_ALIAS):
            migrate(BACKUP_ALIAS)
        yield
    finally:
        connections[BACKUP_ALIAS].close()
        del connections[BACKUP_ALIAS], connections.settings[BACKUP_ALIAS]


def _replace_tables(*, source: str, target: str) -> None:
    """Every table but the secret, which servers that are running still sign with."""
    models = [model for model in apps.get_models(include_auto_created=True) if model is not Secret]
    operations = connections[target].ops
    with transaction.atomic(target), connections[target].cursor() as cursor:
        operations.execute_sql_flush(operations.sql_flush(no_style(), [model._meta.db_table for model in models]))
        for model in models:
            if model._meta.db_table not in LEFT_OUT:
                rows = model._base_manager.using(source).order_by("pk").iterator(ROWS_AT_ONCE)
                while batch := list(islice(rows, ROWS_AT_ONCE)):
                    model._base_manager.using(target).bulk_create(batch)
        for statement in operations.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
