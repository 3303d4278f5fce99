"""Who in a cohort was not shown a question. It applies the rule that makes each person's sitting."""

import numpy as np
import pandas as pd

from quizzes.models import Question
from quizzes.privacy.rare_answers import People


def not_shown_to(question: Question, frame: pd.DataFrame) -> People:
    """Ask `question.is_shown` once for each combination of the columns that decide it. A blank is left out."""
    columns = {name: frame[name].cat for name in question.shown_depends_on}
    codes = np.column_stack([column.codes.to_numpy() for column in columns.values()])
    combinations, places = np.unique(codes, axis=0, return_inverse=True)
    people = (
        {name: columns[name].categories[code] for name, code in zip(columns, row, strict=True) if code >= 0}
        for row in combinations
    )
    return np.array([not question.is_shown(person) for person in people], bool)[places.ravel()]
