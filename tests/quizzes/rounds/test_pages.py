import csv
import html
import io
import re
from datetime import UTC, datetime

import pytest
import segno
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from quizzes.models import Invitation, Quiz, Round
from quizzes.privacy.rates import Rate, response_rates
from quizzes.respond.simulation import simulate
from quizzes.roster.actions import add_people, delete_roster, people_of
from quizzes.rounds.actions import close_round, open_round
from quizzes.rounds.people import Person
from quizzes.views.organiser.rounds import links_are_local
from tests.quizzes.rounds.support import answer_as, invitation_of, invited, people, save, with_roster
from tests.quizzes.rounds.walking import urls_under
from tests.support import hidden_fields, respond

WARD = "/admin/rounds/ward/"


def test_only_the_quizs_organisers_reach_any_page_of_a_round(
    round, client, owner_client, editor_client, outsider_client
):
    urls = [f"/admin/rounds/new/{round.quiz_id}/", *urls_under(round, invitation_of(with_roster(round), 1))]
    data, before = {"confirm": "ward", "remove": "", "mailing": "invite"}, list(Round.objects.values())
    for url in urls:
        for reply in (client.get(url), client.post(url, data)):
            assert reply.status_code == 405 or reply["Location"].startswith("/admin/login/"), url
        assert outsider_client.get(url).status_code == 404, url
        assert outsider_client.post(url, data).status_code in (404, 405), url
        assert editor_client.get(url).status_code == owner_client.get(url).status_code < 500, url
    assert editor_client.get(WARD).status_code == 200
    assert list(Round.objects.values()) == before


def test_a_person_is_not_reached_through_another_round(round, outsider, outsider_client):
    round.quiz.editors.add(outsider)
    open_round(quiz=round.quiz, slug="other")
    assert (
        outsider_client.get(f"/admin/rounds/other/people/{invitation_of(with_roster(round), 1).pk}/").status_code == 404
    )


def test_the_defaults_open_an_anonymous_round(mviv, owner_client):
    reply = save(owner_client, f"/admin/rounds/new/{mviv.pk}/")
    round = Round.objects.get()
    assert (round.is_open, round.named, invited(round)) == (True, False, {"staff": None, "fellow": None})
    assert round.link in owner_client.get(reply["Location"]).text


def test_times_are_typed_and_shown_in_the_organisers_zone(mviv, owner_client):
    times = {"opens_at": "2099-07-01T09:00", "closes_at": "2099-12-01T17:00", "time_zone": "America/Toronto"}
    save(owner_client, f"/admin/rounds/new/{mviv.pk}/", slug="ward", **times)
    round = Round.objects.get()
    assert (round.opens_at, round.closes_at) == (
        datetime(2099, 7, 1, 13, tzinfo=UTC),
        datetime(2099, 12, 1, 22, tzinfo=UTC),
    )
    assert 'value="2099-07-01T09:00"' in owner_client.get(f"{WARD}settings/").text
    assert "1 December 2099, 17:00" in owner_client.get(WARD).text


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"slug": "ward"}, "already a round called"),
        ({"closes_at": "2001-01-01T09:00"}, "must close after it opens"),
        ({"closes_at": "9999-12-31T23:59", "time_zone": "America/Toronto"}, "Check the year"),
        ({"opens_at": "2030-03-10T02:30", "time_zone": "America/Toronto"}, "may not exist"),
        ({"time_zone": "../nowhere"}, "valid choice"),
        ({"minimum_group": 0}, "greater than or equal to 1"),
        ({"groups-2-label": "Staff"}, "listed twice"),
        ({"groups-2-invited": 4}, "Name this group"),
    ],
)
def test_a_faulty_form_says_why_and_keeps_what_was_typed(round, owner_client, changes, problem):
    page = save(owner_client, f"/admin/rounds/new/{round.quiz_id}/", consent="Kept text", **changes).text
    assert problem in page
    assert "Kept text" in page
    assert Round.objects.count() == 1


