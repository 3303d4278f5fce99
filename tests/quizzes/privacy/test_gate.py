"""No view, export or command can read answers except through `quizzes.privacy`."""

import ast
import gc
import re
from pathlib import Path
from types import FunctionType, ModuleType

import pytest

from quizzes.models import Round
from quizzes.privacy.results import results_of
from quizzes.reports import report_of
from quizzes.respond.simulation import simulate
from quizzes.storage.paper import Paper

ROOT = Path(__file__).parents[3]
INSIDE = tuple(f"quizzes/{name}/" for name in ("privacy", "storage", "models", "migrations"))
BELOW_THE_GATE = ("quizzes/reports/", "quizzes/exports/")
# Each way in which the ORM or SQL can reach the table of responses, or the running counts made from it.
ATTRIBUTES = {"Response", "responses", "running_counts"}
LOOKUP = re.compile(r"(\w+__)*(responses|running_counts)(__\w+)*|(quizzes\.)?Response")
QUERYING = {"Count", "F", "Q", "annotate", "exclude", "filter", "get_model", "getattr", "only", "values", "values_list"}


def ways_around(source):
    """The lines of `source` that could reach stored responses."""
    found = set()
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.ImportFrom(module=str(module), names=names) if module.startswith("quizzes.models"):
                reaches = any(alias.name in ("Response", "*") for alias in names)
            case ast.Attribute(attr=name):
                reaches = name in ATTRIBUTES
            case ast.Constant(value=str(text)):
                reaches = "quizzes_response" in text
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)) if name in QUERYING:
                words = [each.arg or "" for each in node.keywords]
                words += [str(each.value) for each in node.args if isinstance(each, ast.Constant)]
                reaches = any(map(LOOKUP.fullmatch, words))
            case _:
                reaches = False
        if reaches:
            found.add(node.lineno)
    return sorted(found)


def sources():
    paths = [*(ROOT / "quizzes").rglob("*.py"), *(ROOT / "quizsite").rglob("*.py")]
    return {path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8") for path in paths}


@pytest.mark.parametrize(
    "line",
    [
        "from quizzes.models import Response as Row",
        "rows = models.Response.objects.all()",
        "rows = round.responses.all()",
        "rows = Round.objects.values_list('responses__answers')",
        "rows = Group.objects.filter(round__responses__answers__a1=3)",
        "rows = apps.get_model('quizzes', 'Response').objects",
        "cursor.execute(f'SELECT answers FROM quizzes_response WHERE round_id = {pk}')",
        "counts = round.running_counts",
    ],
)
def test_a_way_around_the_gate_is_noticed(line):
    assert ways_around(line) == [1]


def test_no_code_outside_the_gate_reaches_responses():
    found = {name: ways_around(source) for name, source in sources().items() if not name.startswith(INSIDE)}

    assert {name: lines for name, lines in found.items() if lines} == {}


def test_no_template_reaches_responses():
    reaching = re.compile(r"\.responses\.|\.running_counts\b")

    assert [path.name for path in (ROOT / "templates").rglob("*.*") if reaching.search(path.read_text("utf-8"))] == []


def test_no_code_below_the_gate_names_a_round():
    naming = re.compile(r"import .*\b(Round|Paper)\b")

    assert [name for name, text in sources().items() if name.startswith(BELOW_THE_GATE) and naming.search(text)] == []


def test_nothing_that_the_gate_gives_holds_a_round(round):
    simulate(round=round, people={"staff": 5})
    results = results_of(round)
    pending, seen = [results, results.cohort, report_of(results)], {}

    while pending:
        item = pending.pop()
        if id(item) not in seen and not isinstance(item, type | ModuleType | FunctionType):
            seen[id(item)] = item
            pending += gc.get_referents(item)

    assert len(seen) > 1_000
    assert [item for item in seen.values() if isinstance(item, Round | Paper)] == []
