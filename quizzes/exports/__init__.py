"""The registry of export formats. A format's module, and the library behind it, is imported only when it is used."""

from django.utils.translation import gettext_lazy as _

from quizzes.exports.base import Format, Subject

REPORT, RESPONSES = Subject.REPORT, Subject.RESPONSES

FORMATS: dict[str, Format] = {
    "json": Format(REPORT, "data", ".json", _("JSON"), _("Every number, for a program to read.")),
    "csv": Format(RESPONSES, "wide_csv", ".csv", _("CSV"), _("A row for each person.")),
    "long": Format(RESPONSES, "long_csv", "-long.csv", _("Long CSV"), _("A row for each answer, for R or pandas.")),
}


def formats_of(subject: Subject) -> dict[str, Format]:
    return {name: format for name, format in FORMATS.items() if format.subject is subject}
