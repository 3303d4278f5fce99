import pytest

from quizzes.rounds.actions import open_round
from tests.quizzes.exports.support import HOSTILE
from tests.support import make_question, make_quiz, respond


@pytest.fixture
def mixed(owner):
    """Every type of question. Person 1 is right, person 2 is wrong, and person 3 answers only the first."""
    bands = [{"label": label} for label in ("<1", "1-4", ">4")]
    quiz = make_quiz(
        make_question("band", "stay", options=bands, settings={"key": 3}, ask_confidence=True),
        make_question("estimate", "change", settings={"key": -2.5}, optional=True),
        make_question("interval", "risk", optional=True),
        make_question("choice", "test", optional=True),
        make_question("multiple", "needs", optional=True),
        make_question("rating", "useful", optional=True),
        make_question("text", "comment", optional=True),
        owner=owner,
    )
    round = open_round(quiz=quiz, slug="mixed", invited={"staff": 5}, minimum_group=1)
    right = {"change": -2.5, "risk": "5; 12.5; 20", "test": 2, "needs": "1; 2", "useful": 5}
    respond(round, "staff", stay="1-4", stay_sure=90, comment='Café, "noir"\nmerci', **right)
    wrong = {"change": 7, "risk": "1; 2; 3", "test": 1, "needs": 3, "useful": 1}
    respond(round, "staff", stay=">4", stay_sure=30, comment="=1+1", **wrong)
    respond(round, "staff", stay="<1", stay_sure=10)
    return round


@pytest.fixture
def hostile(owner):
    """Each hostile text is an option, and one person's choice and comment."""
    options = [{"label": text} for text in HOSTILE]
    questions = make_question("choice", "pick", wording="=A1 <b>", options=options), make_question("text", "say")
    quiz = make_quiz(*questions, owner=owner, title="=2+2 </title><script>alert(1)</script>")
    round = open_round(quiz=quiz, slug="hostile", invited={"@staff": 50}, minimum_group=1)
    for text in HOSTILE:
        respond(round, "@staff", pick=text, say=text)
    return round


@pytest.fixture
def answered(instant_round):
    """MVIV, with three staff and three fellows."""
    for group, answers in {"staff": ("434", "321", "211"), "fellow": ("434", "452", "111")}.items():
        for q1, q2, q3 in answers:
            respond(instant_round, group, q1=q1, q2=q2, q3=q3)
    return instant_round
