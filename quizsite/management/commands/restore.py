from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from quizsite.backups import restore
from quizzes.management.base import QuizsiteCommand
from quizzes.upkeep.snapshot import KEPT_DAYS


class Command(QuizsiteCommand):
    help = "Bring back a backup, into SQLite or PostgreSQL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--overwrite", action="store_true", help="replace the data that this site holds")

    def run(self, file: Path, overwrite: bool, **options: Any) -> None:
        kept = restore(file, overwrite=overwrite)
        self.stdout.write(f"Restored {file}")
        if kept:
            self.stdout.write(f"The data it replaced is kept for {KEPT_DAYS} days in {kept}")
