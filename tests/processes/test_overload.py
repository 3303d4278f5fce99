import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from random import Random
from urllib.parse import urlencode

import psycopg
import pytest

from tests.processes.site import Site, Visitor
from tests.processes.test_faults import respondents

resource = pytest.importorskip("resource")


def post_in_bytes(path, form, cookies):
    body = urlencode(form)
    headers = {
        "Host": "127.0.0.1",
        "Content-Type": "application/x-www-form-urlencoded",
        "Content-Length": len(body),
        "Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items()),
    }
    lines = [f"POST {path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items()), "", body]
    return "\r\n".join(lines).encode()


def test_phones_that_stall_while_sending_hold_nobody_up_and_can_finish(site, quiz_path):
    with site.serving() as server, Visitor(server.port) as visitor, ExitStack() as stack:
        posts = [
            post_in_bytes(quiz_path, visitor.get(quiz_path).filled_in(Random(seed)), visitor.cookies)
            for seed in range(100)
        ]
        phones = [stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 60)) for _ in posts]
        for phone, post in zip(phones, posts, strict=True):
            phone.sendall(post[:-1])

        with Visitor(server.port) as other:
            assert "have been saved" in other.answer(quiz_path, Random(0)).text
        for phone in phones[1:]:
            phone.close()
        phones[0].sendall(posts[0][-1:])
        assert phones[0].recv(12) == b"HTTP/1.1 303"

    assert respondents(site) == 2  # half a form is never stored
    assert server.log.read_text().splitlines()[1:] == []


def test_phones_that_stall_while_reading_hold_nobody_up(site, quiz_path):
    site.python("Image.objects.create(digest='large', media_type='image/png', content=bytes(6_000_000))")

    with site.serving() as server, Visitor(server.port) as visitor, ExitStack() as stack:
        for _ in range(40):
            phone = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 60))
            phone.sendall(b"GET /images/large/ HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
            assert phone.recv(12) == b"HTTP/1.1 200"

        assert "have been saved" in visitor.answer(quiz_path, Random(0)).text
        assert len(visitor.get("/images/large/").content) == 6_000_000


def test_more_phones_connect_than_macos_allows_by_default(site, quiz_path):
    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    with ExitStack() as stack:
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, before[1]))
        try:
            server = stack.enter_context(site.serving())
        finally:
            resource.setrlimit(resource.RLIMIT_NOFILE, before)

        phones = [stack.enter_context(Visitor(server.port)) for _ in range(700)]
        for phone in phones:
            phone.connection.connect()
        assert {phone.get("/health/").status for phone in reversed(phones)} == {200}


def test_bursts_share_a_bounded_pool_of_connections_which_outlives_a_restart(tmp_path, postgres, database_url):
    site = Site(tmp_path, DATABASE_URL=database_url)
    quiz_path = site.open_mviv()
    others = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"

    def journey(seed):
        with Visitor(server.port) as visitor:
            return visitor.answer(quiz_path, Random(seed)).status, visitor.log_in("", "").status

    with site.serving() as server, ThreadPoolExecutor(60) as pool, psycopg.connect(database_url) as database:
        database.autocommit, most = True, 0
        journeys = [pool.submit(journey, seed) for seed in range(180)]
        while not journeys[-1].done():
            most = max(most, database.execute(others).fetchone()[0])
            time.sleep(0.05)

        assert {journey.result() for journey in journeys} == {(200, 200)}
        assert 0 < most <= 10 * (len(server.process_ids()) - 1)
        database.close()
        postgres.stop()
        postgres.start()
        assert {journey(seed) for seed in range(6)} == {(200, 200)}
    assert respondents(site) == 186
