from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from quizzes.management.base import QuizsiteCommand, find_quiz
from quizzes.quizfiles.formats import FORMATS, format_named_by, write_quiz


class Command(QuizsiteCommand):
    help = "Write a quiz as a Quizsite file, or for Moodle with the computed key filled in."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("quiz", metavar="QUIZ", help="the quiz's slug")
        parser.add_argument("--format", choices=FORMATS, help="by default, as FILE's extension says, or else yaml")
        self.add_output_argument(parser)

    def run(self, quiz: str, format: str | None, output: Path | None, **options: Any) -> None:
        format = format or format_named_by(str(output or "")) or "yaml"
        content, left_out = write_quiz(find_quiz(quiz), format)
        self.emit(content, output)
        for sentence in left_out:
            self.stderr.write(f"Left out. {sentence}")
