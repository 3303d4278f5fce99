from pathlib import Path
from typing import Any

from quizzes.exports.base import Source, Subject
from quizzes.management.base import find_round
from quizzes.management.exporting import ExportCommand


class Command(ExportCommand):
    help = "Write a round's responses, with their grades."
    subject = Subject.RESPONSES
    default_format = "csv"

    def run(self, round: str, format: str | None, output: Path | None, **options: Any) -> None:
        self.export(Source(find_round(round)), format, output)
