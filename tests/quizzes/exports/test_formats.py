"""The contract that every export format keeps."""

import errno
import gc
import io
import tempfile
import zipfile

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from quizzes.errors import Refused
from quizzes.exports import FORMATS
from quizzes.respond.simulation import simulate
from quizzes.roster.actions import add_people
from quizzes.rounds.actions import close_round, open_round
from quizzes.rounds.people import Person
from tests.quizzes.exports.support import MANUAL, exported
from tests.support import make_question, make_quiz, respond

pytestmark = pytest.mark.parametrize("name", FORMATS)


def unpacked(content):
    if not zipfile.is_zipfile(io.BytesIO(content)):
        return content
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return b"".join(map(archive.read, archive.namelist()))


@pytest.fixture
def small(owner):
    quiz = make_quiz(make_question("choice"), owner=owner)
    return open_round(quiz=quiz, slug="small", invited={"nurses": 9})


def test_it_downloads_privately_with_the_data_and_says_when_that_is_simulated(owner_client, small, name):
    simulate(round=small, people={"nurses": 9})
    format, reply = FORMATS[name], owner_client.get(reverse("export", args=["small", name]))
    content = reply.getvalue()

    assert (reply.status_code, reply["Content-Type"]) == (200, format.media_type)
    assert reply["Content-Disposition"] == f'attachment; filename="small-{format.subject.name.lower()}{format.ending}"'
    assert int(reply["Content-Length"]) == len(content)
    assert {"no-store", "private"} <= set(reply["Cache-Control"].split(", "))
    assert b"Sensitivity" in unpacked(content)
    assert b"simulated" in unpacked(content)


def test_with_no_responses_it_gives_a_file_or_says_why_not(owner_client, round, name):
    reply = owner_client.get(reverse("export", args=["ward", name]))
    assert reply.getvalue() if reply.status_code == 200 else "has no figures yet" in reply.text


def test_strangers_and_other_organisers_get_nothing(client, outsider_client, round, name):
    address = reverse("export", args=["ward", name])
    assert client.get(address)["Location"].startswith("/admin/login/")
    assert outsider_client.get(address).status_code == 404


def test_it_is_withheld_while_sealed_and_when_too_few_answered(owner_client, round, name):
    add_people(round=round, people=[Person("one@example.org", "", "staff")])
    respond(round, link=round.invitations.get().link, q1=1, q2=1, q3=1)
    address = reverse("export", args=["ward", name])

    sealed = owner_client.get(address)
    close_round(round=round)
    too_few = owner_client.get(address)

    assert (sealed.status_code, too_few.status_code) == (409, 409)
    assert "Answers stay sealed until this round closes" in sealed.text
    assert "Fewer than 3 people answered" in too_few.text


def test_it_holds_nothing_that_leads_back_to_an_anonymous_response(db, name):
    round = open_round(quiz=make_quiz(make_question("choice")), slug="private")
    add_people(round=round, people=[Person(f"p{number}@example.org", f"Person {number}", "") for number in range(3)])
    for invitation in round.invitations.all():
        respond(round, link=invitation.link, q1=1)
    close_round(round=round)
    secrets = [*round.invitations.values_list("email", "name", "token"), *round.responses.values_list("pk", "proof")]

    content = unpacked(exported(round, name).read())

    assert [secret for row in secrets for secret in row if str(secret).encode() in content] == []


def test_its_queries_do_not_grow_with_the_cohort(small, name):
    counts = []
    for people in (3, 30):
        simulate(round=small, people={"nurses": people})
        with CaptureQueriesContext(connection) as queries:
            exported(small, name)
        counts.append(len(queries))
    assert counts[0] == counts[1]


# The Office libraries leave their zip file open when a write fails, and it complains as it is collected.
@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_a_full_disk_is_named(small, monkeypatch, name):
    class FullDisk(io.BytesIO):
        def write(self, content):
            raise OSError(errno.ENOSPC, "No space left on device")

    simulate(round=small, people={"nurses": 9})
    monkeypatch.setattr(tempfile, "TemporaryFile", FullDisk)
    with pytest.raises(Refused, match=r"could not be written .* No space left on device"):
        exported(small, name)
    gc.collect()


def test_the_manual_lists_it(name):
    assert f"| `{name}` |" in MANUAL
