"""Adding a file's responses to a round, and taking them out again."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from operator import itemgetter
from typing import TYPE_CHECKING, Any

import orjson
from django.db import connection, transaction
from django.db.models import Count, JSONField
from django.utils.translation import gettext as _

from quizzes import limits
from quizzes.errors import Refused
from quizzes.imports.groups import new_group
from quizzes.models import Group, Invitation, Response, ResponseImport, Round
from quizzes.models.round import new_token
from quizzes.privacy.promises import why_not_importing
from quizzes.storage import tokens
from quizzes.storage.batches import ROWS_AT_ONCE, delete_gradually
from quizzes.text.plaintext import printable

if TYPE_CHECKING:
    from quizzes.imports.plan import Plan
    from quizzes.imports.records import Record

STAGED_AT_ONCE = 2_000

_STAGE = (
    "CREATE TEMPORARY TABLE staged (id BIGINT, label TEXT, answers {json}, name TEXT, person TEXT, invitation BIGINT)"
)
_INSERT = """
    INSERT INTO quizzes_response (id, round_id, batch_id, group_id, answers,
        name, match_key, follows_key, invitation_id, proof)
    SELECT staged.id, %s, %s, COALESCE(given.id, invited.group_id), answers, staged.name, person, person, invited.id, ''
    FROM staged
    LEFT JOIN quizzes_group given ON given.round_id = %s AND given.label = staged.label
    LEFT JOIN quizzes_invitation invited ON invited.id = staged.invitation AND NOT invited.used
"""


def import_responses(*, plan: Plan) -> ResponseImport:
    """Everything or nothing. The plan's guesses are taken as agreed."""
    if plan.obstacles:
        raise Refused(plan.obstacles[0])
    round, new_groups, salt = plan.paper.round, plan.new_groups, new_token()
    rounds, fingerprints = Round.objects.filter(pk=round.pk), plan.fingerprints(salt)
    with _staged(round, plan.records), transaction.atomic():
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
            salt=salt,
            fingerprints=fingerprints,
            simulated=plan.simulated,
        )
        with connection.cursor() as cursor:
            cursor.execute(_INSERT, [round.pk, batch.pk, round.pk])
        if round.named:
            Invitation.objects.filter(round=round, responses__batch=batch).update(used=True)
        _correct(plan.corrections, {group.label: group.pk for group in (*plan.paper.groups, *added)})
        if plan.simulated:
            rounds.update(simulated=True)
    return batch


@contextmanager
def _staged(round: Round, records: list[Record]) -> Iterator[None]:
    """Put the responses in the temporary table `staged`, which takes no lock, so that storing them is one quick copy.

    They go in order of random id, so that nothing keeps the order of the file. Someone on the roster of a named round
    is joined to their invitation, so that they are not asked again.
    """
    invited = {email.lower(): pk for pk, email in round.invitations.filter(used=False).values_list("pk", "email")}
    rows = [
        (
            tokens.random_id(),
            group,
            orjson.dumps(answers).decode(),
            person.name,
            person.key,
            invited.pop(person.email, None),
        )
        for _row, group, answers, person, _identity in records
    ]
    rows.sort(key=itemgetter(0))
    with connection.cursor() as cursor:
        cursor.execute(_STAGE.format(json=JSONField().db_type(connection)))
        try:
            for start in range(0, len(rows), STAGED_AT_ONCE):
                some = rows[start : start + STAGED_AT_ONCE]
                places = ", ".join(["(%s, %s, %s, %s, %s, %s)"] * len(some))
                cursor.execute(f"INSERT INTO staged VALUES {places}", [value for row in some for value in row])
            yield
        finally:
            cursor.execute("DROP TABLE staged")


def _correct(corrections: dict[int, Record], groups: dict[Any, int]) -> None:
    edited = (Response(pk, answers=one.answers, group_id=groups.get(one.group)) for pk, one in corrections.items())
    Response.objects.bulk_update(edited, ["answers", "group"], batch_size=200)


def undo_import(*, round: Round, number: int) -> int:
    """Remove an import's responses, and the groups that it added if they are now empty. Gives how many responses.

    A large one goes in steps, so that other quizzes do not wait. If that is cut short, undoing it again finishes it.
    """
    responses = Response.objects.filter(round=round, batch=number)
    rounds, size = Round.objects.filter(pk=round.pk), responses.count()
    with transaction.atomic():
        rounds.revise()
        if reason := why_not_importing(rounds.get()):
            raise Refused(reason)
        if not round.imports.filter(pk=number).update(undoing=True, fingerprints={}):
            raise Refused(_("This round has no such import. It may have been undone already."))
        if size <= ROWS_AT_ONCE:
            _finish_undoing(round, number)
            return size
        _free_invitations(round, number)
    delete_gradually(responses, rounds)
    _finish_undoing(round, number)
    return size


def _free_invitations(round: Round, number: int) -> None:
    invited = Invitation.objects.filter(round=round, responses__batch=number)
    if round.named and invited.update(used=False):
        Response.objects.filter(round=round, batch=number, invitation__isnull=False).update(invitation=None)


@transaction.atomic
def _finish_undoing(round: Round, number: int) -> None:
    rounds = Round.objects.filter(pk=round.pk)
    rounds.revise()
    if not (batch := round.imports.filter(pk=number).first()):
        return
    _free_invitations(round, number)
    batch.delete()
    Group.objects.filter(round=round, pk__in=batch.added_groups, responses=None, invitations=None).delete()
    # The responses that `simulate` makes are the only ones with neither an import nor a feedback page.
    made_here = round.responses.filter(batch=None, proof="")
    if batch.simulated and not (round.imports.filter(simulated=True).exists() or made_here.exists()):
        rounds.update(simulated=False)


def past_imports(round: Round) -> list[tuple[ResponseImport, int]]:
    """Each with the number of its responses."""
    sizes = dict(round.responses.values_list("batch").annotate(size=Count("pk")))
    return [(batch, sizes.get(batch.pk, 0)) for batch in round.imports.defer("fingerprints")]
