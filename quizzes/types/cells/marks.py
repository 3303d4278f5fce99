"""The marks that form tools and statistics packages write for yes, no, other and not applicable."""

import re

from quizzes.text.folding import squash


def _squashed(marks: str) -> set[str]:
    return set(map(squash, marks.split()))


# Cells, squashed.
YES = _squashed(
    "1 yes y true checked selected x oui vrai coché ja wahr sí verdadero vero sim verdadeiro waar tak prawda да"
)
NO = _squashed(
    "0 no n false unchecked notselected non faux noncoché nein falsch falso não nee onwaar nej nie fałsz нет"
)
NOT_APPLICABLE = {"na", "notapplicable", "sansobjet"}
# An option, or the heading of its column, that invites the respondent to type their own. Squashed.
OTHER = re.compile(
    r"oth|(others?|autres?|sonstiges?|andere|otr[oa]s?|altro)((please|veuillez|bitte|specif|precis)\w*)?"
)
