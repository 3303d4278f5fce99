"""What a respondent is told about their answers."""

from collections.abc import Callable, Mapping
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from analytics.figures.chart import Chart
from analytics.figures.render import data_url
from analytics.formatting import fixed, share, with_percent_sign
from analytics.grading import Move, Verdict
from quizzes.models import Question, Round
from quizzes.privacy.tally import Tally
from quizzes.respond.stencil import Stencil, slot
from quizzes.storage.pairing import Pairing
from quizzes.storage.paper import Paper
from quizzes.text import richtext
from quizzes.types.truth import FigureText

FigureUrl = Callable[[Question, int], str]
OwnFigureUrl = Callable[[Question, Chart], str]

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
    paper: Paper,
    answers: Mapping[str, Any],
    tally: Tally | None,
    figure_url: FigureUrl,
    own_figure_url: OwnFigureUrl = lambda question, chart: data_url(chart),
) -> dict[str, Any]:
    """For `respond/feedback.html`. Without a tally there is no comparison with the cohort."""
    revealed = revealed_questions(paper)
    verdicts = [
        question.behaviour.grade(answers[question.field_name])
        for question in revealed
        if question.behaviour.graded and question.field_name in answers
    ]
    pairs = (pair for pair in paper.pairs if pair.first in revealed and pair.second in revealed)
    results = (
        _result_html(paper, question, answers, position < len(revealed), tally, figure_url, own_figure_url)
        for position, question in enumerate(paper.questions)
    )
    return {
        "quiz": paper.quiz,
        "round": paper.round,
        "revealed": len(revealed),
        "held": len(revealed) < len(paper.questions),
        "score": _score(verdicts.count(Verdict.CORRECT), len(verdicts)),
        "moves": " ".join(move for pair in pairs if (move := _move(paper, pair, answers))),
        "results": SafeString("".join(results)),
        "cohort_to_come": bool(revealed) and tally is not None and tally.awaits_people,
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


def _result_html(
    paper: Paper,
    question: Question,
    answers: Mapping[str, Any],
    revealed: bool,
    tally: Tally | None,
    figure_url: FigureUrl,
    own_figure_url: OwnFigureUrl,
) -> str:
    """Everyone with the same kind of result shares a stencil. Only their own answer and the counts are filled in."""
    behaviour, answer, sure = (
        question.behaviour,
        answers.get(question.field_name),
        answers.get(question.confidence_name),
    )
    judged = revealed and answer is not None
    verdict = behaviour.grade(answer) if judged else None
    yours = (verdict, *behaviour.options_in(answer)) if judged else ()
    compared = revealed and tally and tally.answered(question)
    counts = _cohort_counts(question, tally) if tally and compared else {}
    own_chart = behaviour.answer_chart(answer) if judged else None
    shape: dict[str, Any] = {
        "own_figure": own_chart and slot("own_figure"),
        "question": question,
        "revealed": revealed,
        "answer": answer is not None and slot("answer"),
        "sure": sure and with_percent_sign(str(sure)),
        "verdict": verdict,
        "wrong_route": behaviour.wrong_route(answer) if judged else None,
    }

    def stencil() -> Stencil:
        rows = [
            (label, slot(f"count_{name}"), slot(f"share_{name}"), name in yours, is_key)
            for name, label, is_key in _cohort_rows(question)
        ]
        context = shape | {
            "number": paper.number(question),
            "verdict_label": VERDICT_LABELS[verdict] if verdict else "",
            "lesson": lesson_html(question, figure_url) if revealed else "",
            "cohort": {"sentence": slot("sentence"), "total": slot("total"), "rows": rows} if counts else None,
        }
        return Stencil(render_to_string("respond/result.html", context))

    described = "" if answer is None else behaviour.describe(answer)
    own_figure = _own_figure_html(question, own_chart, own_figure_url) if own_chart else ""
    filled = paper.remember((*shape.values(), yours, bool(counts)), stencil)
    return filled.fill(answer=described, own_figure=own_figure, **counts)


def _own_figure_html(question: Question, chart: Chart, url: OwnFigureUrl) -> SafeString:
    return render_to_string("parts/figure.html", {"figure": FigureText.of(chart), "url": url(question, chart)})


def _cohort_rows(question: Question) -> list[tuple[Any, Any, bool]]:
    """What the tally counts it under, its label, and whether it is the key."""
    if question.behaviour.options:
        return [(option.id, option.label, option.correct) for option in question.behaviour.options]
    verdicts = (Verdict.UNDER, Verdict.CORRECT, Verdict.OVER) if question.behaviour.graded else ()
    return [(verdict, VERDICT_LABELS[verdict], False) for verdict in verdicts]


def _cohort_counts(question: Question, tally: Tally) -> dict[str, str]:
    total, right = tally.answered(question), tally.count(question, Verdict.CORRECT)
    counts: dict[str, str] = {}
    for name, _label, _is_key in _cohort_rows(question):
        count = tally.count(question, name)
        counts |= {f"count_{name}": str(count), f"share_{name}": share(count, total)}
    if question.behaviour.graded:
        sentence = ngettext(
            "%(right)s of the %(total)s who answered (%(share)s) was right.",
            "%(right)s of the %(total)s who answered (%(share)s) were right.",
            right,
        ) % {"right": fixed(right, 0), "total": fixed(total, 0), "share": share(right, total)}
    else:
        sentence = _("%(total)s people answered.") % {"total": fixed(total, 0)}
    return counts and counts | {"sentence": sentence, "total": str(total)}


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
