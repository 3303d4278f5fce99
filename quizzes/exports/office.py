"""What the Word document, the slides and the workbook share."""

from typing import Any

from django.utils import timezone
from django.utils.translation import get_language

from analytics.formatting import shortened
from analytics.writeup.document import Document
from quizzes.language import offered_language
from quizzes.text.plaintext import printable

# Every office suite has it, or a font with the same widths.
FONT = "Arial"
# Text is measured in the figures' font. In this one it takes less than this share of that width.
NARROWER = 0.94
INK, MUTED, RULE, ACCENT = "1C2530", "56626F", "D5DBE1", "0B5A8A"
PROPERTY_CHARACTERS = 255


def language_tag() -> str:
    """For the spelling checker."""
    language = offered_language(get_language())
    return "en-GB" if language == "en" else language


def describe_file(file: Any, document: Document) -> None:
    """Replace the author, dates and preview that the library's blank file came with."""
    properties, package = file.core_properties, file.part.package
    properties.title = shortened(printable(document.title), PROPERTY_CHARACTERS)
    properties.subject = shortened(printable(document.subtitle), PROPERTY_CHARACTERS)
    properties.author = properties.last_modified_by = "Quizsite"
    properties.comments, properties.language = "", language_tag()
    properties.created = properties.modified = timezone.now()
    links = package.rels if hasattr(package, "rels") else package._rels
    for key in [key for key, link in links.items() if link.reltype.endswith("/thumbnail")]:
        links.pop(key)
