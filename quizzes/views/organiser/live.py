"""The projector view of a live round. Each page holds the screen that is up, and nothing of those to come."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse

from analytics.formatting import fixed, share
from quizzes.errors import Refused
from quizzes.language import in_language
from quizzes.live.actions import StillOpen, show_step
from quizzes.live.screens import Screen, Shows, current_step, screens_of
from quizzes.models import Round
from quizzes.privacy.progress import count_answered
from quizzes.storage.paper import Paper, paper_of
from quizzes.text import richtext
from quizzes.types.truth import FigureText
from quizzes.views.organiser.access import FORM, page
from quizzes.views.organiser.rounds import closing_facts, links_are_local
from quizzes.views.public.figures import figure_response, lesson_figure_url

if TYPE_CHECKING:
    from quizzes.live.room import Room

# About how many times wider than high the space for a figure is, on a 4:3 and on a 16:9 projector.
SPACES_BELOW_TEXT = (1.7, 2.4)
SPACES_BESIDE_TEXT = (1.2, 1.6)


def live(request: HttpRequest, round: Round) -> HttpResponse:
    if request.method == "POST":
        return _step(request, round)
    if round.feedback != Round.Feedback.LIVE:
        return render(request, "live/not_live.html", {"round": round})
    paper = paper_of(round)
    screens, step = screens_of(paper), current_step(round, paper)
    with in_language(paper.quiz.language):
        context = {
            "quiz": paper.quiz,
            "round": round,
            "step": step,
            "last": len(screens) - 1,
            "closing": round.is_open and "closing" in request.GET,
            "screen": f"live/screens/{screens[step].shows}.html",
        }
        return render(request, "live/projector.html", context | _content(round, paper, screens[step], step))


def _step(request: HttpRequest, round: Round) -> HttpResponse:
    """Go to the posted screen. If that is refused, the page was outdated, so show the present screen."""
    try:
        show_step(round=round, step=int(request.POST.get("step", "")), close="close" in request.POST)
    except StillOpen:
        return HttpResponseRedirect(f"{request.path}?closing", status=303)
    except (Refused, ValueError):
        pass
    return HttpResponseRedirect(request.path, status=303)


def _content(round: Round, paper: Paper, screen: Screen, step: int) -> dict[str, Any]:
    if screen.shows is Shows.JOIN:
        quiz_path = reverse("answer", args=[round.code])
        return {
            "count": fixed(count_answered(round), 0),
            "site": round.link.removeprefix("http://").removesuffix(quiz_path),
            "path": quiz_path.rstrip("/"),
            "local": links_are_local(),
        } | (closing_facts(round) if round.is_sealed else {})
    if screen.shows is Shows.END:
        return {"source": richtext.to_html(paper.quiz.source)}
    content: dict[str, Any] = {}
    if question := screen.question:
        content = {"question": question, "number": paper.number(question)}
        content["versions"] = list(question.differing_versions(paper.quiz.arms).items()) or [("", question)]
        if question.truth and screen.figure is not None:
            content |= _figure(question.truth.figures[screen.figure], lesson_figure_url(question, screen.figure))
    if screen.pair:
        content = {"first": paper.number(screen.pair.first), "second": paper.number(screen.pair.second)}
    if room := _room(round, screen):
        content |= {"answered": fixed(room.answered, 0), "moves": room.moves}
        if room.right is not None:
            content |= {"right": fixed(room.right, 0), "share": share(room.right, room.answered)}
        if room.chart:
            spaces = SPACES_BESIDE_TEXT if screen.pair else SPACES_BELOW_TEXT
            content |= _figure(FigureText.of(room.chart), reverse("live-figure", args=[round.slug, step]), spaces)
    return content


def _room(round: Round, screen: Screen) -> Room | None:
    if screen.shows not in (Shows.ROOM, Shows.TRUTH, Shows.PAIR):
        return None
    from quizzes.live.room import room_on

    return room_on(screen, round)


def _figure(figure: FigureText, url: str, spaces: tuple[float, float] = SPACES_BELOW_TEXT) -> dict[str, Any]:
    """Choose a figure's layout for each shape of screen: the narrow one if its lettering would be clearly larger."""

    def url_for(space: float) -> str:
        wide, narrow = (max(width / space, height) for width, height in (figure.wide, figure.narrow))
        return f"{url}?narrow" if narrow < 0.9 * wide else url

    return {"figure": figure, "urls": [url_for(space) for space in spaces]}


def figure(request: HttpRequest, round: Round, step: int) -> HttpResponse:
    """Draw the room's answers for a screen that the presenter has reached."""
    paper = paper_of(round)
    with in_language(paper.quiz.language):
        room = _room(round, screens_of(paper)[step]) if step <= current_step(round, paper) else None
        if not room or not room.chart:
            raise Http404
        return figure_response(request, room.chart)


def count(request: HttpRequest, round: Round) -> HttpResponse:
    """Tell the first screen how many have answered, and whether the round has opened or closed by the clock."""
    with in_language(round.quiz.language):
        text = fixed(count_answered(round), 0)
    return HttpResponse(text, content_type="text/plain; charset=utf-8", headers={"Round-Open": str(round.is_open)})


urlpatterns = [
    page("rounds/<slug:round>/live/", live, "live", FORM, guard_repeats=False),
    page("rounds/<slug:round>/live/count/", count, "live-count"),
    page("rounds/<slug:round>/live/figures/<int:step>.svg", figure, "live-figure"),
]
