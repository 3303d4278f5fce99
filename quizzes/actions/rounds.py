"""Opening and closing rounds."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from quizzes.actions.questions import check_fields
from quizzes.errors import Refused
from quizzes.models import Group, Quiz, Round


@transaction.atomic
def open_round(*, quiz: Quiz, slug: str, invited: Mapping[str, int | None] | None = None, **fields: Any) -> Round:
    """`invited` gives the groups and the number invited in each; without it they are the quiz's own."""
    if not quiz.questions.exists():
        raise Refused(_("Add a question to the quiz before opening a round."))
    if Round.objects.filter(slug=slug).exists():
        raise Refused(_("There is already a round called “%(slug)s”.") % {"slug": slug}, "slug")
    round = Round(quiz=quiz, slug=slug, **fields)
    check_fields(round, exclude=["tally"])
    round.save()
    groups = dict.fromkeys(quiz.groups) if invited is None else invited
    Group.objects.bulk_create(
        Group(round=round, label=label, invited=number, position=position)
        for position, (label, number) in enumerate(groups.items())
    )
    return round


@transaction.atomic
def close_round(*, round: Round) -> None:
    round.refresh_from_db(from_queryset=Round.objects.select_for_update())
    if not round.has_closed:
        round.closes_at = timezone.now()
        round.save(update_fields=["closes_at"])
