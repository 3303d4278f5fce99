"""The front page: my quizzes and their rounds, with the next step for each."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from quizzes.models import Quiz, Round
from quizzes.storage.responses import with_number_answered


class RoundRow(NamedTuple):
    round: Round
    responses: int
    state: str
    next_step: str
    next_url_name: str


def my_quizzes(user: Any) -> list[tuple[Quiz, list[RoundRow]]]:
    """The newest first."""
    rounds = defaultdict(list)
    for row in round_rows(Round.objects.visible_to(user)):
        rounds[row.round.quiz_id].append(row)
    quizzes = Quiz.objects.visible_to(user).select_related("owner").annotate(size=Count("questions")).order_by("-pk")
    return [(quiz, rounds[quiz.pk]) for quiz in quizzes.prefetch_related("notices")]


def round_rows(rounds: QuerySet[Round]) -> Iterable[RoundRow]:
    counted: Any = with_number_answered(rounds.defer("tally")).order_by("-opens_at", "-pk")
    return [RoundRow(round, round.number_answered, *_standing(round, round.number_answered)) for round in counted]


def _standing(round: Round, responses: int) -> tuple[str, str, str]:
    if round.has_closed:
        if responses:
            return _("Closed"), _("Read the report"), "report"
        return _("Closed"), _("Import responses"), "import"
    if not round.has_opened:
        return _("Not open yet"), _("Check the dates"), "round"
    if round.personal_links and not responses:
        return _("Open"), _("Send the invitations"), "roster"
    if round.is_sealed:
        return _("Open"), _("Close it to read the report"), "round"
    if responses:
        return _("Open"), _("See the results so far"), "report"
    return _("Open"), _("Share the link"), "round"
