"""Weights for the pooled belief, from each person's record on the interval questions whose truth is known."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from analytics.cohort.elicitation_weights import USUAL_SEEDS, Scores, Seed, classical_scores
from analytics.figures.chart import Table
from analytics.formatting import fixed, number, percent
from analytics.probability.elicitation import LEVELS, Numbers, separated
from analytics.writeup.document import Block, Listing, Paragraph
from quizzes.privacy.cohort import Cohort
from quizzes.reports.analyses.base import intervals_of, seed_behaviours
from quizzes.reports.analyses.phrases import people
from quizzes.types.numeric import NumericQuestion

FEWEST_SCORED = 2
MOST_LISTED = 10


@dataclass(frozen=True, eq=False)
class Weighting:
    """`scores` are of those who answered every seed. `weights` has a place for everyone, and 0 for the others."""

    seeds: tuple[str, ...]
    scores: Scores
    weights: Numbers

    @property
    def scored(self) -> int:
        return len(self.scores.calibration)

    @property
    def leaders(self) -> list[tuple[float, float, float]]:
        """The calibration, information and weight of those who weigh most. Nothing says who they are."""
        rows = np.stack([self.scores.calibration, self.scores.information, self.scores.weights], axis=1)
        return [tuple(row) for row in rows[np.lexsort(-rows.T)[:MOST_LISTED]].tolist()]

    def as_json(self) -> dict[str, Any]:
        return {
            "seeds": list(self.seeds),
            "scored": self.scored,
            "effective_people": self.scores.effective_people,
            "leaders": [dict(zip(("calibration", "information", "weight"), row, strict=True)) for row in self.leaders],
        }

    @property
    def method(self) -> str:
        return ngettext(
            "They were also weighted by Cooke's classical model (calibration times information, with global weights, "
            "no cut-off and a 10%% overshoot), from %(count)d question with a known truth.",
            "They were also weighted by Cooke's classical model (calibration times information, with global weights, "
            "no cut-off and a 10%% overshoot), from %(count)d questions with known truths.",
            len(self.seeds),
        ) % {"count": len(self.seeds)}

    @property
    def caution(self) -> tuple[str, ...]:
        if len(self.seeds) >= USUAL_SEEDS:
            return ()
        sentence = ngettext(
            "Cooke's weights rest on %(count)d question, where about %(usual)d are usual, so they owe much to luck "
            "and can favour a narrow interval that missed.",
            "Cooke's weights rest on %(count)d questions, where about %(usual)d are usual, so they owe much to luck "
            "and can favour a narrow interval that missed.",
            len(self.seeds),
        )
        return (sentence % {"count": len(self.seeds), "usual": USUAL_SEEDS},)

    def blocks(self) -> list[Block]:
        spread = _(
            "Cooke's weights favour people whose intervals were both narrow and reliable where the truth is known; on "
            "those same questions the weighted pool therefore has an unfair advantage. They are shared among the "
            "%(scored)s who skipped none of those questions, "
            "and are spread as widely as equal weights among %(effective)s people."
        ) % {
            "scored": people(self.scored),
            "effective": fixed(self.scores.effective_people, 1),
        }
        rows = tuple(
            (str(rank), percent(weight, 2), number(calibration, 2), fixed(information, 2))
            for rank, (calibration, information, weight) in enumerate(self.leaders, 1)
        )
        table = Table((_("Rank"), _("Weight"), _("Calibration"), _("Information")), rows)
        return [Paragraph(" ".join([spread, *self.caution])), Listing(_("The highest of Cooke's weights."), table)]


def weighting(cohort: Cohort) -> Weighting | str:
    """The weights, or a sentence to say why there are none."""
    behaviours = seed_behaviours(cohort)
    if not behaviours:
        return _("Weighting people by Cooke's classical model needs answers to interval questions with known truths.")
    scored = np.all([cohort.answered(behaviour.question) for behaviour in behaviours], axis=0)
    if scored.sum() < FEWEST_SCORED:
        return _("Cooke's weights need at least two people who answered every interval question with a known truth.")

    def seed(behaviour: NumericQuestion) -> Seed:
        stated = intervals_of(cohort, behaviour.question)[scored]
        return Seed(behaviour.key_value or 0.0, stated, separated(stated, behaviour.unit == "%"))

    scores = classical_scores(map(seed, behaviours), LEVELS, int(scored.sum()))
    weights = np.zeros(len(scored))
    weights[scored] = scores.weights
    return Weighting(tuple(behaviour.question.key for behaviour in behaviours), scores, weights)
