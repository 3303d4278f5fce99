"""The page on which an organiser matches the people of a named round with those of the round that it follows."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from quizzes.errors import Refused
from quizzes.models import Round
from quizzes.rounds.match_actions import match_people, separate_people
from quizzes.rounds.matching import Matching
from quizzes.views.organiser.access import FORM, page
from quizzes.views.organiser.posts import refusal_as_message


def matches(request: HttpRequest, round: Round) -> HttpResponse:
    if not (round.named and round.follows_id):
        raise Http404
    if request.method == "POST":
        with refusal_as_message(request):
            _change(request, round)
        return redirect("matches", round.slug)
    matching = Matching(round.pk, round.follows_id)
    pairs = matching.pairs()
    matched = {match.key for _person, match in pairs if match}
    context = {
        "round": round,
        "matched": len(matched),
        "inexact": [(person, match) for person, match in pairs if match and match.key != person.key],
        "later": [person for person, match in pairs if not match],
        "earlier": [person for key, person in matching.earlier.items() if key not in matched],
    }
    return render(request, "rounds/matches.html", context)


def _change(request: HttpRequest, round: Round) -> None:
    try:
        later, earlier = int(request.POST.get("later", "")), int(request.POST.get("earlier", ""))
    except ValueError:
        raise Refused(_("Choose a person from each round.")) from None
    if "separate" in request.POST:
        separate_people(round=round, later=later, earlier=earlier)
        messages.success(request, _("They are counted as two people."))
    else:
        match_people(round=round, later=later, earlier=earlier)
        messages.success(request, _("They are counted as one person."))


urlpatterns = [page("rounds/<slug:round>/matches/", matches, "matches", FORM)]
