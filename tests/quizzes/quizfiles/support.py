"""Small files and pictures for the tests of quiz files."""

from io import BytesIO

import PIL.Image

from quizzes.authoring.draft import Draft
from quizzes.models import Quiz
from quizzes.quizfiles.formats import FORMATS, read_quiz


def picture(format="PNG", size=(6, 4), **options):
    image = PIL.Image.new("RGB", size, "white")
    image.paste("red", (0, 0, size[0] // 2, size[1]))
    image.save(output := BytesIO(), format, **options)
    return output.getvalue()


def read(text, name):
    return read_quiz(text.encode(), name)


def draft(*questions, **fields):
    return Draft(Quiz(**({"title": "A test quiz"} | fields)), list(questions))


def through(format, original):
    return read_quiz(FORMATS[format].write(original).content, f"quiz.{FORMATS[format].extension}")


def marked(question):
    return [(option.label, option.correct) for option in question.behaviour.options]


def options(*labels, right=()):
    return [{"label": label, "correct": label in right} for label in labels]


def contents(draft):
    """Everything but option ids, which are random."""

    def fields(row):
        return {field.attname: getattr(row, field.attname) for field in row._meta.fields}

    return (
        fields(draft.quiz),
        draft.pairs,
        [
            fields(question) | {"options": marked(question), "position": None, "image": question.image_id}
            for question in draft.questions
        ],
    )
