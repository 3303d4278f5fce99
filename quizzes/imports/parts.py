"""Answers that are spread over several columns: a tick for each option, or the numbers of an interval."""

from string import ascii_lowercase

from quizzes.imports.layout.sheet import Column
from quizzes.imports.vocabulary import OTHER, PART_NAMES
from quizzes.models import Question
from quizzes.text.folding import Words, squash, words
from quizzes.types.base import Option, QuestionType


def parts_held(question: Question, tails: dict[Column, Words]) -> dict[Column, str]:
    """The part of the answer that each column holds, where the end of its heading tells."""
    behaviour = question.behaviour
    if not behaviour.takes_several:
        return {
            column: part
            for column, tail in tails.items()
            for part in behaviour.cell_parts
            if PART_NAMES[part].fullmatch("".join(tail))
        }
    labels = [words(option.label) for option in behaviour.options]
    by_label = {column: str(labels.index(tail) + 1) for column, tail in tails.items() if labels.count(tail) == 1}
    if len(set(by_label.values())) == len(labels):
        return by_label
    coded = {column: tail[0] for column, tail in tails.items() if is_code(tail)}
    if (other := other_option(behaviour)) and other.number == len(labels) == len(coded) + 1:
        # LimeSurvey gives the column of typed text no code.
        for column in (column for column, tail in tails.items() if tail == ("other",)):
            coded[column] = f"sq{other.number:03}"
    # Codes are trusted only as a full set: with one missing or one more, nothing says where the count starts.
    for codes in _code_lists(len(labels)):
        # A 0 that is not the first column may be an option such as "None", which the quiz lists last.
        if sorted(coded.values()) == sorted(codes) and "0" not in list(coded.values())[1:]:
            return {column: str(codes.index(code) + 1) for column, code in coded.items()}
    typed = [column for column, tail in tails.items() if OTHER.fullmatch("".join(tail))]
    if (other := other_option(behaviour)) and str(other.number) not in by_label.values():
        by_label |= dict.fromkeys(typed, str(other.number))
    return by_label


def other_option(behaviour: QuestionType) -> Option | None:
    """The option that is called “Other” or the like."""
    found = [option for option in behaviour.options if OTHER.fullmatch(squash(option.label))]
    return found[0] if len(found) == 1 else None


def is_code(tail: Words) -> bool:
    return len(tail) == 1 and (len(tail[0]) == 1 or tail[0][-1].isdigit())


def _code_lists(count: int) -> list[list[str]]:
    numbers = range(1, count + 1)
    lists = (numbers, range(count), ascii_lowercase[:count], [f"sq{number:03}" for number in numbers])
    return [list(map(str, codes)) for codes in lists]
