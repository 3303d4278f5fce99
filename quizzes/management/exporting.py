"""What the commands that export a round share."""

import shutil
from pathlib import Path

from django.core.management import CommandParser

from quizzes.exports import formats_of
from quizzes.exports.base import Source, Subject
from quizzes.management.base import QuizsiteCommand
from quizzes.models import Round
from quizzes.privacy.progress import progress_of

BYTES_AT_ONCE = 1024 * 1024


class ExportCommand(QuizsiteCommand):
    subject: Subject
    default_format: str

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("round", metavar="ROUND", help="the round's short name")
        default = f"by default, as FILE's extension says, or else {self.default_format}"
        parser.add_argument("--format", choices=formats_of(self.subject), help=default)
        self.add_output_argument(parser)

    def export(self, source: Source, format: str | None, output: Path | None) -> None:
        formats = formats_of(self.subject)
        by_extension = {Path(f"file{known.ending}").suffix: name for name, known in reversed(formats.items())}
        format = format or by_extension.get(Path(output or "").suffix.lower(), self.default_format)
        with formats[format].export(source) as file:
            if output:
                with output.open("wb") as target:
                    shutil.copyfileobj(file, target)
            else:
                while lines := file.readlines(BYTES_AT_ONCE):
                    self.emit(b"".join(lines), None)

    def say_who_waits(self, round: Round) -> None:
        if notice := progress_of(round).notice:
            self.stderr.write(notice, self.style.NOTICE)
