"""The report as one HTML file that asks nothing of any server."""

from importlib.resources import files
from typing import IO

from django.template.loader import render_to_string

from analytics.figures.render import data_url
from quizzes.exports.base import Source

STYLESHEETS = ("site.css", "report.css", "standalone.css")


def write(source: Source, file: IO[bytes]) -> None:
    document, folder = source.report.document, files("quizzes") / "static" / "quizzes"
    context = {
        "document": document,
        "figure_urls": {name: data_url(chart) for name, chart in document.charts.items()},
        "styles": "".join((folder / name).read_text("utf-8") for name in STYLESHEETS),
    }
    file.write(render_to_string("exports/report.html", context).encode())
