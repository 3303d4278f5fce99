"""What `exports/menu.html` lists."""

from django import template
from django.urls import reverse

from quizzes.exports import formats_of
from quizzes.exports.base import Format, Subject
from quizzes.models import Round

register = template.Library()

Links = list[tuple[Format, str]]


@register.simple_tag
def export_links(round: Round, report_query: str, before_and_after: bool) -> list[tuple[Subject, Links]]:
    """List a round's downloads by subject. The report's carry the page's query, so they match what it shows."""

    def links(subject: Subject, query: str = "") -> tuple[Subject, Links]:
        return subject, [
            (format, reverse("export", args=[round.slug, name]) + (query and f"?{query}"))
            for name, format in formats_of(subject).items()
        ]

    if before_and_after:
        return [links(Subject.REPORT, "before-and-after=1")]
    return [links(subject, report_query) for subject in Subject]
