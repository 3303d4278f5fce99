from pathlib import Path
from typing import Any

from django.core.management import CommandParser
from django.db import transaction

from quizzes.actions.roster import add_people
from quizzes.actions.rounds import following, open_round
from quizzes.errors import Refused
from quizzes.imports.text import CODE_PAGES
from quizzes.management.base import QuizsiteCommand, find_quiz, find_round
from quizzes.models import Round
from quizzes.roster.reading import file_table, read_people


class Command(QuizsiteCommand):
    help = "Open a round of a quiz, and print its link."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("quiz", metavar="QUIZ")
        parser.add_argument("round", metavar="ROUND", help="a short name for the new round")
        parser.add_argument(
            "--invited", nargs="+", action="extend", metavar="GROUP=N", help="the groups, and how many each has"
        )
        parser.add_argument("--roster", type=Path, metavar="FILE", help="people to give personal links, CSV or Excel")
        parser.add_argument(
            "--encoding", choices=CODE_PAGES, default="", metavar="NAME", help="of a roster that is not UTF-8"
        )
        parser.add_argument("--named", action="store_true", help="show the organiser who answered what")
        parser.add_argument(
            "--minimum-group", type=int, metavar="N", help="the fewest people whose answers are shown (default 3)"
        )
        parser.add_argument("--follows", metavar="ROUND", help="an earlier round to compare this one with")

    def run(
        self, quiz: str, round: str, invited: list[str] | None, roster: Path | None, named: bool, **options: Any
    ) -> None:
        follows = find_round(options["follows"]) if options["follows"] else None
        groups = dict(follows.groups.values_list("label", "invited")) if follows else None
        fields = (following(follows) if follows else {}) | {"named": named}
        if options["minimum_group"] is not None:
            fields["minimum_group"] = options["minimum_group"]
        with transaction.atomic():
            opened = open_round(quiz=find_quiz(quiz), slug=round, invited=_numbers(invited) or groups, **fields)
            if roster:
                self._add_roster(opened, roster, options["encoding"])
        self.stdout.write(opened.link)

    def _add_roster(self, round: Round, file: Path, encoding: str) -> None:
        """There is no preview here, so a row with a faulty address stops everything."""
        table = file_table(file.read_bytes(), file.name, encoding)
        reading = read_people(table, list(round.groups.values_list("label", flat=True)))
        if reading.spelling and not encoding:
            raise Refused(f"{reading.spelling.doubt} Settle it with {reading.spelling.option}")
        for skipped in reading.skipped:
            if "@" in skipped.text:
                raise Refused(f"{file.name}, row {skipped.row} ({skipped.text}): {skipped.reason}")
        added = add_people(round=round, people=reading.people)
        notes = [f"Left out row {skipped.row} ({skipped.text}): {skipped.reason}" for skipped in reading.skipped]
        notes.append(
            f"People on the roster: {added}. Only their personal links take answers. "
            f"List them with: quizsite invitations {round.slug}"
        )
        self.stderr.write("\n".join(notes), style_func=str)


def _numbers(invited: list[str] | None) -> dict[str, int | None]:
    numbers: dict[str, int | None] = {}
    for item in invited or ():
        label, _sign, number = (part.strip() for part in item.rstrip(",").rpartition("="))
        if not label or not number.isdecimal() or len(number) > 12:
            raise Refused(f"--invited takes a group and a whole number, such as staff=36: not “{item}”.")
        if label in numbers:
            raise Refused(f"The group “{label}” is listed twice.")
        numbers[label] = int(number)
    return numbers
