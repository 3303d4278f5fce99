"""Finding the rows of a file that the round already has.

Nothing that identifies a row is stored in an anonymous round, so rows are compared by what they say. Two people can
say the same, and so a match counts only when much of the file, or much of an earlier import, matches too.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from quizzes.imports.records import Record
from quizzes.models import Response
from quizzes.paper import Paper
from quizzes.stored import raw_rows, read_answers

# The share of the smaller of two sets of responses that must be in the other.
MUCH = 0.5
MORE_THAN_A_FEW = 5


class Stored(NamedTuple):
    group: str | None
    answers: dict[str, Any]


@dataclass
class Repeats:
    """Row numbers. `likely` are probably in the round already; `alike` may agree with a response by chance."""

    likely: set[int] = field(default_factory=set)
    alike: set[int] = field(default_factory=set)


def find_repeats(paper: Paper, records: list[Record], *, exported_here: bool) -> Repeats:
    """Answers that were given on this site can be in a file only by way of an export, so a few alike mean little."""
    labels, parse = {group.pk: group.label for group in paper.groups}, cache(read_answers)
    stored = raw_rows(Response.objects.filter(round=paper.round), "batch", "group", "match_key")
    people = {key for *_rest, key in stored if key} if paper.round.named else set()
    repeats = Repeats({record.row.number for record in records if record.person.key in people})
    keys = {record.person.key for record in records}
    sources: dict[int | None, list[Stored]] = defaultdict(list)
    for text, batch, group, key in stored:
        if key not in people or key not in keys:
            # The group of someone who answered here may be hidden by merging, and a match must not give it away.
            sources[batch].append(Stored(labels.get(group) if batch else None, parse(text)))
    ranked = list(sources.items())
    if len(ranked) > 1:
        # The closest fit claims its rows first, or another cohort would take them, and new ones too, by chance.
        ranked.sort(key=lambda item: -len(_matched(item[1], records)) / min(len(item[1]), len(records)))
    for batch, source in ranked:
        matched = _matched(source, [record for record in records if record.row.number not in repeats.likely])
        enough = max(MUCH * min(len(source), len(records)), 0 if batch or exported_here else MORE_THAN_A_FEW)
        (repeats.likely if len(matched) >= enough else repeats.alike).update(matched)
    repeats.alike -= repeats.likely
    return repeats


def _matched(source: list[Stored], records: list[Record]) -> set[int]:
    """Each stored response accounts for one row at most, and for a row of its own group before any other."""
    stored = {id(one.answers): one.answers for one in source}
    given = {id(record.answers): record.answers for record in records}
    # An earlier import may have left a question out, so only those that both have are compared.
    names = sorted(set[str]().union(*stored.values()) & set[str]().union(*given.values()))
    if not names:
        return set()
    said = {
        place: tuple(tuple(value) if type(value) is list else value for value in map(answers.get, names))
        for place, answers in (stored | given).items()
    }
    unclaimed, matched = Counter((one.group, said[id(one.answers)]) for one in source), set[int]()
    _claim(unclaimed, records, matched, lambda record: (record.group, said[id(record.answers)]))
    shared = {one.group for one in source} & {record.group for record in records} - {None}
    loose = Counter[Hashable]()
    for (group, answers), count in unclaimed.items():
        loose[answers] += 0 if group in shared else count
    _claim(loose, records, matched, lambda record: said[id(record.answers)])
    return matched


def _claim(
    unclaimed: Counter[Any], records: list[Record], matched: set[int], key: Callable[[Record], Hashable]
) -> None:
    for record in records:
        if record.row.number not in matched and unclaimed.get(said := key(record)):
            unclaimed[said] -= 1
            matched.add(record.row.number)
