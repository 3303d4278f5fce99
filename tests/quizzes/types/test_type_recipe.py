import re
from pathlib import Path

from quizzes.quizfiles.formats import read_quiz, write_quiz
from quizzes.rounds.actions import open_round
from quizzes.types import TYPES
from tests.support import make_question, make_quiz, report_of, respond

RECIPE = Path(__file__).parents[3] / "docs/reference/question-types.md"


def test_the_recipe_gives_a_type_that_works_throughout(monkeypatch, owner, owner_client):
    module = {}
    exec(re.search(r"```python\n(.*?)```", RECIPE.read_text(encoding="utf-8"), re.DOTALL)[1], module)
    monkeypatch.setitem(TYPES, "stage", module["StageQuestion"])
    quiz = make_quiz(make_question("stage"), owner=owner)
    round = open_round(quiz=quiz, slug="stages", minimum_group=1)

    feedback = [owner_client.get(respond(round, q1=stage)).text for stage in ("I", "II", "III")]

    assert ["Too low" in feedback[0], "Too high" in feedback[2]] == [True, True]
    assert [report_of(round).as_json()["questions"]["q1"][name] for name in ("under", "correct", "over")] == [1, 1, 1]
    assert "III,3,over" in owner_client.get("/admin/rounds/stages/export/csv/").getvalue().decode()
    assert "Stage: choose" in owner_client.get(f"/admin/quizzes/question/{quiz.questions.get().pk}/change/").text
    assert read_quiz(write_quiz(quiz, "yaml").content, "quiz.yaml").questions[0].type == "stage"
