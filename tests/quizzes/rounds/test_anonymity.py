"""An anonymous round with a roster ties no answer to a person."""

import io
import logging
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client

from quizzes.exports import FORMATS
from quizzes.models import Invitation, Response, Round
from quizzes.roster.actions import add_people
from quizzes.rounds.actions import close_round, open_round
from quizzes.rounds.people import Person
from quizzes.storage import tokens
from tests.quizzes.rounds.support import answer_as, invitation_of, with_roster
from tests.quizzes.rounds.walking import all_that_is_seen, urls_under
from tests.support import form_data, hidden_fields, path_of, respond


def everything(round):
    admin = ["/admin/", f"/admin/quizzes/quiz/{round.quiz_id}/change/"]
    admin += [f"/admin/quizzes/question/{question.pk}/change/" for question in round.quiz.questions.all()]
    links = [path_of(invitation.link) for invitation in round.invitations.filter(used=True)]
    return [*admin, *links, path_of(round.link), *urls_under(round, invitation_of(round, 1))]


def forget_answers(round):
    round.responses.all().delete()
    round.invitations.update(used=False)
    Round.objects.revise()


@pytest.mark.parametrize("feedback", ["at_once", "live"])
def test_what_an_organiser_sees_at_each_step_is_the_same_whoever_gave_which_answers(mviv, owner_client, feedback):
    """The round is run twice, with the answers dealt to different people. Nothing may tell the two runs apart."""
    earlier = open_round(quiz=mviv, slug="earlier")
    round = with_roster(open_round(quiz=mviv, slug="ward", follows=earlier, feedback=feedback), staff=2, fellows=1)
    runs = []
    for answers in ((1, 2, 5), (5, 1, 2)):
        forget_answers(round)
        runs.append([all_that_is_seen(owner_client, everything(round))])
        for number, answer in enumerate(answers, 1):
            answer_as(round, number, q1=answer, q2=answer, q3=answer)
            runs[-1].append(all_that_is_seen(owner_client, everything(round)))

    for first, second in zip(*runs, strict=True):
        assert [url for url in first if first[url] != second[url]] == []
    people = "/admin/rounds/ward/people/"
    assert [step[people][1].count(b'success">Answered') for step in runs[0]] == [0, 1, 2, 3]
    assert {runs[0][-1][f"/admin/rounds/ward/export/{name}/"][0] for name in FORMATS} == {409}


def test_after_closing_the_only_fellow_cannot_be_told_from_the_staff(round, owner_client):
    with_roster(round, staff=3, fellows=1)
    seen = []
    for answers in ((1, 2, 3, 5), (5, 1, 2, 3)):
        forget_answers(round)
        Round.objects.update(closes_at=None)
        for number, answer in enumerate(answers, 1):
            answer_as(round, number, q1=answer)
        close_round(round=round)
        report, rows = (owner_client.get(f"/admin/rounds/ward/export/{name}/").getvalue() for name in ("json", "csv"))
        seen.append((report, sorted(row.partition(b",")[2] for row in rows.splitlines())))
    assert seen[0] == seen[1]
    assert b"staff + fellow" in seen[0][0]


def test_too_few_answers_stay_hidden_after_closing(round, owner_client):
    with_roster(round)
    seen = []
    for answer in (1, 5):
        forget_answers(round)
        Round.objects.update(closes_at=None)
        answer_as(round, 1, q1=answer)
        Round.objects.update(closes_at=round.opens_at)
        Round.objects.revise()
        seen.append(all_that_is_seen(owner_client, everything(round)))
    assert seen[0] == seen[1]


def unpacked(content):
    if not zipfile.is_zipfile(file := io.BytesIO(content)):
        return content
    with zipfile.ZipFile(file) as archive:
        return b"".join(map(archive.read, archive.namelist()))


def test_planted_names_and_addresses_are_in_no_response_log_or_export(round, owner_client, caplog):
    caplog.set_level(logging.INFO)
    add_people(round=round, people=[Person(f"planted{n}@example.org", f"Planted {n}", "staff") for n in range(3)])
    traces = ["planted", "203.0.113.7"]
    for invitation in round.invitations.all():
        traces += [invitation.token, tokens.person_key(invitation.email), tokens.person_key(invitation.name)]
        visitor = Client(REMOTE_ADDR="203.0.113.7", headers={"User-Agent": "Planted browser"})
        data = form_data(round, q1=1, q2=2, q3=3) | {"name": invitation.name}
        assert "planted" not in visitor.post(path_of(invitation.link), data, follow=True).text.lower()
    close_round(round=round)

    urls = [url for url in urls_under(round, invitation) if not url.startswith("/admin/rounds/ward/people/")]
    seen = all_that_is_seen(owner_client, [url for url in urls if not url.endswith("/export/figures/")])
    places = {url: unpacked(content).decode(errors="replace") for url, (_status, content) in seen.items()}
    places |= {"responses": str([*Response.objects.values(), *Round.objects.values()]), "log": caplog.text}

    assert seen["/admin/rounds/ward/export/xlsx/"][0] == 200
    assert list(Response.objects.values_list("name", "invitation")) == [("", None)] * 3
    assert [(place, trace) for place, text in places.items() for trace in traces if trace in text.lower()] == []


def test_answering_changes_nothing_on_the_roster_but_the_used_mark(round):
    before = with_roster(round).invitations.values().get(name="Person 1")
    answer_as(round, 1)
    assert Invitation.objects.values().get(name="Person 1") == before | {"used": True}


def test_a_mail_scanner_spends_nothing(round, client):
    link = invitation_of(with_roster(round), 1).link
    for visit in (client.head, client.get, client.post):
        visit(path_of(link))
    client.post(path_of(link), hidden_fields(client.get(path_of(link))))
    assert (round.responses.count(), invitation_of(round, 1).used) == (0, False)
    respond(round, link=link, q1=1, q2=1, q3=1)
    assert round.responses.get().group.label == "staff"


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("named", [False, True])
def test_two_devices_racing_on_one_link_store_one_response(mviv, named):
    round = with_roster(open_round(quiz=mviv, slug="race", named=named))
    together = threading.Barrier(2, timeout=30)

    def device(path, answers):
        client = Client()
        data = hidden_fields(client.get(path)) | answers
        together.wait()
        status = client.post(path, data).status_code
        connection.close()
        return status

    answers = [form_data(round, q1=answer, q2=1, q3=1) for answer in (1, 2)]
    with ThreadPoolExecutor(2) as pool:
        for invitation in round.invitations.all():
            assert sorted(pool.map(device, [path_of(invitation.link)] * 2, answers)) == [303, 409]
    assert round.responses.count() == 4
