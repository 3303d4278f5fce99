"""One question's figure by itself, as for a projector."""

from dataclasses import replace

import numpy as np

from analytics.cohort.grouping import Coded
from analytics.figures.chart import Chart
from analytics.writeup.phrases import question_title
from analytics.writeup.simulated import stamped
from analytics.writeup.tally_writer import writer_for
from quizzes.models import Question
from quizzes.privacy.cohort import Cohort
from quizzes.reports.summarise import answers_of


def question_chart(
    cohort: Cohort, question: Question, *, show_truth: bool = True, by_group: bool = True
) -> Chart | None:
    """None for a type that has no figure. Without `show_truth`, no mark, colour, axis or word depends on the key."""
    answers = answers_of(cohort, question, show_truth=show_truth)
    if not by_group:
        answers = replace(answers, groups=Coded([""], np.zeros(len(cohort.frame), int)))
    chart = writer_for(question.behaviour.summarise(answers)).chart(question_title(cohort.quiz.number(question)))
    return stamped(chart) if chart and cohort.round.simulated else chart
