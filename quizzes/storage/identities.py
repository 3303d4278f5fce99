"""The names on a named round's responses, and the keys that join a response to one in an earlier round."""

import secrets
from collections.abc import Mapping
from typing import Any

from django.db import connection
from django.db.models import F, QuerySet

from quizzes.models import Response, Round


def _named(round_id: int | None) -> QuerySet[Response]:
    """Select a round's responses only if it is named, so that nothing here can read an anonymous one."""
    return Response.objects.filter(round=round_id or 0, round__named=True)


def named_respondents(round_id: int | None) -> list[tuple[Any, ...]]:
    """List each response that still has a name: its id, name, address, first address, own key and followed key."""
    fields = ("pk", "name", "invitation__email", "invitation__first_email", "match_key", "follows_key")
    return list(_named(round_id).exclude(name="").order_by("name", "pk").values_list(*fields))


def holds_names(round_id: int) -> bool:
    return _named(round_id).exclude(name="").exists()


def own_keys(round_id: int) -> set[str]:
    return set(_named(round_id).values_list("match_key", flat=True)) - {""}


def followed_keys(round_id: int) -> set[str]:
    return set(_named(round_id).values_list("follows_key", flat=True))


def set_followed_keys(keys: Mapping[int, str]) -> None:
    """Say which earlier response each of these, given by id, continues. A blank key is none."""
    _set_keys("follows_key", keys)


def unfollow(round_id: int, key: str) -> None:
    _named(round_id).filter(follows_key=key).update(follows_key="")


def reset_followed_keys(round_ids: list[int]) -> None:
    """Let each named response be known by its own key again, once these rounds stop following the one they did."""
    Response.objects.filter(round__in=round_ids, round__named=True).update(follows_key=F("match_key"))


def erase_names(round: Round) -> None:
    """Erase a named round's names, and replace its keys, which anyone who guessed an address could check.

    A followed key that has a match belongs to the earlier round, which either names that person or has replaced the key
    already. It is replaced along with that round's, so that the earlier round can still be followed again.
    """
    responses = _named(round.pk)
    responses.update(name="", invitation=None)
    round.withdrawals.update(name_key="")
    responses.exclude(follows_key__in=_named(round.follows_id).values("match_key")).update(follows_key="")
    own = dict(responses.exclude(match_key="").values_list("pk", "match_key"))
    later = dict(Response.objects.filter(round__follows=round).values_list("pk", "follows_key"))
    random = {key: secrets.token_hex(12) for key in own.values()}
    for column, keys in (("match_key", own), ("follows_key", later)):
        _set_keys(column, {pk: random[key] for pk, key in keys.items() if key in random})


def _set_keys(column: str, keys: Mapping[int, str]) -> None:
    """Write in plain SQL, since `bulk_update` would take seconds over a full roster while respondents wait."""
    with connection.cursor() as cursor:
        update = f"UPDATE quizzes_response SET {column} = %s WHERE id = %s"
        cursor.executemany(update, [(key, pk) for pk, key in keys.items()])
