"""Forms that are sent twice, or after something else has changed."""

from datetime import UTC, datetime

import pytest

from quizzes.models import Group, Invitation, Response, Round
from quizzes.respond.simulation import simulate
from quizzes.roster.actions import correct_person, remove_person
from quizzes.rounds.actions import change_round, close_round, delete_round, open_round
from quizzes.rounds.deletion import finish_deletions
from quizzes.rounds.groups import GroupEdit, edit_groups
from quizzes.storage import batches
from tests.quizzes.rounds.support import answer_as, in_days, invitation_of, invited, save, shown_form, with_roster
from tests.support import hidden_fields, path_of

WARD = "/admin/rounds/ward/"
SETTINGS = f"{WARD}settings/"


def test_opening_a_round_twice_makes_one_but_another_name_makes_another(mviv, owner_client):
    url = f"/admin/rounds/new/{mviv.pk}/"
    form = shown_form(owner_client, url) | hidden_fields(owner_client.get(url)) | {"slug": "ward"}
    assert [owner_client.post(url, form)["Location"] for _ in range(2)] == [WARD, WARD]
    assert "already a round called" in owner_client.post(url, form | {"named": True}).text
    owner_client.post(url, form | {"slug": "other"})
    assert sorted(Round.objects.values_list("slug", "named")) == [("other", False), ("ward", False)]


def test_deleting_twice_succeeds_and_spares_a_new_round_of_the_same_name(round, mviv, owner_client):
    form = hidden_fields(owner_client.get(f"{WARD}delete/")) | {"confirm": "ward"}
    for _ in range(2):
        assert "“ward” has been deleted" in owner_client.post(f"{WARD}delete/", form, follow=True).text
    again = open_round(quiz=mviv, slug="ward")
    owner_client.post(f"{WARD}delete/", form)
    assert Round.objects.get() == again


def test_a_deletion_that_is_cut_short_shows_nothing_and_is_finished_later(round, mviv, owner_client, monkeypatch):
    def die(seconds):
        raise SystemExit

    other, link = open_round(quiz=mviv, slug="other"), path_of(round.link)
    for each in (round, other):
        simulate(round=each, people={"staff": 10})
    monkeypatch.setattr(batches, "ROWS_AT_ONCE", 4)
    monkeypatch.setattr(batches, "_let_others_write", die)
    with pytest.raises(SystemExit):
        delete_round(round=round)
    assert (round.responses.count(), list(Round.objects.visible_to(mviv.owner))) == (6, [other])
    assert owner_client.get(link).status_code == 404

    monkeypatch.undo()
    finish_deletions()
    assert (Round.objects.get(), Response.objects.count(), Group.objects.count()) == (other, 10, 2)


def test_saving_twice_renames_and_adds_a_group_once(round, owner_client):
    form = shown_form(owner_client, SETTINGS) | {"slug": "renamed", "groups-2-label": "nurse", "groups-1-label": ""}
    assert [owner_client.post(SETTINGS, form)["Location"] for _ in range(2)] == ["/admin/rounds/renamed/"] * 2
    assert invited(round) == {"staff": 36, "nurse": None}


def test_an_old_form_saves_only_what_was_typed_in_it(round, owner_client):
    form = shown_form(owner_client, SETTINGS) | {"consent": "Mine", "groups-0-invited": 40}
    staff, fellow = round.groups.all()
    change_round(round=round, feedback="at_close", closes_at=(closes_at := in_days(2)), slug="renamed")
    edit_groups(round=round, edits=[GroupEdit(staff.pk, "consultant", 36), GroupEdit(fellow.pk, "")])
    for _ in range(2):
        assert owner_client.post(SETTINGS, form).status_code == 302
    stored = Round.objects.values_list("slug", "consent", "feedback", "closes_at").get()
    assert (stored, invited(round)) == (("renamed", "Mine", "at_close", closes_at), {"consultant": 40})


def test_a_setting_changed_by_both_asks_once_and_keeps_the_typing(round, owner_client):
    form = shown_form(owner_client, SETTINGS) | {"consent": "Mine"}
    change_round(round=round, consent="Theirs", feedback="live")
    page = owner_client.post(SETTINGS, form)
    assert "someone changed this to “Theirs”" in page.text
    assert (page.context["form"]["consent"].value(), Round.objects.get().consent) == ("Mine", "Theirs")
    owner_client.post(SETTINGS, form | {"seen": page.context["form"]["seen"].value()})
    assert Round.objects.values_list("consent", "feedback").get() == ("Mine", "live")


