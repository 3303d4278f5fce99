"""Reads many people's answers quickly. Only `quizzes.privacy` may import this."""

from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Any

import orjson
from django.db import connection
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from quizzes.models import Response
from quizzes.models.response import Release

PARSED_AT_ONCE = 100


def raw_rows(responses: QuerySet[Response], *fields: str) -> list[tuple[Any, ...]]:
    """Fetch each response's answers as JSON text, then `fields`. It is one fetch, so that writers wait little."""
    query = responses.values_list(Cast("answers", TextField()), *fields).query
    with connection.cursor() as cursor:
        cursor.execute(*query.sql_with_params())
        return cursor.fetchall()


def answer_columns(texts: Sequence[str], names: Sequence[str]) -> Iterator[tuple[str, list[Any]]]:
    """Yield each name with its answers, a batch of responses at a time to keep memory flat. Lists become tuples."""
    for start in range(0, len(texts), PARSED_AT_ONCE):
        batch = list(map(orjson.loads, texts[start : start + PARSED_AT_ONCE]))
        for name in names:
            values = list(map(dict.get, batch, repeat(name)))
            if type(next(filter(None, values), None)) is list:
                values = [value and tuple(value) for value in values]
            yield name, values


def release_responses(ids: Sequence[int]) -> list[dict[str, Any]]:
    """Mark these responses as released, and give their answers."""
    with connection.cursor() as cursor:
        cursor.execute(
            f"UPDATE quizzes_response SET release = {Release.RELEASED} WHERE id IN ({', '.join(['%s'] * len(ids))})"
            " RETURNING answers",
            ids,
        )
        return [orjson.loads(text) for (text,) in cursor.fetchall()]
