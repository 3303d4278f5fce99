"""Adding a file's responses to a round, and taking them out again."""

from __future__ import annotations

from operator import itemgetter
from typing import TYPE_CHECKING, Any

import orjson
from django.db import connection, transaction
from django.db.models import Count
from django.utils.translation import gettext as _

from quizzes import limits, tokens
from quizzes.errors import Refused
from quizzes.imports.groups import new_group
from quizzes.models import Group, Invitation, Response, ResponseImport, Round
from quizzes.plaintext import printable

if TYPE_CHECKING:
    from quizzes.imports.plan import Plan
    from quizzes.imports.records import Record

_FIELDS = ("id", "round", "batch", "group", "answers", "name", "match_key", "follows_key", "invitation", "proof")


def why_not_importing(round: Round) -> str | None:
    if round.seals_answers:
        return _(
            "This round is anonymous and has personal links, so it takes no imports and none can be undone: adding or "
            "removing known answers would help to tell whose the others are. Use another round of the same quiz."
        )
    return None


def import_responses(*, plan: Plan) -> ResponseImport:
    """Everything or nothing. The plan's guesses are taken as agreed."""
    if plan.obstacles:
        raise Refused(plan.obstacles[0])
    # Made ready before the lock is taken. In order of random id, so that nothing keeps the order of the file.
    rows = sorted(
        ((tokens.random_id(), orjson.dumps(record.answers).decode(), record) for record in plan.records),
        key=itemgetter(0),
    )
    round, new_groups = plan.paper.round, plan.new_groups
    rounds = Round.objects.filter(pk=round.pk)
    with transaction.atomic():
        revision = rounds.select_for_update().values_list("revision", flat=True).first()
        rounds.revise()
        if revision != round.revision:
            raise Refused(_("The round changed while the file was being read. Nothing was imported; try again."))
        last = max((group.position for group in plan.paper.groups), default=-1)
        added = Group.objects.bulk_create(
            new_group(plan.paper, label, place) for place, label in enumerate(new_groups, last + 1)
        )
        batch = ResponseImport.objects.create(
            round_id=round.pk,
            file_name=printable(plan.file_name)[: limits.NAME_CHARACTERS],
            added_groups=[group.pk for group in added],
        )
        _insert(batch, rows, {group.label: group.pk for group in (*plan.paper.groups, *added)})
        if plan.simulated:
            rounds.update(simulated=True)
    return batch


def _insert(batch: ResponseImport, rows: list[tuple[int, str, Record]], groups: dict[Any, int]) -> None:
    """In plain SQL: `bulk_create` would hold the lock several times as long.

    Someone on the roster of a named round is joined to their invitation, so that they are not asked again.
    """
    waiting = Invitation.objects.filter(round_id=batch.round_id, used=False)
    invited = {email.lower(): (pk, group) for pk, email, group in waiting.values_list("pk", "email", "group")}
    values = []
    for id, answers, (_row, label, _answers, (name, email, key)) in rows:
        invitation, group = invited.pop(email, (None, None))
        values.append((id, batch.round_id, batch.pk, groups.get(label, group), answers, name, key, key, invitation, ""))
    quote, meta = connection.ops.quote_name, Response._meta
    columns = {field.name: quote(field.column) for field in meta.concrete_fields if field.column}
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {quote(meta.db_table)} ({', '.join(columns[name] for name in _FIELDS)}) "
            f"VALUES ({', '.join(['%s'] * len(_FIELDS))})",
            values,
        )
    waiting.filter(responses__batch=batch).update(used=True)


@transaction.atomic
def undo_import(*, round: Round, number: int) -> int:
    """Remove an import's responses, and the groups that it added if they are now empty. Gives how many responses."""
    rounds = Round.objects.filter(pk=round.pk)
    rounds.revise()
    if reason := why_not_importing(rounds.get()):
        raise Refused(reason)
    batch = ResponseImport.objects.filter(round=round, pk=number).first()
    if batch is None:
        raise Refused(_("This round has no such import. It may have been undone already."))
    responses = Response.objects.filter(round=round, batch=batch)
    Invitation.objects.filter(pk__in=responses.values("invitation")).update(used=False)
    removed, _kinds = responses.delete()
    Group.objects.filter(round=round, pk__in=batch.added_groups, responses=None, invitations=None).delete()
    batch.delete()
    if not Response.objects.filter(round=round).exists():
        rounds.update(simulated=False)
    return removed


def past_imports(round: Round) -> list[tuple[ResponseImport, int]]:
    """Each with the number of its responses."""
    sizes = dict(round.responses.values_list("batch").annotate(size=Count("pk")))
    return [(batch, sizes.get(batch.pk, 0)) for batch in round.imports.all()]
