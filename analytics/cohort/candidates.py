"""Gathers every assertion that a report could make, each with its exact test, so that they are adjusted together."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from analytics.cohort.claims import Candidate, Kind, MakesClaims, NotGuessing, decide
from analytics.cohort.guessing import Guessing
from analytics.cohort.summary import Grades, PairSummary, QuestionSummary, Summary
from analytics.grading import Move, Verdict
from analytics.probability.exact import Evidence, Successes, compare_shares

# Two counts, and then the chances of each for a guesser.
Split = tuple[int, int, float, float]


def with_claims(summary: Summary) -> Summary:
    """Test all that the summary could assert, and give it the claims that survive."""
    return replace(summary, claims=decide([*_candidates(summary)]))


def _candidates(summary: Summary) -> Iterator[Candidate]:
    guessable = summary.guessable

    def not_guessing(keys: Collection[str]) -> Evidence:
        return _standing(None, [each for each in guessable if each[0].key in keys]).evidence

    for question, grades, guessing in guessable:
        yield _standing(question.key, [(question, grades, guessing)])
        yield _leaning(question.key, [_errors(grades, guessing)], Kind.TOO_LOW, Kind.TOO_HIGH)
        yield from _mistakes(question, grades, guessing)
        yield from _against_published(question, grades, not_guessing)
    if len(guessable) > 1:
        yield _standing(None, guessable)
    errors = [_errors(grades, guessing) for _question, grades, guessing in guessable]
    if sum(all(split[2:]) for split in errors) > 1:
        yield _leaning(None, errors, Kind.TOO_LOW, Kind.TOO_HIGH)
    yield from map(_move, summary.pairs)
    for contrast in summary.contrasts:
        evidence = compare_shares(*contrast.score, *contrast.other_score)
        yield Candidate(Kind.GROUPS, contrast.question, evidence, contrast.group)
    for comparison in summary.trial.comparisons if summary.trial else ():
        yield Candidate(Kind.ARMS, comparison.question, comparison.evidence, comparison.name)
    for result in summary.analyses.values():
        if isinstance(result, MakesClaims):
            yield from result.candidates(not_guessing)


def _standing(key: str | None, questions: Sequence[tuple[QuestionSummary, Grades, Guessing]]) -> Candidate:
    by_chance = Successes((question.answered, guessing.right) for question, _grades, guessing in questions)
    right = sum(grades.right for _question, grades, _guessing in questions)
    return Candidate(Kind.BETTER if right > by_chance.mean else Kind.WORSE, key, by_chance.test(right))


def _errors(grades: Grades, guessing: Guessing) -> Split:
    under, over = Verdict.UNDER, Verdict.OVER
    return grades.count(under), grades.count(over), guessing.chance(under), guessing.chance(over)


def _leaning(key: str | None, splits: Sequence[Split], one_way: Kind, other_way: Kind) -> Candidate:
    """Test how answers divide between two ways against how guesses do. Only the commoner way can be claimed."""
    known = [(one, other, p / (p + q)) for one, other, p, q in splits if p + q]
    by_chance = Successes((one + other, chance) for one, other, chance in known)
    one, other = sum(split[0] for split in known), sum(split[1] for split in known)
    kind = one_way if one > max(other, by_chance.mean) else other_way if one < min(other, by_chance.mean) else None
    return Candidate(kind, key, by_chance.test(one))


def _mistakes(question: QuestionSummary, grades: Grades, guessing: Guessing) -> Iterator[Candidate]:
    """Test each known route, taken or not, for its share of the wrong answers."""
    people = {mistake.name: mistake.people for mistake in question.mistakes}
    wrong = sum(chance for verdict, chance in guessing.grades.items() if verdict is not Verdict.CORRECT)
    for name, chance in guessing.mistakes.items():
        by_chance = Successes([(question.answered - grades.right, chance / wrong)])
        yield Candidate(Kind.MISTAKE, question.key, by_chance.test_excess(people.get(name, 0)), name)


def _against_published(question: QuestionSummary, grades: Grades, not_guessing: NotGuessing) -> Iterator[Candidate]:
    if question.published_score:
        right, people = question.published_score
        kind = Kind.ABOVE_PUBLISHED if grades.right * people > right * question.answered else Kind.BELOW_PUBLISHED
        differs = compare_shares(grades.right, question.answered, right, people)
        yield Candidate(kind, question.key, differs.and_also(not_guessing([question.key])))


def _move(pair: PairSummary) -> Candidate:
    split = pair.moves.count(Move.DOWN), pair.moves.count(Move.UP), *(pair.guessed_moves or (0.0, 0.0))
    return replace(_leaning(pair.first.key, [split], Kind.MOVED_DOWN, Kind.MOVED_UP), about=pair.second.key)
