"""What a respondent is told about their answers."""

from collections.abc import Callable, Mapping
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from analytics.formatting import number, share, with_percent_sign
from analytics.grading import Move, Verdict
from quizzes import richtext
from quizzes.models import Question, Round
from quizzes.pairing import Pairing
from quizzes.paper import Paper
from quizzes.tally import Tally

FigureUrl = Callable[[Question, int], str]

VERDICT_LABELS = {
    Verdict.UNDER: gettext_lazy("Too low"),
    Verdict.CORRECT: gettext_lazy("Right"),
    Verdict.OVER: gettext_lazy("Too high"),
    Verdict.WRONG: gettext_lazy("Not right"),
}
_YOUR_MOVE = {
    Move.DOWN: gettext_lazy("From question %(first)d to question %(second)d your answer went down."),
    Move.SAME: gettext_lazy("From question %(first)d to question %(second)d your answer stayed the same."),
    Move.UP: gettext_lazy("From question %(first)d to question %(second)d your answer went up."),
}
_RIGHT_MOVE = {
    Move.DOWN: gettext_lazy("It should have gone down."),
    Move.SAME: gettext_lazy("It should have stayed the same."),
    Move.UP: gettext_lazy("It should have gone up."),
}


def revealed_questions(paper: Paper) -> tuple[Question, ...]:
    """The questions whose truth respondents may see by now."""
    round = paper.round
    if round.feedback == Round.Feedback.AT_ONCE:
        return paper.questions
    if not round.has_closed:
        return ()
    return paper.questions[: round.revealed] if round.feedback == Round.Feedback.LIVE else paper.questions


def feedback_context(
    paper: Paper, answers: Mapping[str, Any], tally: Tally | None, figure_url: FigureUrl
) -> dict[str, Any]:
    """For `respond/feedback.html`. Without a tally there is no comparison with the cohort."""
    revealed = revealed_questions(paper)
    verdicts = [
        question.kind.grade(answers[question.field_name])
        for question in revealed
        if question.kind.graded and question.field_name in answers
    ]
    pairs = (pair for pair in paper.pairs if pair.first in revealed and pair.second in revealed)
    return {
        "quiz": paper.quiz,
        "round": paper.round,
        "revealed": len(revealed),
        "held": len(revealed) < len(paper.questions),
        "score": _score(verdicts.count(Verdict.CORRECT), len(verdicts)),
        "moves": [move for pair in pairs if (move := _move(paper, pair, answers))],
        "results": [
            _result(paper, question, answers, position < len(revealed), tally, figure_url)
            for position, question in enumerate(paper.questions)
        ],
        "cohort_to_come": bool(revealed) and tally is not None and tally.respondents < paper.round.minimum_group,
        "source": paper.remember("source", lambda: richtext.to_html(paper.quiz.source)) if revealed else "",
    }


def lesson_html(question: Question, figure_url: FigureUrl) -> SafeString:
    """The explanation, worked steps, figures and assumptions: everything that is the same for all who answer."""
    figures = question.truth.figures if question.truth else ()
    context = {
        "question": question,
        "truth": question.truth,
        "figures": [(figure, figure_url(question, index)) for index, figure in enumerate(figures)],
    }
    return render_to_string("respond/lesson.html", context)


def _score(right: int, graded: int) -> str:
    if not graded:
        return ""
    return ngettext(
        "You got %(right)d of %(graded)d question right.", "You got %(right)d of %(graded)d questions right.", graded
    ) % {"right": right, "graded": graded}


def _result(
    paper: Paper,
    question: Question,
    answers: Mapping[str, Any],
    revealed: bool,
    tally: Tally | None,
    figure_url: FigureUrl,
) -> dict[str, Any]:
    kind, answer = question.kind, answers.get(question.field_name)
    sure = answers.get(question.confidence_name)
    result = {
        "question": question,
        "wording": paper.remember(("wording", question.pk), lambda: question.wording_html),
        "answer": None if answer is None else kind.describe(answer),
        "sure": sure and with_percent_sign(str(sure)),
    }
    if not revealed:
        return result
    verdict = None if answer is None else kind.grade(answer)
    return result | {
        "key": kind.key_text,
        "verdict": verdict,
        "verdict_label": VERDICT_LABELS[verdict] if verdict else "",
        "wrong_route": None if answer is None else kind.wrong_route(answer),
        "lesson": lesson_html(question, figure_url),
        "cohort": _cohort(question, answer, tally)
        if tally and tally.answered(question) >= paper.round.minimum_group
        else None,
    }


def _cohort(question: Question, answer: Any, tally: Tally) -> dict[str, Any] | None:
    kind, total = question.kind, tally.answered(question)
    if kind.options:
        chosen = () if answer is None else kind.options_in(answer)
        rows = [(o.label, tally.count(question, o.id), o.id in chosen, o.correct) for o in kind.options]
    elif kind.graded:
        own = None if answer is None else kind.grade(answer)
        verdicts = (Verdict.UNDER, Verdict.CORRECT, Verdict.OVER)
        rows = [(str(VERDICT_LABELS[v]), tally.count(question, v), v is own, False) for v in verdicts]
    else:
        return None
    right = tally.count(question, Verdict.CORRECT)
    if kind.graded:
        sentence = ngettext(
            "%(right)s of the %(total)s who answered (%(share)s) was right.",
            "%(right)s of the %(total)s who answered (%(share)s) were right.",
            right,
        ) % {"right": number(right), "total": number(total), "share": share(right, total)}
    else:
        sentence = _("%(total)s people answered.") % {"total": number(total)}
    return {
        "sentence": sentence,
        "total": str(total),
        "rows": [(label, str(count), share(count, total), yours, key) for label, count, yours, key in rows],
    }


def _move(paper: Paper, pair: Pairing, answers: Mapping[str, Any]) -> str:
    first, second = answers.get(pair.first.field_name), answers.get(pair.second.field_name)
    if pair.expected is None or first is None or second is None:
        return ""
    moved = pair.move(first, second)
    sentence = _YOUR_MOVE[moved] % {"first": paper.number(pair.first), "second": paper.number(pair.second)}
    if moved is pair.expected:
        return f"{sentence} {_('That is the right way.')}"
    if moved is Move.SAME and pair.at_end_of_scale(first):
        return f"{sentence} {_RIGHT_MOVE[pair.expected]} {_('But you were already at the end of the scale.')}"
    return f"{sentence} {_RIGHT_MOVE[pair.expected]}"
