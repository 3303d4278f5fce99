import pytest

from quizzes.models import Response
from quizzes.storage import tokens


@pytest.fixture
def store():
    """Stores a response for each mapping of question keys to cells, as a spreadsheet would give them."""

    def add(round, *people, group=None):
        questions = {question.key: question for question in round.quiz.questions.all()}
        group = group and round.groups.get(label=group)
        Response.objects.bulk_create(
            Response(
                tokens.random_id(),
                round=round,
                group=group,
                answers={
                    questions[key].field_name: questions[key].behaviour.read_cell(str(cell))
                    for key, cell in cells.items()
                },
            )
            for cells in people
        )

    return add
