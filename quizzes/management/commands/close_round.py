from typing import Any

from django.core.management import CommandParser

from quizzes.management.base import QuizsiteCommand, find_round
from quizzes.privacy.promises import closing_would_withhold
from quizzes.rounds.actions import close_round


class Command(QuizsiteCommand):
    help = "Stop taking answers. An anonymous round with a roster cannot be reopened."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("round", metavar="ROUND")

    def run(self, round: str, **options: Any) -> None:
        close_round(round=(found := find_round(round)))
        if closing_would_withhold(found):
            note = f"Fewer than {found.minimum_group} people answered, so this round's answers will never be shown."
            self.stderr.write(note, style_func=str)
