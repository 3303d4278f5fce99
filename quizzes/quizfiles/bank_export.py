"""A quiz as Moodle can hold it, with keys computed and placeholders filled in. GIFT and Moodle XML write this out."""

from dataclasses import dataclass, replace
from decimal import Decimal

from django.utils.translation import gettext as _

from analytics.grading import settle
from analytics.probability.numbers import write_number
from quizzes.authoring.draft import Draft
from quizzes.language import in_language
from quizzes.models import Image, Question
from quizzes.quizfiles.bank import FULL_CREDIT, Answer, Kind
from quizzes.quizfiles.bank_html import feedback_html, prose_html, wording_html
from quizzes.quizfiles.markup import Text
from quizzes.quizfiles.remarks import LeftOut
from quizzes.text.plaintext import printable
from quizzes.types import QuestionType

# Moodle takes only the shares in its own list: 100% divided by 1 to 10, and 5%.
MOST_EQUAL_SHARES = 10
MOST_SHARES = 20


@dataclass(frozen=True)
class Entry:
    """`wording` and `feedback` are HTML."""

    name: str
    kind: Kind
    wording: str
    answers: tuple[Answer, ...] = ()
    feedback: str = ""
    image: Image | None = None
    image_alt: str = ""
    ordered: bool = False


def category_of(draft: Draft) -> str:
    title = " ".join(printable(draft.quiz.title).split())
    return "$course$/top/" + title.strip("/").replace("/", "//")


def entries_of(draft: Draft, left_out: LeftOut) -> list[Entry]:
    quiz, entries = draft.quiz, []
    if case := prose_html(quiz.introduction) + prose_html(quiz.source):
        entries.append(Entry(" ".join(printable(quiz.title).split()), Kind.DESCRIPTION, case))
    for question in draft.questions:
        if reason := _unfit(question.behaviour):
            left_out.add(reason, question.key)
            continue
        with in_language(quiz.language):
            entries.append(_entry(question))
        for what in _losses(question):
            left_out.add(what, question.key)
    for first, second in draft.pairs:
        left_out.add(_("Pairs"), f"{first} → {second}")
    for group in quiz.groups:
        left_out.add(_("Groups"), group)
    return entries


def _unfit(behaviour: QuestionType) -> str | None:
    """Moodle marks every choice and every number, and has no other way to ask for either."""
    if (behaviour.options or behaviour.takes_calculator) and not behaviour.graded:
        return _("Questions of the type “%(type)s” without a right answer") % {"type": behaviour.title}
    if behaviour.graded and not (behaviour.options or behaviour.accepted):
        return _("Questions of the type “%(type)s”") % {"type": behaviour.title}
    if behaviour.takes_several and (
        len(behaviour.options) == 1 or sum(option.correct for option in behaviour.options) > MOST_SHARES
    ):
        return _("Questions with one option, or more than %(most)d right ones") % {"most": MOST_SHARES}
    return None


def _losses(question: Question) -> list[str]:
    behaviour, truth = question.behaviour, question.truth
    found = {
        _("Calculators, so the key and the wording are now fixed"): truth,
        _("The ranges of bands and their truth, so each band is now a plain option"): _has_bands(behaviour),
        _("The figures in the feedback"): truth and truth.figures,
        _("Feedback on known mistakes"): truth and truth.wrong_routes,
        _("All-or-nothing marking, since Moodle gives partial credit"): behaviour.takes_several
        and sum(option.correct for option in behaviour.options) > 1,
        _("Being optional"): question.optional,
        _("Asking how sure people are"): question.ask_confidence,
        _("Published results"): question.published,
    }
    return [what for what, applies in found.items() if applies]


def _entry(question: Question) -> Entry:
    behaviour, wording = question.behaviour, wording_html(question)
    if behaviour.options:
        form, answers = Kind.SEVERAL if behaviour.takes_several else Kind.SINGLE, _options(behaviour)
    elif behaviour.accepted and behaviour.key_value is not None:
        form, answers = Kind.NUMBER, _numbers(behaviour.key_value, *behaviour.accepted)
    else:
        form, answers = Kind.ESSAY, []
    feedback, ordered = feedback_html(question), _has_bands(behaviour)
    return Entry(question.key, form, wording, tuple(answers), feedback, question.image, question.image_alt, ordered)


def _has_bands(behaviour: QuestionType) -> bool:
    return bool(behaviour.options) and behaviour.takes_calculator


def _options(behaviour: QuestionType) -> list[Answer]:
    """Where several can be ticked, the right ones share the credit and any wrong one cancels it."""
    right = sum(option.correct for option in behaviour.options)
    shares = iter(_shares(right) if behaviour.takes_several else [Decimal(FULL_CREDIT)] * right)
    wrong = Decimal(-FULL_CREDIT if behaviour.takes_several else 0)
    return [Answer(next(shares) if option.correct else wrong, Text(option.label)) for option in behaviour.options]


def _shares(count: int) -> list[Decimal]:
    if count <= MOST_EQUAL_SHARES:
        return [round(Decimal(FULL_CREDIT) / count, 5)] * count
    return [Decimal(10)] * (MOST_SHARES - count) + [Decimal(5)] * (2 * count - MOST_SHARES)


def _numbers(key: float, low: float, high: float) -> list[Answer]:
    """Moodle's tolerance is the same on both sides, and it shows the first answer as the right one."""
    first, last, truth = (Decimal(write_number(settle(value))) for value in (low, high, key))
    whole = Answer(Decimal(FULL_CREDIT), value=(first + last) / 2, tolerance=(last - first) / 2)
    if abs((first + last) / 2 - truth) <= abs(truth) / 10**10:
        return [replace(whole, value=truth)]
    return [Answer(Decimal(FULL_CREDIT), value=truth), whole]


def written(number: Decimal | None) -> str:
    exact = (number or Decimal(0)).normalize()
    return f"{exact:f}" if exact.adjusted() > -10 else f"{exact:e}"
