"""Finding the rows of a file that the round already has: by person, by id or time, and failing those by answers."""

from collections.abc import Collection
from dataclasses import dataclass, field

from quizzes.imports.records import Record
from quizzes.imports.repeats.same_answers import corrections, matched
from quizzes.imports.rows.fingerprints import hashed, hashes_in
from quizzes.models import ResponseImport
from quizzes.privacy.comparable import KnownResponse, comparable_responses
from quizzes.storage.identities import own_keys
from quizzes.storage.paper import Paper

# Two people can give the same answers, so a match by answers needs this share of the smaller set of responses.
MUCH = 0.5
MORE_THAN_A_FEW = 5
# An id this long is not a count that starts again in each survey.
UNIQUE_ID_CHARACTERS = 10


@dataclass
class Repeats:
    """The numbers of the rows that are `likely` in the round already, or `alike` to a response by chance."""

    likely: set[int] = field(default_factory=set)
    alike: set[int] = field(default_factory=set)
    # Those of `likely` that are known only by their answers.
    by_answers: set[int] = field(default_factory=set)
    # Those whose answers differ now: by the id of the response to correct or, where none can be told, by import.
    corrections: dict[int, Record] = field(default_factory=dict)
    differing: dict[int, set[int]] = field(default_factory=dict)
    # By import without ids: how many of its responses are not in a file that holds most of them.
    lacking: dict[int, int] = field(default_factory=dict)
    # Those with the id of an earlier response that are taken for other people, as their times differ.
    namesakes: set[int] = field(default_factory=set)

    def note_lacking(self, batch: int | None, found: int, size: int) -> None:
        if batch and MUCH * size <= found < size:
            self.lacking[batch] = size - found


def find_repeats(paper: Paper, records: list[Record], names: Collection[str], *, exported_here: bool) -> Repeats:
    """Find the records that the round has already, comparing the answers called `names`."""
    sources = comparable_responses(paper)
    repeats = Repeats()
    for batch in paper.round.imports.filter(pk__in=list(filter(None, sources))):
        known = _recognised(batch, sources[batch.pk], records, repeats)
        if known is not None:
            if not batch.fingerprints["id"]:
                repeats.note_lacking(batch.pk, len(known), len(sources[batch.pk]))
            _note_edits(repeats, batch.pk, sources.pop(batch.pk), known, names)
            repeats.likely.update(record.row.number for record in known)
    people = own_keys(paper.round.pk)
    repeats.likely.update(record.row.number for record in records if record.person.key in people)
    keys = {record.person.key for record in records} & people
    others = {batch: [one for one in source if one.key not in keys] for batch, source in sources.items()}
    _compare_answers(repeats, {batch: source for batch, source in others.items() if source}, records, exported_here)
    return repeats


def _remaining(records: list[Record], repeats: Repeats) -> list[Record]:
    return [record for record in records if record.row.number not in repeats.likely]


def _recognised(
    batch: ResponseImport, source: list[KnownResponse], records: list[Record], repeats: Repeats
) -> list[Record] | None:
    """Find the records that an earlier import holds, or give None if there are no ids or times to compare."""
    records = _remaining(records, repeats)

    def shared(attribute: str) -> bool:
        return bool(batch.fingerprints.get(attribute)) and any(
            getattr(record.identity, attribute) for record in records
        )

    def having(attribute: str, among: list[Record]) -> list[Record]:
        """Find the records whose hash the import has. Each hash accounts for one record at most."""
        hashes, found = hashes_in(batch.fingerprints, attribute), []
        for record in among:
            if hashes.get(mark := hashed(batch.salt, getattr(record.identity, attribute))):
                hashes[mark] -= 1
                found.append(record)
        return found

    def agreeing(among: list[Record]) -> list[Record]:
        numbers = matched(source, among)
        return [record for record in among if record.row.number in numbers]

    if shared("id"):
        known = suspects = having("id", records)
        if shared("id_at_minute") and not having("id_at_minute", known):  # another survey, which also counts from 1
            known = [record for record in known if len(record.identity.id) >= UNIQUE_ID_CHARACTERS]
            repeats.namesakes.update(record.row.number for record in suspects)
        if unmarked := len(source) - hashes_in(batch.fingerprints, "id").total():
            known = known + agreeing([record for record in records if not record.identity.id])[:unmarked]
    elif shared("minute"):
        minutes = hashes_in(batch.fingerprints, "minute")
        suspects = [record for record in records if hashed(batch.salt, record.identity.minute) in minutes]
        # Several people can answer at one time, so those whose answers the import holds have the first claim.
        first = {record.row.number for record in agreeing(suspects)}
        suspects.sort(key=lambda record: record.row.number not in first)
        if shared("second"):
            exact = {record.row.number for record in having("second", suspects)}
            suspects = [one for one in suspects if one.row.number in exact or not one.identity.second]
        known = having("minute", suspects)
        if not (shared("second") and agreeing(known)) and len(known) < len(source):
            known = agreeing(known)
    else:
        return None
    suspects = suspects or records
    if not known and len(suspects) == len(source) > MORE_THAN_A_FEW and len(agreeing(suspects)) == len(source):
        return suspects  # the same file, numbered again or in another time zone
    return known


def _note_edits(
    repeats: Repeats, batch: int, source: list[KnownResponse], known: list[Record], names: Collection[str]
) -> None:
    """Note the known rows whose answers differ. Only if all an import's rows are here can they be corrected."""
    differing = {record.row.number for record in known} - matched(source, known)
    is_same_file = len(known) == len(source) and len(differing) <= MUCH * len(known)
    if is_same_file and (corrected := corrections(source, known, names)) is not None:
        repeats.corrections |= corrected
    elif differing:
        repeats.differing[batch] = differing


def _compare_answers(
    repeats: Repeats, sources: dict[int | None, list[KnownResponse]], records: list[Record], exported_here: bool
) -> None:
    """Find repeats by answers alone. Those given on this site reach a file only by export, so a few mean little."""
    ranked = list(sources.items())
    if len(ranked) > 1:
        # The closest fit claims its rows first, or another cohort would take them, and new ones too, by chance.
        ranked.sort(key=lambda item: -len(matched(item[1], records)) / min(len(item[1]), len(records)))
    for batch, source in ranked:
        found = matched(source, _remaining(records, repeats))
        if len(found) >= max(MUCH * min(len(source), len(records)), 0 if batch or exported_here else MORE_THAN_A_FEW):
            repeats.likely |= found
            repeats.by_answers |= found
            repeats.note_lacking(batch, len(found), len(source))
        else:
            repeats.alike |= found
    repeats.alike -= repeats.likely
    repeats.namesakes -= repeats.likely
