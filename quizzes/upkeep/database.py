"""Bringing the database up to date."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.migrations.executor import MigrationExecutor

from quizzes.errors import Refused
from quizzes.upkeep.catch_up import catch_up
from quizzes.upkeep.snapshot import KEPT_DAYS, expire_snapshots, keep_snapshot

_MIGRATION_LOCK = 0x5155495A


def prepare_database() -> None:
    """Create or upgrade the tables, bring what they hold into line with this version, and expire old backups."""
    if needs_migrating(DEFAULT_DB_ALIAS):
        _upgrade()
    catch_up()
    expire_snapshots()


def _upgrade() -> None:
    """Back up and migrate, unless another server did so while this one waited its turn."""
    with _one_server_at_a_time():
        if needs_migrating(DEFAULT_DB_ALIAS) and "quizzes_quiz" in connection.introspection.table_names():
            kept = keep_snapshot("upgrade")
            print(f"Upgrading the database. Its backup, kept for {KEPT_DAYS} days, is {kept}", file=sys.stderr)
        migrate(DEFAULT_DB_ALIAS)


def needs_migrating(alias: str) -> bool:
    executor = MigrationExecutor(connections[alias])
    loader = executor.loader
    if any(app == "quizzes" for app, _ in set(loader.applied_migrations) - set(loader.disk_migrations)):
        raise Refused("This data was written by a newer version of Quizsite. Upgrade Quizsite to open it.")
    return bool(executor.migration_plan(loader.graph.leaf_nodes()))


def migrate(alias: str) -> None:
    call_command("migrate", database=alias, verbosity=0, skip_checks=True)


@contextmanager
def _one_server_at_a_time() -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        yield
        cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])
