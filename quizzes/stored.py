"""Reading every response of a round at once, without a model instance for each."""

from typing import Any

import orjson
from django.db import connection
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from quizzes.models import Response


def raw_rows(responses: QuerySet[Response], *fields: str) -> list[tuple[Any, ...]]:
    """Each response's answers as JSON text, then `fields`. One fetch, so that writers wait as little as they can."""
    query = responses.values_list(Cast("answers", TextField()), *fields).query
    with connection.cursor() as cursor:
        cursor.execute(*query.sql_with_params())
        return cursor.fetchall()


def read_answers(text: str) -> dict[str, Any]:
    return orjson.loads(text)
