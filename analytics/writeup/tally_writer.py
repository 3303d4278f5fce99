"""What puts a tally into words and figures. A question type may import this at its top, since it needs no NumPy."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, TypeVar

from analytics.cohort.tallies.base import Tally
from analytics.figures import theme
from analytics.figures.chart import Chart, Table
from analytics.figures.overview import Columns, Spread
from analytics.grading import Verdict
from analytics.language import gettext as _
from analytics.writeup.document import Block
from analytics.writeup.grades import RIGHT_OR_WRONG, GradeWords
from analytics.writeup.phrases import with_everyone

T = TypeVar("T")
SomeTally = TypeVar("SomeTally", bound=Tally)

# None is the colour of an answer that has no grade.
COLOURS = {
    Verdict.UNDER: theme.SKY,
    Verdict.CORRECT: theme.TRUTH,
    Verdict.OVER: theme.ORANGE,
    Verdict.WRONG: theme.GREY,
    None: theme.BLUE,
}
# With more groups than this a figure shows everyone together, and leaves the groups to its table.
MOST_PANELS = 12

_writers: dict[type, type["TallyWriter[Any]"]] = {}


class TallyWriter(ABC, Generic[SomeTally]):
    """Makes the sentences, table and figure of one class of tally, which a subclass names as `writes`:

    class TextsWriter(TallyWriter[Texts], writes=Texts): ...
    """

    grade_words: ClassVar[GradeWords] = RIGHT_OR_WRONG

    def __init_subclass__(cls, writes: type[Tally] | None = None) -> None:
        super().__init_subclass__()
        if writes:
            _writers[writes] = cls

    def __init__(self, tally: SomeTally) -> None:
        self.tally = tally

    @abstractmethod
    def sentences(self) -> list[str]:
        """Say what people answered, the most telling first. It is called only if someone did."""

    def first_sentence(self) -> str:
        return self.sentences()[0] if self.tally.total else _("Nobody has answered.")

    def method(self) -> str:
        """Say how answers were graded or summarised. The Methods give equal sentences only once."""
        return ""

    def chart(self, subject: str) -> Chart | None:
        """The figure, with its table. `subject` starts the caption, as in "Question 1"."""
        return None

    def overview(self, published: tuple[int, ...]) -> Columns | Spread | None:
        """Everyone's answers as one row of the report's first figure. Without one, that shows their grades.

        `published` has another cohort's count for each option, if any are known.
        """
        return None

    def beside(self, published: tuple[int, ...]) -> Table | None:
        """A table of each option's count beside a published cohort's."""
        return None

    def typical(self) -> str:
        """Name the typical answer in a few words, for a table. It is called only if someone answered."""
        return ""

    def blocks(self) -> list[Block]:
        """Whatever else the question's section should show."""
        return []

    def table_rows(self, everyone: T, each_group: tuple[T, ...]) -> list[tuple[str, int, T]]:
        """The name, size and value of each row of a table: everyone, and the groups in which someone answered."""
        return with_everyone(self.tally.groups, self.tally.answered, everyone, each_group)

    def figure_rows(self, everyone: T, each_group: tuple[T, ...], most: int = MOST_PANELS) -> list[tuple[str, int, T]]:
        """The rows of the table, or only everyone's if there are more than `most` groups."""
        rows = self.table_rows(everyone, each_group)
        return rows if len(rows) <= most + 1 else rows[:1]


def writer_for(tally: Tally) -> TallyWriter[Any]:
    """The writer of this tally's class, or else of its nearest parent that has one."""
    import analytics.writeup.tallies  # noqa: F401 (defines the built-in writers, which need NumPy)

    for parent in type(tally).__mro__:
        if parent in _writers:
            return _writers[parent](tally)
    raise TypeError(f"No TallyWriter writes {type(tally).__name__}.")
