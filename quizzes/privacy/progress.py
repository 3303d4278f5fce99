"""How many people have answered a round, and how many of them are in its results."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from analytics.formatting import number
from quizzes.models import Round
from quizzes.privacy.release import with_final_step
from quizzes.storage import queries
from quizzes.storage.paper import Paper, paper_of


@dataclass(frozen=True)
class Progress:
    """Exactly `answered` people have answered. The results hold `shown` responses, and `waiting` are not released."""

    paper: Paper
    answered: int
    shown: int
    waiting: int

    @property
    def notice(self) -> str:
        """Tell the organiser when the waiting answers will appear. Blank if there are none."""
        round = self.paper.round
        if not self.waiting:
            return ""
        enough = 2 * round.minimum_group * max(len(self.paper.quiz.arms), 1)
        words = {"count": number(self.waiting), "minimum": round.minimum_group, "twice": enough}
        if round.has_closed:
            unshown = ngettext(
                "One response is counted but not shown, because fewer than %(minimum)d new ones would give their "
                "writers away. To show it, reopen the round for more people.",
                "%(count)s responses are counted but not shown, because fewer than %(minimum)d new ones in a group "
                "would give their writers away. To show them, reopen the round for more people.",
                self.waiting,
            )
            return unshown % words
        saved = ngettext(
            "One response is saved but not shown yet.", "%(count)s responses are saved but not shown yet.", self.waiting
        )
        rule = _(
            "So that nobody can be picked out, answers appear %(minimum)d at a time, starting once %(twice)d people in "
            "a group have answered. Closing the round shows the rest, if there are at least %(minimum)d."
        )
        return f"{saved % words} {rule % words}"


def progress_of(round: Round) -> Progress:
    paper = with_final_step(paper_of(round))
    total, waiting, withdrawn = queries.count_responses(round.pk)
    return Progress(paper, total - withdrawn, total - waiting, waiting)


def count_answered(round: Round) -> int:
    """How many people have answered, which is never a secret."""
    total, _waiting, withdrawn = queries.count_responses(round.pk)
    return total - withdrawn
