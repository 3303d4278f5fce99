"""Nothing outside quizzes/types decides anything by a type's name, its class or a flag that stands for it."""

import ast
import re
from pathlib import Path

import pytest

from quizzes.types import TYPES, QuestionType

ROOT = Path(__file__).parents[3]
CLASSES = {parent.__name__ for each in TYPES.values() for parent in each.__mro__ if QuestionType in parent.__mro__[1:]}
# What a subclass adds to the interface, and so only some types have.
PARTICULAR = {name for each in TYPES.values() for name in dir(each)} - {
    *dir(QuestionType),
    "title",
    "template",
    "example",
}
# The tokens of Markdown and the items of a question bank have a `type` too.
OTHERS = ("token", "entry", "item")
NAMES = "|".join(TYPES)
IN_TEMPLATE = re.compile(
    rf"""(question|choice)\.type(\s*[!=]=+\s*["']({NAMES})["']|\s+(not )?in\s)|behaviour\.({"|".join(PARTICULAR)})\b"""
)


def branches_in(source):
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Name(id=name) | ast.alias(name=name) | ast.Attribute(attr=name) if name in CLASSES:
                yield name
            case ast.Attribute(value=owner, attr=name) if is_behaviour(owner) and name in PARTICULAR:
                yield name
            case ast.Call(func=ast.Name("isinstance" | "issubclass" | "hasattr" | "getattr"), args=[first, *_]):
                yield from [ast.unparse(node)] * is_behaviour(first)
            case ast.Compare(left=subject) | ast.Match(subject=subject) if is_type_name(subject):
                constants = {each.value for each in ast.walk(node) if isinstance(each, ast.Constant)}
                yield from constants & TYPES.keys()
            case ast.Subscript(value=table, slice=key) if is_type_name(key) and ast.unparse(table) != "TYPES":
                yield ast.unparse(node)


def is_behaviour(node):
    return bool(re.search(r"(behaviour|^TYPES\[.*\])$", ast.unparse(node)))


def is_type_name(node):
    """Whether this reads the type of a question."""
    return isinstance(node, ast.Attribute) and node.attr == "type" and ast.unparse(node.value) not in OTHERS


def files(pattern, *folders):
    found = (path for folder in folders for path in (ROOT / folder).rglob(pattern))
    own = (ROOT / "quizzes/types", ROOT / "templates/questions")
    return {str(path): path.read_text("utf-8") for path in found if not any(map(path.is_relative_to, own))}


def test_no_module_branches_on_a_type():
    sources = files("*.py", "analytics", "quizzes", "quizsite")

    assert {path: found for path, source in sources.items() if (found := list(branches_in(source)))} == {}


def test_no_template_or_script_branches_on_a_type():
    sources = files("*.html", "templates") | files("*.js", "quizzes")

    assert [path for path, source in sources.items() if IN_TEMPLATE.search(source)] == []


def test_the_interface_has_no_flag_that_could_stand_for_a_type():
    flags = {name for name in dir(QuestionType) if isinstance(getattr(QuestionType, name), bool)}

    assert flags == {"scale_is_ordered"}


@pytest.mark.parametrize(
    "source",
    [
        "question.type == 'band'",
        "stored.type in ('text', 'rating')",
        "match question.type:\n case 'choice': pass",
        "WIDTHS[question.type]",
        "from quizzes.types.numeric import NumericQuestion",
        "hasattr(question.behaviour, 'bands')",
        "behaviour.by_id",
    ],
)
def test_each_kind_of_branch_is_noticed(source):
    assert list(branches_in(source))
