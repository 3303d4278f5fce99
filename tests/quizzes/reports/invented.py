"""Simulated cohorts that are summarised without being stored, so that hundreds can be tried."""

from dataclasses import replace

import numpy as np
import pandas as pd

from quizzes.models.question import CONFIDENCE_LEVELS
from quizzes.privacy.cohort import categorical
from quizzes.reports.summarise import summarise
from quizzes.respond.simulation import simulate
from quizzes.rounds.actions import open_round
from quizzes.types import TYPES
from tests.support import cohort_of, make_question, make_quiz

NO_DEATHS = {"calculator": "event_count", "parameters": {"n": 50, "risk": 0.04, "events": 0}, "output": "exactly"}


def quiz_with_everything():
    """Every type, asking for confidence wherever there is a key, with wrong routes and pairs of each sort."""
    questions = [make_question(name, name) for name in TYPES]
    questions += [make_question(name, f"{name}2", **NO_DEATHS, settings={}) for name in ("estimate", "interval")]
    questions += [make_question("estimate", "days", settings={"key": 5, "unit": "days"})]
    questions += [make_question("ranking", "order", settings={"key": "listed"}), make_question("rating", "rating2")]
    for question in questions:
        question.ask_confidence = question.behaviour.graded
    pairs = [("band", "estimate"), ("interval2", "band"), ("estimate2", "interval"), ("choice", "multiple")]
    return make_quiz(*questions, pairs=[*pairs, ("rating", "rating2")])


def seats(quiz, people):
    """A cohort of so many people in two groups, whose answers `summary_of` replaces."""
    groups = {"staff": people - people // 3, "fellow": people // 3}
    round = open_round(quiz=quiz, slug=f"{quiz.slug}-{people}", invited=groups)
    simulate(round=round, people=groups)
    cohort = cohort_of(round)
    every_third = categorical(np.arange(people) % 3 // 2, list(groups))  # the rows come in a random order
    return replace(cohort, frame=cohort.frame.assign(group=every_third))


def summary_of(cohort, random, sure=None, **cells):
    """Everyone guesses, but for the first people on the questions in `cells`, and confidence if `sure` gives it."""
    frame, people = cohort.frame.copy(), len(cohort.frame)
    for question in cohort.quiz.questions:
        behaviour = question.behaviour
        given = [behaviour.read_cell(str(cell)) for cell in cells.get(question.key, ())]
        frame[question.field_name] = _column(given + [behaviour.sample(random) for _ in range(people - len(given))])
        if question.ask_confidence:
            frame[question.confidence_name] = _column([sure or random.choice(CONFIDENCE_LEVELS) for _ in range(people)])
    return summarise(replace(cohort, frame=frame, _whole_frame=frame), None, None)


def _column(answers):
    return categorical(*pd.Series([tuple(each) if isinstance(each, list) else each for each in answers]).factorize())