def test_what_could_not_be_applied_is_named(round, owner_client):
    with_roster(round)
    form = shown_form(owner_client, SETTINGS) | {"closes_at": "2099-01-01T09:00", "groups-0-invited": 40}
    close_round(round=round)
    page = owner_client.post(SETTINGS, form, follow=True).text
    assert "“Closes” was not applied" in page
    assert "“staff” follows the roster" in page
    assert "The settings have been saved" not in page
    assert Round.objects.get().has_closed


def test_changing_the_time_zone_moves_only_a_time_typed_with_it(mviv, owner_client):
    times = datetime(2099, 1, 1, 9, 0, 30, tzinfo=UTC), datetime(2099, 2, 1, 17, tzinfo=UTC)
    open_round(quiz=mviv, slug="ward", opens_at=times[0], closes_at=times[1])
    save(owner_client, SETTINGS, time_zone="America/Toronto")
    assert Round.objects.values_list("opens_at", "closes_at", "time_zone").get() == (*times, "America/Toronto")
    save(owner_client, SETTINGS, time_zone="Europe/Paris", closes_at="2099-02-01T17:00")
    assert Round.objects.values_list("opens_at", "closes_at").get() == (times[0], times[1].replace(hour=16))


@pytest.mark.parametrize("closes_at", ["", "2020-02-01T09:00"])
def test_a_time_in_the_past_is_questioned(mviv, owner_client, closes_at):
    url, times = f"/admin/rounds/new/{mviv.pk}/", {"opens_at": "2020-01-01T09:00", "closes_at": closes_at}
    assert "Do you mean that?" in save(owner_client, url, **times).text
    assert not Round.objects.exists()
    save(owner_client, url, **times, past_is_meant="on")
    assert Round.objects.get().has_closed == bool(closes_at)


def test_a_slip_of_the_date_does_not_open_a_round(mviv, owner_client):
    open_round(quiz=mviv, slug="ward", opens_at=in_days(1))
    assert "would open at once" in save(owner_client, SETTINGS, opens_at="2020-01-01T09:00").text
    assert not Round.objects.get().has_opened


def test_a_resent_close_does_not_undo_a_reopening(round, owner_client):
    form = hidden_fields(owner_client.get(WARD))
    for action in ("close", "open", "close"):
        owner_client.post(f"{WARD}{action}/", form)
    assert Round.objects.get().is_open


def test_an_old_open_now_button_does_not_reopen(round, owner_client):
    close_round(round=round)
    assert "stays closed" in owner_client.post(f"{WARD}open/", {"early": ""}, follow=True).text
    assert Round.objects.get().has_closed


def test_typing_comes_back_when_the_round_has_gone(round, owner_client):
    form = shown_form(owner_client, SETTINGS) | {"consent": "A long text"}
    delete_round(round=round)
    page = owner_client.post(SETTINGS, form).text
    assert ("has been deleted" in page, "A long text" in page) == (True, True)


def test_a_person_is_removed_twice(round, owner_client):
    url = f"{WARD}people/{invitation_of(with_roster(round), 1).pk}/"
    for _ in range(2):
        assert "has been removed" in owner_client.post(url, {"remove": ""}, follow=True).text
    assert Invitation.objects.count() == 3


def test_an_old_form_does_not_put_back_a_persons_address(round, owner_client):
    person = invitation_of(with_roster(round), 1)
    form = shown_form(owner_client, url := f"{WARD}people/{person.pk}/")
    correct_person(invitation=person, name=person.name, email="person9@example.org", group=person.group)
    owner_client.post(url, form | {"name": "Person Nine"})
    assert invitation_of(round, 9).name == "Person Nine"


@pytest.mark.parametrize("reason", ["has answered", "has been removed"])
def test_a_correction_that_comes_too_late_is_given_back(round, owner_client, reason):
    person = invitation_of(with_roster(round), 1)
    form = shown_form(owner_client, url := f"{WARD}people/{person.pk}/")
    answer_as(round, 1) if reason == "has answered" else remove_person(invitation=person)
    page = owner_client.post(url, form | {"name": "Typed name"}).text
    assert (reason in page, "Typed name" in page) == (True, True)
