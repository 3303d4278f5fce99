"""Groups compared by their share of right answers."""

from collections.abc import Mapping
from dataclasses import dataclass

from analytics.probability.proportions import Estimate, difference, fisher_exact, holm

Score = tuple[int, int]  # right, and answered


@dataclass(frozen=True, kw_only=True)
class Contrast:
    """One group against another or, where `other` is None, against all the rest. `adjusted_p` allows for every test."""

    question: str
    group: str
    other: str | None
    score: Score
    other_score: Score
    difference: Estimate
    p: float
    adjusted_p: float


def compare_groups(scores: Mapping[str, Mapping[str, Score]]) -> tuple[Contrast, ...]:
    """Test the groups in which someone answered against each other. `scores` has each group's, by question key."""
    tables = []
    for question, row in scores.items():
        present = {group: score for group, score in row.items() if score[1]}
        names = list(present)
        right, answered = sum(score[0] for score in row.values()), sum(score[1] for score in row.values())
        for group in names if len(names) > 2 else names[:-1]:
            own = present[group]
            other = names[1] if len(names) == 2 else None
            tables.append((question, group, other, own, (right - own[0], answered - own[1])))
    p_values = [fisher_exact(*own, *rest) for *_names, own, rest in tables]
    return tuple(
        Contrast(
            question=question,
            group=group,
            other=other,
            score=own,
            other_score=rest,
            difference=difference(*own, *rest),
            p=p,
            adjusted_p=adjusted,
        )
        for (question, group, other, own, rest), p, adjusted in zip(tables, p_values, holm(p_values), strict=True)
    )
