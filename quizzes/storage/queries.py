"""The queries that every respondent makes, for which the ORM costs too much."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import orjson
from django.db import connection
from django.utils.translation import gettext as _

from quizzes.errors import Refused
from quizzes.models import Response
from quizzes.models.response import Release

_COLUMNS = [field.attname for field in Response._meta.concrete_fields]
_INSERT = (
    f"INSERT INTO quizzes_response ({', '.join(_COLUMNS)}) VALUES ({', '.join(['%s'] * len(_COLUMNS))})"
    " ON CONFLICT (id) DO NOTHING"
)
# Written out as the index `pending_responses` has it, so that the index is used.
_PENDING = f"FROM quizzes_response WHERE round_id = %s AND release > {Release.RELEASED}"


class Pending(NamedTuple):
    """A response that is waiting to join the results, or to leave them."""

    id: int
    group_id: int | None
    release: int


def round_by_code(code: str) -> tuple[int, str] | None:
    """Its id and revision."""
    return _row("SELECT id, revision FROM quizzes_round WHERE code = %s", code)


def lock_round(round_id: int) -> tuple[str, dict[str, Any]]:
    """Its revision and tally. On SQLite the transaction already holds the only write lock."""
    lock = " FOR UPDATE" if connection.features.has_select_for_update else ""
    if row := _row(f"SELECT revision, tally FROM quizzes_round WHERE id = %s{lock}", round_id):
        return row[0], orjson.loads(row[1])
    raise Refused(_("This round has been deleted."))


def store_tally(round_id: int, tally: dict[str, Any]) -> None:
    with connection.cursor() as cursor:
        cursor.execute("UPDATE quizzes_round SET tally = %s WHERE id = %s", [orjson.dumps(tally).decode(), round_id])


def insert_response(response: Response) -> bool:
    """False if one with its id is there already."""
    row = {name: getattr(response, name) for name in _COLUMNS} | {"answers": orjson.dumps(response.answers).decode()}
    with connection.cursor() as cursor:
        cursor.execute(_INSERT, list(row.values()))
        return cursor.rowcount == 1


def pending_responses(round_id: int) -> list[Pending]:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT id, group_id, release {_PENDING}", [round_id])
        return [Pending(*row) for row in cursor.fetchall()]


def release_responses(ids: Sequence[int]) -> list[dict[str, Any]]:
    """Mark these responses as released, and give their answers."""
    with connection.cursor() as cursor:
        cursor.execute(
            f"UPDATE quizzes_response SET release = {Release.RELEASED} WHERE id IN ({', '.join(['%s'] * len(ids))})"
            " RETURNING answers",
            ids,
        )
        return [orjson.loads(text) for (text,) in cursor.fetchall()]


def count_responses(round_id: int) -> tuple[int, int, int]:
    """How many responses a round holds, how many are waiting and how many withdrawn, all at one moment."""
    return _row(
        "SELECT (SELECT COUNT(*) FROM quizzes_response WHERE round_id = %s),"
        f" COUNT(*) FILTER (WHERE release = {Release.WAITING}), COUNT(*) FILTER (WHERE release = {Release.WITHDRAWN})"
        f" {_PENDING}",
        round_id,
        round_id,
    )


def response_by_key(response_id: int, proof: str) -> tuple[int, str, dict[str, Any], dict[str, Any]] | None:
    """Its round's id, revision and tally, and its answers."""
    row = _row(
        "SELECT round.id, round.revision, round.tally, response.answers FROM quizzes_response response"
        " JOIN quizzes_round round ON round.id = response.round_id WHERE response.id = %s AND response.proof = %s",
        response_id,
        proof,
    )
    return row and (row[0], row[1], orjson.loads(row[2]), orjson.loads(row[3]))


def _row(sql: str, *parameters: Any) -> Any:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return cursor.fetchone()
