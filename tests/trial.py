"""A small trial that the tests of arms share."""

from django.test import Client

from quizzes.authoring.quizzes import create_quiz
from quizzes.quizfiles.formats import read_quiz
from quizzes.rounds.actions import open_round
from tests.support import form_data, hidden_fields, path_of

FRAMING = """\
format: 2
title: Framing
arms: [gain, loss]
introduction: {gain: Think of the living., loss: Think of the dead.}
questions:
  - key: q1
    type: choice
    wording: {gain: "200 will be saved. Which?", loss: "400 will die. Which?"}
    options: [Certain, Gamble]
    primary: true
    expected: {first_share: 60%, other_share: 40%}
  - key: why
    type: text
    only_in: [loss]
    wording: Why that one?
    optional: true
  - key: risk
    type: estimate
    wording: How many would you expect to live?
    optional: true
"""


def trial_round(owner=None, text=FRAMING, **fields):
    quiz = create_quiz(draft=read_quiz(text.encode(), "trial.yaml"), owner=owner)
    return open_round(quiz=quiz, slug="trial", **fields)


class Visitor:
    """A browser that has opened a link to the trial."""

    def __init__(self, round, link=None):
        self.round, self.path, self.client = round, path_of(link or round.link), Client()
        self.load()

    def load(self):
        self.page = self.client.get(self.path)
        shown = [arm for arm, words in (("gain", "200 will"), ("loss", "400 will")) if words in self.page.text]
        self.arm = "+".join(shown)
        return self.arm

    def send(self, group=None, extra=None, **cells):
        data = form_data(self.round, group, **({"q1": "Certain"} | cells))
        return self.client.post(self.path, hidden_fields(self.page) | data | (extra or {}))
