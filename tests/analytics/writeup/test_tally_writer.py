import subprocess
import sys
from dataclasses import dataclass

import numpy as np
import pytest

from analytics.cohort.answers import Answers
from analytics.cohort.grouping import BLANK, Coded
from analytics.cohort.tallies.base import Tally
from analytics.writeup.tally_writer import TallyWriter, writer_for


@dataclass(frozen=True, kw_only=True)
class Unwritten(Tally):
    def as_json(self):
        return {}


class Replies(Unwritten):
    pass


class LateReplies(Replies):
    pass


class RepliesWriter(TallyWriter[Replies], writes=Replies):
    def sentences(self):
        return [f"{self.tally.total} replied."]


@pytest.mark.parametrize("tally", [Replies, LateReplies])
def test_a_new_tally_is_written_by_its_own_writer_or_its_parents(tally):
    assert writer_for(tally(groups=("A", "B"), answered=(2, 3))).first_sentence() == "5 replied."


def test_a_tally_with_no_writer_is_named():
    with pytest.raises(TypeError, match="No TallyWriter writes Unwritten"):
        writer_for(Unwritten(groups=(), answered=()))


def test_scores_are_summed_by_group_without_the_blanks():
    groups = Coded(["A", "B", "C"], np.array([0, 0, 1, 1, 1]))
    answers = Answers(groups, Coded([(1, 2), (2, 1)], np.array([0, 1, 1, 1, BLANK])))
    assert answers.sums_by_group(list, 2) == ((3, 3), (4, 2), (0, 0))


def test_what_a_question_type_builds_on_needs_no_numpy():
    modules = "analytics.writeup.tally_writer, analytics.writeup.phrases, analytics.figures.bars"
    code = f"import sys, {modules}; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
