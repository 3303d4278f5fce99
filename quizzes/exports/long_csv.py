"""Tidy CSV: a row for each person and question, skipped or not, with the same columns for any quiz."""

from dataclasses import replace
from typing import IO

import numpy as np

from quizzes.exports.base import Source
from quizzes.exports.delimited import ROW_END, runs_of, write_csv
from quizzes.exports.variables import Variable, person_variables, question_variables, simulated_variables
from quizzes.models import Question
from quizzes.privacy.cohort import Cohort

COLUMNS = ("question", "answer", "option", "ticked", "value", "low", "best", "high", "grade", "sure")


def write(source: Source, file: IO[bytes]) -> None:
    cohort = source.cohort
    person, simulated = person_variables(cohort), simulated_variables(cohort)
    who, runs = runs_of(person), []
    for question in cohort.quiz.questions:
        runs += who + runs_of(_variables(cohort, question) + simulated, ROW_END)
    header = [*(variable.name for variable in person), *COLUMNS, *(variable.name for variable in simulated)]
    write_csv(file, header, runs)


def _variables(cohort: Cohort, question: Question) -> list[Variable]:
    """One variable for each of `COLUMNS`. Those that the question does not fill are blank."""
    wide = question_variables(cohort, question)
    answer = wide[""]
    filled = {name: replace(answer, value=cell_of) for name, cell_of in question.behaviour.long_columns().items()}
    filled |= {name: wide[f"_{name}"] for name in ("grade", "sure") if f"_{name}" in wide}
    filled["question"] = Variable("question", "Key", [question.key], np.zeros(len(cohort.frame), np.int8))
    return [filled.get(name) or replace(answer, value=lambda _answer: None) for name in COLUMNS]
