"""The words that form tools and statistics packages put in their files, in English and French."""

import re
import unicodedata
from functools import lru_cache

Words = tuple[str, ...]

_WORD = re.compile(r"[^\W_]+|[<>≤≥%+]")
_ACCENT = re.compile("[\u0300-\u036f]")


@lru_cache(maxsize=4096)
def words(text: str) -> Words:
    """Without case, accents, spacing or punctuation, but with the signs that change a meaning."""
    return tuple(_WORD.findall(_ACCENT.sub("", unicodedata.normalize("NFKD", text)).casefold()))


def squash(text: str) -> str:
    """`Response ID`, `ResponseId` and `response_id` all give `responseid`."""
    return "".join(words(text))


def _any_of(names: str) -> re.Pattern[str]:
    return re.compile("|".join(names.split()))


# Headings, squashed.
RECORD = _any_of("id respondent (respondent|response|record|participant|study)id iddelareponse")
GROUP = _any_of("groupe?")
QUESTION = _any_of("question(key)? item variable (field)?name key")
NAME = _any_of("(your|full|recipient)?(first|last|given|family)?name surname (votre)?(pre)?nom nomdefamille")
GIVEN_NAME = _any_of(r"\w*(first|given)name \w*prenom")
EMAIL = _any_of("(your|recipient)?email(address)? username courriel adresse(demessagerie|email|courriel)")
_TRACES = _any_of(
    r"ip(addr(ess)?)? adresseip address (tele)?phone(number)?\d* dob dateofbirth location(latitude|longitude) token "
    r"external(data)?reference redcapsurveyidentifier \w*timestamp horodat(eur|age) date time datestamp submitdate "
    r"(start|end|recorded|completion|lastmodified)(date|time) date(submitted|started|lastaction) heurede(debut|fin) "
    r"datede(soumission|lancement|laderniereaction) referrerurl"
)
_BOOKKEEPING = _any_of(
    r"status responsetype responseset progress duration(inseconds)? finished distributionchannel userlanguage "
    r"collectorid customdata\d* lastpage startlanguage seed (total)?(score|points) quizfeedback simulated \w*complete"
)
# What a quiz tool adds beside a question: `Points - Q`, `Q [Score]`.
MARKING = re.compile(r"(?:points|feedback|commentaires)\s+-\s.*|.*\[(?:score|feedback|commentaires)\]", re.I | re.S)
HOW_SURE = _any_of(r"sure confidence howsureareyou\d*")
# Endings of the heading over each of a question's `cell_parts`.
PART_NAMES = {
    "low": _any_of(r"low(er|est)?(bound|limit|only\w+)? min(imum)? p0?5 5(th|%)?(percentile)? basse"),
    "best": _any_of(r"best(guess\w*|estimate)? median mid(dle)? p50 50(th|%)?(percentile)?"),
    "high": _any_of(r"(high(er|est)?|upper)(bound|limit|only\w+)? max(imum)? p95 95(th|%)?(percentile)? haute"),
}
# SurveyMonkey's second heading over a question that takes one column.
PLAIN_SUBHEADINGS = {"response", "openendedresponse", "reponse", "reponseouverte"}

# Cells, squashed.
YES = {"1", "yes", "y", "true", "checked", "selected", "x", "oui", "vrai", "coche"}
NO = {"0", "no", "n", "false", "unchecked", "notselected", "non", "faux", "noncoche"}
NOT_APPLICABLE = {"na", "notapplicable", "sansobjet"}
SUMMARIES = {"total", "totals", "sum", "mean", "average", "median", "count", "sd", "moyenne", "mediane", "somme"}

# Cells, in lower case. "None" is not among them, because people give it as an answer.
MISSING = {"na", "n/a", "#n/a", "<na>", "nan", "null", "\\n", ".", "-", "--", "–", "—"}


def identifies(heading: str) -> bool:
    """Whether a column with this heading tells who answered, or when or where."""
    return any(pattern.fullmatch(squash(heading)) for pattern in (RECORD, NAME, EMAIL, _TRACES))


def is_bookkeeping(heading: str) -> bool:
    """Whether this heading is a form tool's own, and so holds no answers."""
    return identifies(heading) or bool(_BOOKKEEPING.fullmatch(squash(heading)) or MARKING.fullmatch(heading))
