"""Saying who in a named round is who in the round that it follows."""

from django.db import transaction
from django.utils.translation import gettext as _

from quizzes.errors import Refused
from quizzes.models import Round
from quizzes.rounds.matching import Matching
from quizzes.storage.identities import set_followed_keys, unfollow
from quizzes.storage.locking import lock_round


@transaction.atomic
def match_people(*, round: Round, later: int, earlier: int) -> None:
    """Join two responses, given by id. Neither may have another match."""
    matching = _matching(lock_round(round))
    matches = {person.pk: match and match.pk for person, match in matching.pairs()}
    key = next((key for key, person in matching.earlier.items() if person.pk == earlier), None)
    if later not in matches or key is None:
        raise Refused(_("One of those responses is no longer there to match."))
    if matches[later] != earlier and (matches[later] or earlier in matches.values()):
        raise Refused(_("One of those people has been matched with someone else. Separate them first."))
    unfollow(round.pk, key)  # those who typed the same name
    set_followed_keys({later: key})
    Round.objects.filter(pk=round.pk).revise()


@transaction.atomic
def separate_people(*, round: Round, later: int, earlier: int) -> None:
    """Count two matched responses as different people's."""
    if any(
        match and (person.pk, match.pk) == (later, earlier) for person, match in _matching(lock_round(round)).pairs()
    ):
        set_followed_keys({later: ""})
        Round.objects.filter(pk=round.pk).revise()


def store_matches(later: Round) -> None:
    """Write down the matches that rest on names and addresses, so that they outlast those."""
    matching = _matching(later)
    set_followed_keys({person.pk: key for person in matching.later if (key := matching.found.get(person.key))})


def _matching(round: Round) -> Matching:
    return Matching(round.pk, round.follows_id)
