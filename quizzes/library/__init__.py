"""The built-in quizzes: each YAML file in this folder, named by its stem."""

from pathlib import Path

from quizzes.files import quizfile
from quizzes.files.draft import Draft

FOLDER = Path(__file__).parent


def names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.yaml"))


def read(name: str) -> Draft:
    return quizfile.read((FOLDER / f"{name}.yaml").read_text(encoding="utf-8"))
