from pathlib import Path

from django.conf import settings
from django.template import Context, Engine

LAID_OUT = """<p>
  One
  two
</p>
<textarea
  rows="2"
>
{{ typed }}</textarea>"""


def test_only_an_html_templates_own_indentation_is_dropped(tmp_path):
    engine, context = Engine([tmp_path], loaders=["quizsite.template_loader.Loader"]), Context({"typed": "a\n  b"})
    for name in ("page.html", "letter.txt"):
        (tmp_path / name).write_text(LAID_OUT)

    assert engine.get_template("page.html").render(context) == (
        '<p> One two\n</p>\n<textarea rows="2">\na\n  b</textarea>'
    )
    assert engine.get_template("letter.txt").render(context) == LAID_OUT.replace("{{ typed }}", "a\n  b")


def test_no_template_has_a_long_line():
    """djLint wraps what it can, but accepts a long line that it cannot wrap."""
    templates = list(Path(settings.TEMPLATES[0]["DIRS"][0]).rglob("*.html"))

    assert templates
    assert [(path.name, line) for path in templates for line in path.read_text().splitlines() if len(line) > 120] == []
