"""What people may have been told about a round cannot be taken back, and a final step is never taken unwarned."""

import io

import pytest
from django.core.management import call_command

from quizzes.errors import Refused
from quizzes.models import Round
from quizzes.roster.mail import queue_mail
from quizzes.rounds.actions import change_round, open_round
from tests.quizzes.rounds.support import answer_as, in_days, shown_form, with_roster
from tests.support import path_of

WARD = "/admin/rounds/ward/"
TELLINGS = {
    "mail": lambda client, round: queue_mail(round=round, mailing="invite"),
    "links": lambda client, round: client.get(f"{WARD}people/links.csv"),
    "one link": lambda client, round: client.get(f"{WARD}people/{round.invitations.first().pk}/"),
    "early visit": lambda client, round: client.get(path_of(round.link)),
    "poster": lambda client, round: client.get(f"{WARD}poster/"),
    "command": lambda client, round: call_command("invitations", "ward", stdout=io.StringIO()),
}


@pytest.mark.parametrize("telling", TELLINGS)
def test_privacy_is_fixed_once_anyone_may_have_been_told(mviv, owner_client, settings, telling):
    settings.MAIL_IS_SET_UP = True
    round = with_roster(open_round(quiz=mviv, slug="ward", opens_at=in_days(1)))
    form = shown_form(owner_client, f"{WARD}settings/")
    TELLINGS[telling](owner_client, round)

    page = owner_client.post(f"{WARD}settings/", form | {"named": True}, follow=True).text
    assert ("“Privacy” was not applied" in page, "been saved" in page) == (True, False)
    for change in ({"named": True}, {"minimum_group": 2}):
        with pytest.raises(Refused, match="may have been told"):
            change_round(round=round, **change)
    change_round(round=round, minimum_group=5)
    assert Round.objects.values_list("named", "minimum_group").get() == (False, 5)


def test_a_minimum_of_one_can_be_chosen(mviv):
    call_command("open_round", "mviv", "ward", "--minimum-group", "1", stdout=io.StringIO())
    assert Round.objects.get().minimum_group == 1


@pytest.mark.parametrize("answers", [1, 3])
def test_the_projector_warns_as_the_close_page_does(mviv, owner_client, answers):
    round = with_roster(open_round(quiz=mviv, slug="ward", feedback="live"))
    for number in range(1, answers + 1):
        answer_as(round, number)
    for page in (owner_client.post(f"{WARD}live/", {"step": 1}, follow=True), owner_client.get(f"{WARD}close/")):
        assert "can never be reopened" in page.text
        assert f"{answers} of 4" in page.text
        assert ("will never be shown" in page.text) == (answers < 3)
    assert Round.objects.get().is_open


def test_a_close_button_from_before_the_roster_warns_first(round, owner_client):
    assert 'name="reversibly"' in owner_client.get(WARD).text
    with_roster(round)
    assert "can never be reopened" in owner_client.post(f"{WARD}close/", {"reversibly": ""}).text
    assert Round.objects.get().is_open
