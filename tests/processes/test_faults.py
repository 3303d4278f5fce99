import http.client
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

import pytest

from tests.processes.site import Site, Visitor

resource = pytest.importorskip("resource")


def respondents(site):
    return int(site.python("print(Response.objects.count())"))


def answers_in(form):
    return {name: value for name, value in form.items() if name != "csrfmiddlewaretoken"}


def test_every_acknowledged_response_survives_a_kill_and_an_open_form_still_submits(site, quiz_path):
    acknowledged = []

    def keep_answering(seed):
        random = Random(seed)
        with suppress(OSError, http.client.HTTPException), Visitor(server.port) as visitor:
            for _ in range(500):
                acknowledged.append(visitor.answer(quiz_path, random))

    with site.serving() as server, ThreadPoolExecutor(8) as pool, Visitor(server.port) as early:
        left_open = early.get(quiz_path).filled_in(Random(0))
        pool.map(keep_answering, range(8))
        deadline = time.monotonic() + 60
        while len(acknowledged) < 100 and time.monotonic() < deadline:
            time.sleep(0.01)
        server.kill()

    assert len(acknowledged) >= 100
    with site.serving() as server, Visitor(server.port, early.cookies) as visitor:
        for page in acknowledged:
            assert "have been saved" in visitor.get(page.path).text
        assert "have been saved" in visitor.post(quiz_path, left_open).text


def test_a_hospital_answers_at_once_and_double_clicks_count_once(site, quiz_path):
    def load(seed):
        with Visitor(server.port) as visitor:
            form = visitor.get(quiz_path).filled_in(Random(seed))
        return visitor.cookies, form

    def send(visit):
        cookies, form = visit
        with Visitor(server.port, cookies) as visitor:
            return visitor.post(quiz_path, form)

    with site.serving() as server, ThreadPoolExecutor(200) as pool:
        visits = [load(seed) for seed in range(100)]
        pages = list(pool.map(send, [visit for visit in visits for _ in range(2)]))

    assert {page.status for page in pages} == {200}
    assert len({page.path for page in pages}) == respondents(site) == 100


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit the file size of a running process")
def test_with_no_room_to_write_the_respondent_is_told_and_keeps_their_answers(site, quiz_path):
    def limit_files(size):
        for process_id in server.process_ids():
            resource.prlimit(process_id, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    with site.serving() as server, Visitor(server.port) as visitor:
        form = visitor.get(quiz_path).filled_in(Random(0))
        limit_files(0)
        refused = visitor.post(quiz_path, form)
        limit_files(resource.RLIM_INFINITY)
        saved = visitor.post(quiz_path, refused.kept())

    assert refused.status == 503
    assert "could not be saved" in refused.text
    assert answers_in(refused.kept()) == answers_in(form)
    assert "have been saved" in saved.text
    assert respondents(site) == 1


def test_with_the_database_down_the_respondent_is_told_and_keeps_their_answers(tmp_path, postgres, database_url):
    site = Site(tmp_path, DATABASE_URL=database_url)
    quiz_path = site.open_mviv()

    with site.serving() as server, Visitor(server.port) as visitor:
        form = visitor.get(quiz_path).filled_in(Random(0))
        postgres.stop()
        try:
            refused, health = visitor.post(quiz_path, form), visitor.get("/health/")
        finally:
            postgres.start()
        saved = visitor.post(quiz_path, refused.kept())

    assert (refused.status, health.status) == (503, 503)
    assert "could not be saved" in refused.text
    assert answers_in(refused.kept()) == answers_in(form)
    assert "have been saved" in saved.text
    assert quiz_path not in server.log.read_text()


def test_servers_share_nothing_but_the_database(tmp_path, database_url):
    sites = [Site(tmp_path / name, DATABASE_URL=database_url) for name in ("one", "other")]
    quiz_path = sites[0].open_mviv()
    sites[0].python("User.objects.create_superuser('owner', password='owner-password')")

    with sites[0].serving() as one, sites[1].serving() as other, Visitor(one.port) as here:
        here.log_in("owner", "owner-password")
        form = here.get(quiz_path).filled_in(Random(0))
        with Visitor(other.port, here.cookies) as there:
            saved = there.post(quiz_path, form)
            assert there.get("/admin/").path == "/admin/"
        assert "have been saved" in saved.text
        assert here.post(quiz_path, form).path == saved.path

        for server in (one, other, one, other, one):
            with Visitor(server.port) as guesser:
                guesser.log_in("owner", "a wrong guess")
        with Visitor(other.port) as guesser:
            assert guesser.log_in("owner", "owner-password").status == 429

    assert respondents(sites[1]) == 1
    assert {path.name for site in sites for path in site.folder.iterdir() if path.suffix != ".log"} == {"address"}