def test_settings_change_what_is_not_fixed_and_never_reopen(round, owner_client):
    close_round(round=round)
    changes = {"named": True, "minimum_group": 2, "closes_at": "", "feedback": "live", "groups-0-invited": 40}
    save(owner_client, f"{WARD}settings/", **changes)
    round.refresh_from_db()
    assert (round.named, round.minimum_group, round.has_closed, round.feedback) == (False, 3, True, "live")
    assert invited(round) == {"staff": 40, "fellow": 22}
    owner_client.post(f"{WARD}open/")
    assert Round.objects.get().is_open


def test_a_slip_of_the_date_does_not_close_a_round(mviv, owner_client):
    with_roster(open_round(quiz=mviv, slug="ward", opens_at=datetime(2020, 1, 1, tzinfo=UTC)))
    assert "That time has passed" in save(owner_client, f"{WARD}settings/", closes_at="2021-01-01T09:00").text
    assert Round.objects.get().is_sealed


def test_a_named_rounds_rates_include_those_who_answered_before_the_roster(mviv):
    round = open_round(quiz=mviv, slug="ward", named=True)
    simulate(round=round, people={"staff": 2})
    assert response_rates(with_roster(round))[-1] == Rate("without a personal link", 2, None)


def test_rates_do_not_give_away_the_group_of_the_last_person(round):
    def rates_after(group):
        respond(round, group, q1=1, q2=1, q3=1)
        return response_rates(round)

    seen = [rates_after(group) for group in ["staff", "fellow"] * 7]
    assert seen[5:] == [[Rate("everyone", count, 58)] for count in range(6, 15)]
    close_round(round=round)
    assert response_rates(round) == [Rate("staff", 7, 36), Rate("fellow", 7, 22)]


@pytest.mark.parametrize(("named", "answered", "withdrew"), [(True, 1, 1), (False, 2, 0)])
def test_only_a_named_roster_shows_who_withdrew(mviv, client, owner_client, named, answered, withdrew):
    round = with_roster(open_round(quiz=mviv, slug="ward", named=named))
    answer_as(round, 1)
    client.post(f"{answer_as(round, 2)}withdraw/")

    page = owner_client.get(f"{WARD}people/").text
    assert (page.count(">Answered</span>"), page.count(">Withdrew</span>")) == (answered, withdrew)
    assert f"{answered} of 4 on the roster" in page
    assert len(owner_client.get(f"{WARD}people/?show=answered").context["page"]) == answered
    assert response_rates(round) == [Rate("staff", answered, 3), Rate("fellow", 0, 1)]


def test_running_it_again_keeps_the_settings_and_the_people(mviv, owner_client):
    first = with_roster(open_round(quiz=mviv, slug="ward", named=True, consent="Agreed?"))
    save(owner_client, f"/admin/rounds/new/{mviv.pk}/?follows=ward", same_people="on")
    again = first.followers.get()
    assert (again.named, again.consent, people_of(again)) == (True, "Agreed?", people_of(first))


def test_rates_merge_small_groups_or_come_from_the_roster(round, mviv):
    simulate(round=round, people={"staff": 15, "fellow": 2})
    assert response_rates(round) == [Rate("staff + fellow", 17, 58)]
    listed = with_roster(open_round(quiz=mviv, slug="listed"))
    answer_as(listed, 4)
    assert response_rates(listed) == [Rate("staff", 0, 3), Rate("fellow", 1, 1)]
    close_round(round=listed)
    delete_roster(round=listed)
    assert response_rates(listed) == [Rate("everyone", 1, 4)]


@pytest.mark.parametrize(
    ("host", "local"),
    [("127.0.0.1:8000", True), ("localhost", True), ("[::1]", True), ("192.0.2.7:8000", False), ("example.org", False)],
)
def test_links_that_phones_cannot_reach_are_known(settings, host, local):
    settings.PUBLIC_URL = f"http://{host}"
    assert links_are_local() is local


