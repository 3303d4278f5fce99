from typing import Any

from django.core.management import CommandParser

from quizzes import library
from quizzes.actions.quizzes import create_quiz
from quizzes.management.base import QuizsiteCommand


class Command(QuizsiteCommand):
    help = "Add a quiz from the built-in library, and print its slug."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("source", metavar="LIBRARY_NAME")

    def run(self, source: str, **options: Any) -> None:
        self.stdout.write(create_quiz(draft=library.read(source)).slug)
