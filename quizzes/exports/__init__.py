"""The registry of export formats. A format's module, and the library behind it, is imported only when it is used."""

from django.utils.translation import gettext_lazy as _

from quizzes.exports.base import Format, Subject

REPORT, RESPONSES = Subject.REPORT, Subject.RESPONSES

FORMATS: dict[str, Format] = {
    "docx": Format(REPORT, "word", ".docx", _("Word document"), _("To edit into a manuscript.")),
    "pptx": Format(REPORT, "slides", ".pptx", _("Slides"), _("A finding and a figure on each, for PowerPoint.")),
    "html": Format(REPORT, "page", ".html", _("Web page"), _("One file to send round, print or save as PDF.")),
    "figures": Format(REPORT, "figures", "-figures.zip", _("All figures"), _("Each as SVG, PDF and 300 dpi PNG.")),
    "json": Format(REPORT, "data", ".json", _("JSON"), _("Every number, for a program to read.")),
    "xlsx": Format(RESPONSES, "workbook", ".xlsx", _("Excel workbook"), _("With a summary and a codebook.")),
    "csv": Format(RESPONSES, "wide_csv", ".csv", _("CSV"), _("A row for each person.")),
    "long": Format(RESPONSES, "long_csv", "-long.csv", _("Long CSV"), _("A row for each answer, for R or pandas.")),
    "dta": Format(RESPONSES, "stata", ".dta", _("Stata"), _("With variable and value labels.")),
}


def formats_of(subject: Subject) -> dict[str, Format]:
    return {name: format for name, format in FORMATS.items() if format.subject is subject}
