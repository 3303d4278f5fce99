import sqlite3
from contextlib import closing

import pytest
from django.core.exceptions import ImproperlyConfigured

from quizsite.environment import embedded_database, mail_server, shared_database
from quizsite.proxy import forwarded_address


@pytest.mark.parametrize(
    ("url", "port", "starttls", "tls"),
    [
        ("smtp://mail.example.org", 25, False, False),
        ("smtp+tls://mail.example.org", 587, True, False),
        ("smtp+ssl://mail.example.org/", 465, False, True),
        ("smtps://mail.example.org", 465, False, True),
        ("SMTPS://mail.example.org:2465", 2465, False, True),
    ],
)
def test_a_mail_scheme_has_its_usual_port_and_kind_of_tls(url, port, starttls, tls):
    server = mail_server(url)

    assert (server["EMAIL_PORT"], server["EMAIL_USE_TLS"], server["EMAIL_USE_SSL"]) == (port, starttls, tls)


def test_a_mail_login_may_hold_any_character():
    server = mail_server("smtp+tls://me@example.org:a+b:c@%23%2F%25@mail.example.org")

    assert (server["EMAIL_HOST_USER"], server["EMAIL_HOST_PASSWORD"]) == ("me@example.org", "a+b:c@#/%")


@pytest.mark.parametrize("password", ["hush#hush", "hush/hush", "hush?hush", "25#hush", "25/hush", "/hush", "[hush"])
@pytest.mark.parametrize(
    ("read", "url"), [(mail_server, "smtp+tls://me:{}@example.org:587"), (shared_database, "postgres://me:{}@host/db")]
)
def test_a_password_that_cuts_its_url_short_is_refused_and_never_shown(read, url, password):
    with pytest.raises(ImproperlyConfigured, match="%23") as refusal:
        read(url.format(password))

    assert "hush" not in str(refusal.value)
    assert refusal.value.__context__ is None


def test_sqlite_syncs_fully_on_macos(tmp_path):
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(embedded_database(tmp_path)["OPTIONS"]["init_command"])

        assert database.execute("PRAGMA fullfsync").fetchone() == (1,)


@pytest.mark.parametrize(
    ("header", "address"),
    [
        ("192.0.2.7", "192.0.2.7"),
        ("198.51.100.1, 192.0.2.7:50312", "192.0.2.7"),
        ("2001:db8:1:2::7", "2001:db8:1:2::"),
        ("[2001:DB8:1:2::8]", "2001:db8:1:2::"),
        ("[2001:db8:1:2::7]:443", "2001:db8:1:2::"),
        ("2001:db8:1:2::7:50312", "2001:db8:1:2::"),
        ("fe80::1%eth0", "fe80::"),
        ("[::ffff:192.0.2.7]:50312", "192.0.2.7"),
        ("unknown", "127.0.0.1"),
        ("192.0.2.7,", "127.0.0.1"),
        ("", "127.0.0.1"),
    ],
)
def test_the_forwarded_address_is_read_however_the_proxy_writes_it(rf, header, address):
    assert forwarded_address(rf.get("/", HTTP_X_FORWARDED_FOR=header)) == address


def test_logins_from_changing_ports_work_and_lock_out(client, owner, settings):
    settings.AXES_CLIENT_IP_CALLABLE = "quizsite.proxy.forwarded_address"

    def log_in(password, address):
        login = {"username": "owner", "password": password}
        return client.post("/admin/login/", login, HTTP_X_FORWARDED_FOR=address).status_code

    assert [log_in("wrong", f"192.0.2.7:{port}") for port in range(50000, 50005)] == [200] * 4 + [429]
    assert log_in("owner-password", "192.0.2.7:50005") == 429
    assert log_in("owner-password", "[2001:db8::1]:50006") == 302
