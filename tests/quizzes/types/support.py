"""Steps that the tests of a type's extra settings share."""

from django.test import Client

from quizzes.quizfiles import formats as quiz_files
from tests.support import hidden_fields, path_of


def posted(round, data):
    """The page that comes back for a new visitor's form."""
    client, path = Client(), path_of(round.link)
    return client.post(path, hidden_fields(client.get(path)) | data, follow=True)


def from_file(type, settings, more="", format=2):
    text = f"format: {format}\ntitle: T\nquestions:\n- key: q1\n  type: {type}\n  wording: W\n  settings: {settings}\n"
    return quiz_files.read_quiz(f"{text}  {more}\n".encode(), "quiz.yaml").questions[0]


def left_out_of_banks(quiz):
    return [" ".join(quiz_files.write_quiz(quiz, format)[1]) for format in ("gift", "moodle")]
