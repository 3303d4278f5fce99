import csv
import io
from pathlib import Path

from quizzes.exports import FORMATS
from quizzes.exports.base import Source
from quizzes.privacy.results import results_of

REFERENCE = Path(__file__).parents[3] / "docs/reference"
MANUAL = "".join((REFERENCE / page).read_text("utf-8") for page in ("exports.md", "commands.md"))
FORMULAS = ("=1+1", "+SUM(A1)", "-2+3", "@A1", "'=1+1", "''-x")
HOSTILE = (
    *FORMULAS,
    "{=A1}",
    "'tis",
    "1-4",
    "007",
    "None",
    "https://example.org/",
    "<r><t>run</t></r>",
    "<script>alert(1)</script> &amp;",
    'a, "b"; c',
    "心臓 🫀",
)


def exported(round, format, **options):
    with FORMATS[format].export(Source(results_of(round), **options)) as file:
        return io.BytesIO(file.read())


def csv_rows(round, format="csv"):
    return list(csv.DictReader(io.TextIOWrapper(exported(round, format), "utf-8-sig", newline="")))


def document_of(round):
    return Source(results_of(round)).report.document
