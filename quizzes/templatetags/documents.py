"""What `report/document.html` needs to lay out a `Document`."""

from collections.abc import Mapping

from django import template

from analytics.writeup.document import Block, Illustration, Section
from quizzes.types.truth import FigureText

register = template.Library()


@register.filter
def block_template(block: Block) -> str:
    return f"report/blocks/{type(block).__name__.lower()}.html"


@register.filter
def figure_text(illustration: Illustration) -> FigureText:
    return FigureText.of(illustration.chart)


@register.filter
def entry_for(entries: Mapping[str, object] | None, named: Illustration | Section) -> object:
    return entries.get(named.name) if entries else None
