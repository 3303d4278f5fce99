"""The Python about exports in docs/reference runs as written."""

import json
import sys
from types import ModuleType

import pytest

from quizzes import exports
from tests.quizzes.exports.support import MANUAL, REFERENCE, exported

RECIPE = (REFERENCE / "extending.md").read_text("utf-8").split("## Adding an export format")[1]
READING, MODULE, REGISTRY_LINE = (part.split("```")[0] for part in (MANUAL + RECIPE).split("```python\n")[1:])


def test_reading_into_pandas(answered, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, format in exports.formats_of(exports.RESPONSES).items():
        (tmp_path / f"ward{format.ending}").write_bytes(exported(answered, name).read())

    exec(READING, found := {})

    assert found["right"].to_dict() == pytest.approx({"q1": 3 / 6, "q2": 2 / 6, "q3": 2 / 6})
    assert found["workbook"].astype(str).equals(found["ward"].astype(str))
    assert list(found["labelled"]["q1"].cat.categories) == ["<1%", "1-4.9%", "5-9.9%", "10-14.9%"]


def test_adding_a_format(mixed, monkeypatch):
    module = ModuleType("quizzes.exports.json_lines")
    exec(MODULE, vars(module))
    monkeypatch.setitem(sys.modules, module.__name__, module)
    monkeypatch.setitem(exports.FORMATS, *eval(f"{{{REGISTRY_LINE}}}", vars(exports)).popitem())

    people = [json.loads(line) for line in exported(mixed, "jsonl")]

    assert {person["stay"]: person["change"] for person in people} == {"1-4": -2.5, ">4": 7, "<1": None}
