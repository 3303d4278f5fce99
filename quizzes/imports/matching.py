"""Deciding what each column holds: as the organiser says, then by its heading, then by its values."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from enum import Enum
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from quizzes.errors import Refused
from quizzes.imports import vocabulary
from quizzes.imports.groups import GroupFinder
from quizzes.imports.headings import ALIKE, Mention, Names, Strength
from quizzes.imports.options import has_common_labels, label_reader
from quizzes.imports.ours import exported_columns
from quizzes.imports.parts import parts_held
from quizzes.imports.sheet import Column, Sheet, listed
from quizzes.imports.targets import EMAIL, GROUP, IGNORE, NAME, SURE, Target, Targets
from quizzes.imports.vocabulary import words
from quizzes.models import Question

# A column is known by its values when this share of them fit. The rest are then reported as unreadable.
MOSTLY = 0.6


class Basis(Enum):
    CHOSEN = gettext_lazy("Chosen by you")
    HEADING = gettext_lazy("Matched by its heading")
    VALUES = gettext_lazy("Matched by its values")
    GUESS = gettext_lazy("A guess: please check")
    # Its heading names a question that other columns answer, as `q1_option` does beside `q1`.
    EXTRA = gettext_lazy("Not needed beside the answer itself")
    # Its heading names a question, but not which part of the answer it is.
    UNCLEAR = gettext_lazy("Unclear: please check")


class Match(NamedTuple):
    target: Target
    basis: Basis


class Matcher:
    """`matches` lacks the columns that nothing claimed."""

    def __init__(self, sheet: Sheet, targets: Targets, names: Names, chosen: Mapping[str, str]) -> None:
        self.sheet, self.targets, self.names = sheet, targets, names
        self.matches: dict[Column, Match] = {}
        for name, code in chosen.items():
            if code not in targets.by_code:
                message = _("A column cannot hold “%(code)s”. It can hold: %(codes)s.")
                raise Refused(message % {"code": code, "codes": listed(list(targets.by_code), 40)})
            self.matches[sheet.find(name)] = Match(targets.by_code[code], Basis.CHOSEN)
        exported = exported_columns(sheet, targets)
        self.is_our_export = bool(exported)
        taken = {match.target.code for match in self.matches.values()}
        for column in self.free if exported else ():
            if column in exported and exported[column].code not in taken:
                self.matches[column] = Match(exported[column], Basis.HEADING)
            else:
                self._give(column, None, IGNORE, Basis.EXTRA)
        self._match_headings()
        self._match_people()
        self._match_group()
        self._match_values()
        self._match_confidence()
        self._doubt_numbering()

    def columns_of(self, question: Question | None, part: str = "") -> list[Column]:
        target = self.targets.get(question, part)
        return [column for column in self.sheet.columns if column in self.matches and self.matches[column][0] is target]

    @property
    def free(self) -> list[Column]:
        return [column for column in self.sheet.columns if column not in self.matches]

    @property
    def spare(self) -> list[Column]:
        """The free columns that could hold answers."""
        return [column for column in self.free if not column.is_bookkeeping and column.commonest]

    @property
    def unplaced(self) -> list[Question]:
        placed = {target.question for target, _basis in self.matches.values() if target.part != SURE}
        return [question for question in self.targets.paper.questions if question not in placed]

    def _give(self, column: Column, question: Question | None, part: str, basis: Basis) -> None:
        self.matches[column] = Match(self.targets[question, part], basis)

    def _match_headings(self) -> None:
        found = {column: mentions for column in self.free if (mentions := self.names.mentions(column.headings))}
        worded = {one.question for mentions in found.values() for one in mentions if one.strength is Strength.WORDING}
        unworded = [question for question in self.targets.paper.questions if question not in worded]
        mentioned: dict[Question, dict[Column, Mention]] = defaultdict(dict)
        turns: dict[tuple[Mention, ...], Iterator[Mention]] = {}
        for column, mentions in found.items():
            if len({mention.question for mention in mentions}) > 1:
                # Questions that share a wording most likely come in the same order in the file.
                mention = next(turns.setdefault(tuple(mentions), iter(mentions)), None)
                if mention and not mention.tail:
                    self._give(column, mention.question, "", Basis.GUESS)
            elif rival := self._rival(column, mentions[0], unworded):
                self._give(column, rival, "", Basis.GUESS)
            else:
                mentioned[mentions[0].question][column] = mentions[0]
        for question, columns in mentioned.items():
            self._match_question(question, columns)

    def _rival(self, column: Column, mention: Mention, others: list[Question]) -> Question | None:
        """Qualtrics's Q1 may not be our q1, if the wording beneath it is more like that of q2."""
        prose = [heading for heading in column.headings if " " in heading]
        if mention.strength is not Strength.KEY or mention.tail or not prose:
            return None
        likeness = {other: self.names.likeness(other, prose) for other in (mention.question, *others)}
        likest = max(likeness, key=likeness.__getitem__)
        return likest if likest != mention.question and likeness[likest] >= ALIKE else None

    def _match_question(self, question: Question, columns: dict[Column, Mention]) -> None:
        labels = {words(option.label) for option in question.kind.options}
        for column, mention in list(columns.items()):
            if vocabulary.HOW_SURE.fullmatch("".join(mention.tail)) and mention.tail not in labels:
                del columns[column]
                self._match_sure(column, question)
        whole = {column: mention.strength for column, mention in columns.items() if not mention.tail}
        parts = parts_held(question, {column: mention.tail for column, mention in columns.items() if mention.tail})
        if self.columns_of(question) or (whole and not (parts and max(whole.values()) < Strength.KEY)):
            best = None if self.columns_of(question) else max(whole.values())
            for column in columns:
                if whole.get(column, 0) == best:
                    self._give(column, question, "", Basis.HEADING)
                elif column not in whole:
                    self._give(column, None, IGNORE, Basis.EXTRA)
        elif len(columns) == 1 and not parts and question in self.unplaced:
            if not (column := next(iter(columns))).is_bookkeeping:
                self._give(column, question, "", Basis.GUESS)
        else:
            for column, mention in columns.items():
                if column in parts:
                    self._give(column, question, parts[column], Basis.HEADING)
                elif mention.tail:
                    is_comment = mention.tail[0] in ("other", "autre", "grade") or mention.tail[-1] == "text"
                    self._give(column, None, IGNORE, Basis.EXTRA if is_comment else Basis.UNCLEAR)

    def _match_sure(self, column: Column, question: Question) -> None:
        if question.ask_confidence and not self.columns_of(question, SURE):
            self._give(column, question, SURE, Basis.HEADING)

    def _match_confidence(self) -> None:
        """A bare “How sure are you?” belongs to the question before it."""
        for before, column in zip(self.sheet.columns, self.sheet.columns[1:], strict=False):
            question = self.matches[before].target.question if before in self.matches else None
            if question and column not in self.matches and column.is_headed(vocabulary.HOW_SURE):
                self._match_sure(column, question)

    def _doubt_numbering(self) -> None:
        """With a Q4 left over, a form's Q1 to Q3 could be out of step with ours, unless their wording agrees."""
        if not any(column.is_headed(r"q\d+") for column in self.spare):
            return
        for column, (target, basis) in self.matches.items():
            prose = [heading for heading in column.headings if " " in heading]
            is_doubtful = target.question and prose and self.names.likeness(target.question, prose) < ALIKE
            if basis is Basis.HEADING and not target.part and is_doubtful and column.is_headed(r"q\d+"):
                self.matches[column] = Match(target, Basis.GUESS)

    def _match_people(self) -> None:
        for role, pattern in ((NAME, vocabulary.NAME), (EMAIL, vocabulary.EMAIL)):
            if self.targets.get(None, role) and not self.columns_of(None, role):
                for column in self.free:
                    if column.is_headed(pattern):
                        self._give(column, None, role, Basis.HEADING)

    def _match_group(self) -> None:
        if self.columns_of(None, GROUP):
            return
        finder = GroupFinder(self.targets.paper)
        headed = [column for column in self.free if column.is_headed(vocabulary.GROUP)]
        fitting = [column for column in self.spare if _share(column, finder.knows) >= MOSTLY / 2]
        if found := [column for column in headed if column in fitting] or fitting or headed:
            basis = Basis.HEADING if found[0] in headed else Basis.VALUES
            self._give(found[0], None, GROUP, basis if len(found) == 1 else Basis.GUESS)

    def _match_values(self) -> None:
        spare = self.spare
        fitting = {}
        for question in self.unplaced:
            if question.kind.has_options:
                read = label_reader(question.kind)
                fitting[question] = [column for column in spare if _share(column, read) >= MOSTLY]
        for question, columns in fitting.items():
            rivals = [other for other, theirs in fitting.items() if set(theirs) & set(columns)]
            if len(columns) == len(rivals) == 1 and not has_common_labels(question.kind):
                self._give(columns[0], question, "", Basis.VALUES)
        self._guess_from_wording()
        for question, columns in fitting.items():
            if question in self.unplaced and (left := [column for column in columns if column not in self.matches]):
                self._give(left[0], question, "", Basis.GUESS)

    def _guess_from_wording(self) -> None:
        columns, questions = [column for column in self.free if not column.is_bookkeeping], self.unplaced
        pairs = [
            (self.names.likeness(question, column.headings), column, question)
            for column in columns
            for question in questions
        ]
        for likeness, column, question in sorted(pairs, key=lambda pair: -pair[0]):
            if likeness >= ALIKE and column not in self.matches and question in questions:
                self._give(column, question, "", Basis.GUESS)
                questions.remove(question)


def _share(column: Column, fits: Callable[[str], object]) -> float:
    total = sum(count for _cell, count in column.commonest)
    return sum(count for cell, count in column.commonest if fits(cell)) / total if total else 0
