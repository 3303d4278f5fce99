"""Recognising the same person in two named rounds, where their address or typed name is not exactly the same.

A response's key is a hash of its address or, without one, of its name. Equal keys match by themselves.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from quizzes.models import Invitation
from quizzes.rounds.people import name_words
from quizzes.storage.identities import followed_keys, named_respondents
from quizzes.storage.tokens import person_key


class Respondent(NamedTuple):
    pk: int
    name: str
    email: str
    first_email: str
    key: str
    follows_key: str

    def __str__(self) -> str:
        return f"{self.name} ({self.email})" if self.email not in ("", self.name) else self.name

    @property
    def has_address(self) -> bool:
        return self.key != person_key(self.name)

    @property
    def address_keys(self) -> set[str]:
        return {self.key, person_key(self.first_email)} if self.first_email else {self.key}


class Matching:
    """Who in a named round is who in the round that it follows. Only responses that still have a name take part."""

    def __init__(self, later_id: int, earlier_id: int | None) -> None:
        self.later = _respondents(later_id)
        earlier = _respondents(earlier_id)
        self.earlier = {person.key: person for person in _once_each(earlier)}
        taken = followed_keys(later_id)
        free = [person for key, person in self.earlier.items() if key not in taken]
        earlier_keys = {person.key for person in earlier}
        seeking = [each for each in _once_each(self.later) if each.follows_key == each.key not in earlier_keys]
        # The earlier key of each later response that is recognised here, by the response's own key.
        self.found: dict[str, str] = {}
        if free and seeking:
            shared = _shared_names(later_id, self.later) | _shared_names(earlier_id, earlier)
            pairs = set(_by_corrected_address(seeking, free)) | set(_by_name(seeking, free, shared))
            later_counts, earlier_counts = Counter(own for own, _key in pairs), Counter(key for _own, key in pairs)
            self.found = {own: key for own, key in pairs if later_counts[own] == earlier_counts[key] == 1}

    def earlier_key(self, own_key: str, follows_key: str) -> str:
        """The key of the earlier response that a later one continues, if there is one."""
        return self.found.get(own_key, follows_key)

    def pairs(self) -> list[tuple[Respondent, Respondent | None]]:
        """Each later respondent, with their earlier self if they have a match."""
        keys = [self.earlier_key(person.key, person.follows_key) for person in self.later]
        times = Counter(keys)
        return [
            (person, self.earlier.get(key) if times[key] == 1 else None)
            for person, key in zip(self.later, keys, strict=True)
        ]


def _respondents(round_id: int | None) -> list[Respondent]:
    rows = named_respondents(round_id)
    return [Respondent(pk, name, email or "", first or "", *keys) for pk, name, email, first, *keys in rows]


def _once_each(people: list[Respondent]) -> list[Respondent]:
    times = Counter(person.key for person in people)
    return [person for person in people if person.key and times[person.key] == 1]


def _shared_names(round_id: int | None, respondents: list[Respondent]) -> set[tuple[str, ...]]:
    """The names that several people in a round have, counting those on its roster who did not answer."""
    silent = Invitation.objects.filter(round=round_id or 0, used=False).values_list("name", flat=True)
    times = Counter(map(name_words, [*silent, *(person.name for person in respondents)]))
    return {words for words, count in times.items() if count > 1}


def _by_corrected_address(later: list[Respondent], earlier: list[Respondent]) -> Iterator[tuple[str, str]]:
    known_by = defaultdict(list)
    for person in earlier:
        for key in person.address_keys:
            known_by[key].append(person.key)
    return ((person.key, found) for person in later for key in person.address_keys for found in known_by[key])


def _by_name(
    later: list[Respondent], earlier: list[Respondent], shared: set[tuple[str, ...]]
) -> Iterator[tuple[str, str]]:
    """Pair people by name, unless both have addresses: those may be two people, and the organiser must judge."""
    named = {words: person for person in earlier if (words := name_words(person.name)) and words not in shared}
    for person in later:
        if (other := named.get(name_words(person.name))) and not (person.has_address and other.has_address):
            yield person.key, other.key
