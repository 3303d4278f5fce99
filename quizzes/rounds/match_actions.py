"""Saying who in a named round is who in the round that it follows."""

from django.db import transaction
from django.utils.translation import gettext as _

from quizzes.errors import Refused
from quizzes.models import Response, Round
from quizzes.rounds.locking import lock
from quizzes.rounds.matching import Matching


@transaction.atomic
def match_people(*, round: Round, later: int, earlier: int) -> None:
    """Join two responses, given by id. Neither may have another match."""
    matching = Matching(lock(round))
    matches = {person.pk: match and match.pk for person, match in matching.pairs()}
    key = next((key for key, person in matching.earlier.items() if person.pk == earlier), None)
    if later not in matches or key is None:
        raise Refused(_("One of those responses is no longer there to match."))
    if matches[later] != earlier and (matches[later] or earlier in matches.values()):
        raise Refused(_("One of those people has been matched with someone else. Separate them first."))
    round.responses.filter(follows_key=key).update(follows_key="")  # those who typed the same name
    round.responses.filter(pk=later).update(follows_key=key)
    Round.objects.filter(pk=round.pk).revise()


@transaction.atomic
def separate_people(*, round: Round, later: int, earlier: int) -> None:
    """Count two matched responses as different people's."""
    if any(match and (person.pk, match.pk) == (later, earlier) for person, match in Matching(lock(round)).pairs()):
        round.responses.filter(pk=later).update(follows_key="")
        Round.objects.filter(pk=round.pk).revise()


def store_matches(later: Round) -> None:
    """Write down the matches that rest on names and addresses, so that they outlast those."""
    matching = Matching(later)
    found = [
        Response(person.pk, follows_key=key) for person in matching.later if (key := matching.found.get(person.key))
    ]
    Response.objects.bulk_update(found, ["follows_key"], batch_size=200)
