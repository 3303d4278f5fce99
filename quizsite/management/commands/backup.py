from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from quizsite.backups import backup
from quizzes.management.base import QuizsiteCommand


class Command(QuizsiteCommand):
    help = "Write every quiz, image, round, response and organiser to one file. Safe while serving."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def run(self, file: Path, **options: Any) -> None:
        backup(file)
        self.stdout.write(f"Backed up to {file}")
