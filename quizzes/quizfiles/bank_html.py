"""What a student reads in an exported question, as HTML in the current language."""

import re
from collections.abc import Mapping
from html import escape, unescape
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _
from markdown_it import MarkdownIt

from quizzes.language import in_language
from quizzes.models import Question
from quizzes.text import richtext
from quizzes.text.plaintext import printable


def wording_html(question: Question) -> str:
    """Render a wording, adding the unit, which Moodle's box for a number does not show."""
    html, behaviour = prose_html(question.wording, question.placeholders), question.behaviour
    if behaviour.accepted and behaviour.unit:
        html += _unit_paragraph(behaviour.unit)
    return html


def without_unit(html: str) -> tuple[str, str]:
    """Remove the paragraph that `wording_html` adds in any language, and give the unit that it names."""
    for language, _name in settings.LANGUAGES:
        with in_language(language):
            before, after = map(re.escape, _unit_paragraph("\0").split("\0"))
        if found := re.search(f"{before}([^<]{{1,360}}){after}", html):
            return html.replace(found[0], "", 1), unescape(found[1])
    return html, ""


def _unit_paragraph(unit: str) -> str:
    return _paragraph(_("Give the number only, in %(unit)s.") % {"unit": unit})


def feedback_html(question: Question) -> str:
    html, truth = prose_html(question.explanation, question.explanation_placeholders), question.truth
    if not truth:
        return html
    alternatives = [
        _("%(model)s: %(value)s") % {"model": model, "value": value} for model, value in truth.shown_alternatives
    ]
    lists = (
        (_("How to work it out"), "ol", truth.steps),
        (_("What this assumes"), "ul", truth.assumptions),
        (_("The answer under other models"), "ul", alternatives),
    )
    html = _paragraph(_("Right answer: %(answers)s") % {"answers": question.behaviour.key_text}) + html
    for heading, tag, items in lists:
        if items:
            rows = "".join(f"<li>{escape(item, quote=False)}</li>" for item in items)
            html += f"<h4>{escape(heading)}</h4><{tag}>{rows}</{tag}>"
    return html


def _paragraph(text: str) -> str:
    return f"<p>{escape(text, quote=False)}</p>"


def prose_html(markdown: str, placeholders: Mapping[str, str] | None = None) -> str:
    """Render prose with its formulas in TeX, which Moodle draws with MathJax and lets a teacher edit."""

    def inline(renderer: Any, tokens: Any, index: int, *rest: Any) -> str:
        return rf"\({_tex(tokens[index].content)}\)"

    def block(renderer: Any, tokens: Any, index: int, *rest: Any) -> str:
        return rf"<p>\[{_tex(tokens[index].content)}\]</p>"

    writer = MarkdownIt()
    writer.add_render_rule("math_inline", inline)
    writer.add_render_rule("math_block", block)
    return writer.renderer.render(richtext.parse(printable(markdown), placeholders or {}), writer.options, {}).strip()


def _tex(latex: str) -> str:
    """Escape a formula for HTML, and its bare % signs, which would start a comment."""
    return escape(latex.strip().replace(r"\%", "%").replace("%", r"\%"), quote=False)
