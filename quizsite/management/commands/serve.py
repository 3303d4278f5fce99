from typing import Any

from django.core.management import CommandParser

from quizsite import server
from quizzes.management.base import QuizsiteCommand


class Command(QuizsiteCommand):
    help = "Prepare the database and run the production server."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def run(self, host: str, port: int, **options: Any) -> None:
        self.stdout.write(f"Serving {server.claim(host, port)}/")
        self.stdout.flush()
        server.serve(host, port)
