"""The built-in quizzes: each YAML file in this folder, named by its stem."""

from functools import cache
from pathlib import Path

from quizzes.authoring.draft import Draft
from quizzes.quizfiles import quizfile
from quizzes.quizfiles.yaml_tree import read_tree

FOLDER = Path(__file__).parent


def names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.yaml"))


def titles() -> dict[str, str]:
    """Give each quiz's title by its name, without running any calculator."""
    return {name: _title(name) for name in names()}


def read(name: str) -> Draft:
    return quizfile.read(_text(name))


@cache
def _title(name: str) -> str:
    return quizfile.read_heading(read_tree(_text(name))).title


def _text(name: str) -> str:
    return (FOLDER / f"{name}.yaml").read_text(encoding="utf-8")
