"""Small quizzes and files for the import tests."""

import csv
import io
from collections import Counter

import xlsxwriter
from bs4 import BeautifulSoup
from django.core.management import call_command

from quizzes.imports.actions import import_responses
from quizzes.imports.choices import Choices
from quizzes.imports.plan import make_plan
from quizzes.rounds.actions import open_round
from tests.support import make_question, make_quiz

WARD = "id,q1,q2,q3,role\n1,<1%,1-4.9%,<25%,staff\n2,10-14.9%,5-9.9%,76-95%,fellow\n3,>15%,<1%,25-50%,staff\n"
WARD_READ = [
    {"group": "staff", "q1": "<1%", "q2": "1-4.9%", "q3": "<25%"},
    {"group": "fellow", "q1": "10-14.9%", "q2": "5-9.9%", "q3": "76-95%"},
    {"group": "staff", "q1": ">15%", "q2": "<1%", "q3": "25-50%"},
]


def asking(type, key, *labels, **fields):
    return make_question(type, key, **({"options": [{"label": label} for label in labels]} if labels else {}), **fields)


def round_of(*questions, slug="elsewhere", **fields):
    return open_round(quiz=make_quiz(*questions), slug=slug, **fields)


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def as_workbook(rows, *, first_row=0):
    """A cell is a value, or a value and its number format."""
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"strings_to_formulas": False}) as book:
        sheet = book.add_worksheet()
        for down, row in enumerate(rows, first_row):
            for across, cell in enumerate(row):
                value, *shown = cell if isinstance(cell, tuple) else (cell,)
                sheet.write(down, across, value, *(book.add_format({"num_format": code}) for code in shown))
    return content.getvalue()


def plan_for(round, content, **choices):
    return make_plan(round, content.encode() if isinstance(content, str) else content, "file.csv", Choices(**choices))


def in_words(questions, group, answers):
    said = {"group": group} if group else {}
    for question in questions:
        if question.field_name in answers:
            said[question.key] = question.behaviour.describe(answers[question.field_name])
        if question.confidence_name in answers:
            said[f"{question.key}.sure"] = answers[question.confidence_name]
    return said


def read(round, content, **choices):
    """Each row in words, from a file that needs nothing more settled."""
    plan = plan_for(round, content, **choices)
    assert plan.problems == []
    return [in_words(plan.paper.questions, record.group, record.answers) for record in plan.records]


def answers_to(key, round, content, **choices):
    return [row.get(key) for row in read(round, content, **choices)]


def problems(round, content, **choices):
    return " ".join(f"{problem.message} {problem.option}" for problem in plan_for(round, content, **choices).problems)


def store(round, content, **choices):
    plan = plan_for(round, content, **choices)
    assert plan.problems == []
    return import_responses(plan=plan)


def run(*arguments):
    output = io.StringIO()
    call_command("import_responses", *map(str, arguments), stdout=output)
    return output.getvalue()


def as_filled_in(page):
    """What a browser would post from the preview's form, untouched."""
    form = BeautifulSoup(page.text, "html.parser").select_one("form[enctype]")
    boxes = form.select("input[type=hidden], input[type=number], input[checked]")
    chosen = {select["name"]: select.select_one("[selected]") or select.option for select in form.select("select")}
    return {box["name"]: box.get("value", "") for box in boxes} | {name: one["value"] for name, one in chosen.items()}


def bag(rows):
    return Counter(frozenset(row.items()) for row in rows)


def stored(round):
    questions = list(round.quiz.questions.all())
    return bag(in_words(questions, *response) for response in round.responses.values_list("group__label", "answers"))
