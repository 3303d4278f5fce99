from functools import partial

import pytest
from django.http import HttpRequest
from django.test import Client

from quizzes.models import Invitation
from quizzes.respond.answer_form import AnswerForm
from quizzes.respond.device import Device
from quizzes.respond.stencil import shared_stencil, slot
from quizzes.rounds.actions import open_round
from quizzes.storage.paper import paper_of
from tests.quizzes.rounds.support import invitation_of, with_roster
from tests.support import hidden_fields, path_of


def greeting(word):
    return f"{word} {slot('name')}"


def test_a_stencil_is_shared_only_between_equal_arguments_and_escapes_its_values(round):
    hello, again, bonjour = (shared_stencil(paper_of(round), greeting, word) for word in ("Hi", "Hi", "Bonjour"))

    assert hello is again
    assert [one.fill(name="<b>") for one in (hello, bonjour)] == ["Hi &lt;b&gt;", "Bonjour &lt;b&gt;"]


@pytest.mark.parametrize("way", ["closure", "default", "partial", "method"])
def test_nothing_can_be_carried_into_a_shared_page_outside_its_key(round, way):
    secret = "a personal link"
    render = {
        "closure": lambda: secret,
        "default": lambda carried=secret: carried,
        "partial": partial(greeting, secret),
        "method": secret.upper,
    }[way]

    with pytest.raises(TypeError, match="nothing of a visitor"):
        shared_stencil(paper_of(round), render)


def reachable(value, seen):
    """Yield all that a template could get to from a value, through items and attributes."""
    if id(value) in seen or callable(value):
        return
    seen[id(value)] = value
    yield value
    inside = list(value.values()) if isinstance(value, dict) else list(value) if isinstance(value, list | tuple) else []
    inside += [getattr(value, name, None) for name in getattr(value, "__slots__", ())]
    for item in [*inside, *getattr(value, "__dict__", {}).values()]:
        yield from reachable(item, seen)


def test_the_shared_form_is_rendered_with_nothing_of_its_first_visitor_in_reach(mviv):
    round = with_roster(open_round(quiz=mviv, slug="ward", named=True))
    invitation = invitation_of(round, 1)

    page = Client().get(path_of(invitation.link))

    fields = hidden_fields(page)
    personal = {invitation.token, invitation.email, invitation.name, fields["attempt"], fields["csrfmiddlewaretoken"]}
    found = list(reachable([context.flatten() for context in page.context], {}))
    assert mviv.title in found
    assert not [value for value in found if isinstance(value, Invitation | AnswerForm | HttpRequest | Device)]
    assert not personal & {value for value in found if isinstance(value, str)}
