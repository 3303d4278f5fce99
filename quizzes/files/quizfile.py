"""Quizsite's own YAML quiz file."""

from typing import Any

from ruamel.yaml import YAML

from analytics import parameters
from analytics.calculators import calculator
from quizzes.actions.questions import prepare_question
from quizzes.files.draft import Draft
from quizzes.models import Question, Quiz
from quizzes.models.question import Published
from quizzes.types import TYPES


def read(text: str) -> Draft:
    data = YAML(typ="base").load(text)
    quiz = Quiz(
        **{key: data[key] for key in ("slug", "title", "language", "groups", "introduction", "source") if key in data}
    )
    questions = [_question(entry, quiz.language) for entry in data["questions"]]
    return Draft(quiz, questions, [(first, second) for first, second in data.get("pairs", [])])


def _question(entry: dict[str, Any], language: str) -> Question:
    question = Question(
        **{key: entry.get(key, "") for key in ("key", "type", "wording", "explanation", "calculator", "output")},
        optional=entry.get("optional") == "true",
        ask_confidence=entry.get("ask_confidence") == "true",
        options=[{"label": label, "correct": label in entry.get("correct", [])} for label in entry.get("options", [])],
        settings=parameters.read(TYPES[entry["type"]].Settings, entry.get("settings", {})),
        published=parameters.read(Published, entry["published"]) if "published" in entry else {},
    )
    if question.calculator:
        question.parameters = parameters.read(calculator(question.calculator).parameters, entry["parameters"])
    prepare_question(question=question, language=language)
    return question