def test_deleting_says_what_would_go_and_needs_the_rounds_name(round, owner_client):
    simulate(round=with_roster(round), people={"staff": 19})
    assert "Its 19 responses will be deleted" in owner_client.post(f"{WARD}delete/", {"confirm": "yes"}).text
    assert round.responses.count() == 19
    owner_client.post(f"{WARD}delete/", {"confirm": "ward"})
    assert (Round.objects.count(), Invitation.objects.count()) == (0, 0)


def test_an_upload_is_previewed_and_saved_once_on_confirmation(round, owner_client):
    content = "Nom;Courriel;Rôle\nPersonne É;A@example.org;Fellows\n<b>Two</b>;none;staff\n".encode("cp1252")
    preview = owner_client.post(f"{WARD}people/add/", {"file": SimpleUploadedFile("list.csv", content)})
    assert html.escape("Row 3 (<b>Two</b>, none, staff): The email address cannot be read.") in preview.text
    assert (Invitation.objects.count(), Round.objects.get().personal_links) == (0, False)
    for _ in range(2):
        owner_client.post(f"{WARD}people/add/", hidden_fields(preview) | {"confirm": "2"})
    assert people_of(round) == [Person("a@example.org", "Personne É", "fellow")]


@pytest.mark.parametrize(
    ("data", "problem"),
    [({"pasted": " "}, "Either paste"), ({"pasted": "Person 1"}, "no email addresses"), ({"held": "x"}, "damaged")],
)
def test_a_list_that_cannot_be_used_says_why(round, owner_client, data, problem):
    assert problem in owner_client.post(f"{WARD}people/add/", data).text


def test_the_mail_merge_file_has_the_unused_links_and_no_formula(round, owner_client):
    add_people(round=round, people=[*people(1), Person("+two@example.org", "=1+1", "@ward")])
    answer_as(round, 1)
    text = owner_client.get(f"{WARD}people/links.csv").content.decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(text))) == [
        ["email", "name", "group", "link"],
        ["'+two@example.org", "'=1+1", "'@ward", round.invitations.get(used=False).link],
    ]


def test_the_roster_is_searched_and_paged_in_a_fixed_number_of_queries(round, owner_client):
    counts = []
    for size in (3, 250):
        add_people(round=round, people=people(size))
        with CaptureQueriesContext(connection) as queries:
            for page in ("", "people/", "people/links.csv"):
                owner_client.get(WARD + page)
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert len(owner_client.get(f"{WARD}people/?page=3").context["page"]) == 50
    assert len(owner_client.get(f"{WARD}people/?search=PERSON+25").context["page"]) == 2


def test_the_poster_is_in_the_quizs_language_and_its_code_holds_the_link(round, owner_client):
    Quiz.objects.update(language="fr")
    around, poster = owner_client.get(f"{WARD}poster/").text.split('<div class="poster" lang="fr">')
    assert all(text in around for text in ('<html lang="en">', "My quizzes", "Back to the round"))
    assert "Scannez le code" in poster
    outline = re.search(r' d="(M4 4\.5[^"]+)"', owner_client.get(f"{WARD}qr.svg").text)[1]
    assert outline in segno.make_qr(round.link, error="m").svg_inline()


@pytest.mark.parametrize("search", ["émile", "emile", "ÉMILE", "E\u0301mile", "soren o'n"])
def test_the_search_ignores_case_and_accents(round, owner_client, search):
    add_people(round=round, people=[*people(2), Person("a@example.org", "Émile Søren O’Neil")])
    found = owner_client.get(f"{WARD}people/", {"search": search}).context["page"]
    assert [person.email for person in found] == ["a@example.org"]


def test_phones_can_be_shown_every_answer_after_a_talk_that_ended_early(mviv, owner_client):
    close_round(round=open_round(quiz=mviv, slug="ward", feedback="live"))
    assert "Show every answer on phones" in owner_client.get(WARD).text
    assert "Show every answer on phones" not in owner_client.post(f"{WARD}reveal/", follow=True).text
    assert Round.objects.get().revealed == mviv.questions.count()
