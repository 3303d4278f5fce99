"""Turning the environment's few variables into what the settings need."""

import os
import secrets
import sqlite3
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

# Where the server last listened, so that other commands print links that work.
ADDRESS_FILE = "address"
LOCK_WAIT_SECONDS = 30
# Before this version, SQLite's write-ahead log has a rare race that corrupts the database.
SAFE_WAL_VERSION = (3, 51, 3)
MAIL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465, "smtps": 465}
_ESCAPING = "In a password, write # as %23, / as %2F, ? as %3F, [ as %5B, ] as %5D and % as %25."


def data_folder() -> Path:
    folder = Path(os.environ.get("QUIZSITE_DATA") or user_data_path("quizsite", appauthor=False)).expanduser()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"QUIZSITE_DATA: {folder} cannot be used as a folder: {error.strerror}.") from None
    return folder.resolve()


def public_address(folder: Path) -> SplitResult:
    last_served = folder / ADDRESS_FILE
    default = last_served.read_text() if last_served.exists() else ""
    typed = (os.environ.get("QUIZSITE_URL") or default or "http://127.0.0.1:8000").strip().lower().rstrip("/")
    address = urlsplit(typed)
    if address.scheme not in ("http", "https") or not address.hostname or address.path or address.query:
        raise ImproperlyConfigured(f"QUIZSITE_URL must look like https://quiz.example.org, with no path: not {typed}.")
    return urlsplit(typed.removesuffix(":443" if address.scheme == "https" else ":80"))


def embedded_database(folder: Path) -> dict[str, Any]:
    journal = "WAL" if sqlite3.sqlite_version_info >= SAFE_WAL_VERSION else "TRUNCATE"
    path = folder / "quizsite.sqlite3"
    if not path.exists():
        path.touch(mode=0o600)
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": LOCK_WAIT_SECONDS,
            "init_command": (
                f"PRAGMA journal_mode={journal}; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON;"
                " PRAGMA fullfsync=ON"  # without it, macOS leaves a commit in the drive's cache
            ),
        },
    }


def shared_database(url: str) -> dict[str, Any]:
    """Read `DATABASE_URL`. No message quotes it, as it holds a password."""
    with suppress(ValueError):
        parts = urlsplit(url)
        password_was_cut = parts.fragment or "@" in (parts.path or parts.query)
        if parts.scheme in ("postgres", "postgresql") and not password_was_cut:
            database = environ.Env.db_url_config(url)
            options = {"connect_timeout": 5} | database.get("OPTIONS", {})
            return database | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True, "OPTIONS": options}
    raise ImproperlyConfigured(
        f"DATABASE_URL must look like postgres://user:password@host/name, or be unset to use SQLite. {_ESCAPING}"
    )


def mail_server(url: str) -> dict[str, Any]:
    """Read `EMAIL_URL`. No message quotes it, as it holds a password."""
    with suppress(ValueError):
        parts = urlsplit(url.strip())
        has_more = parts.path.strip("/") or parts.query or parts.fragment
        if parts.scheme in MAIL_PORTS and parts.hostname and not has_more:
            return {
                "EMAIL_HOST": parts.hostname,
                "EMAIL_PORT": parts.port or MAIL_PORTS[parts.scheme],
                "EMAIL_HOST_USER": unquote(parts.username or ""),
                "EMAIL_HOST_PASSWORD": unquote(parts.password or ""),
                "EMAIL_USE_TLS": parts.scheme == "smtp+tls",
                "EMAIL_USE_SSL": parts.scheme in ("smtp+ssl", "smtps"),
            }
    raise ImproperlyConfigured(f"EMAIL_URL must look like smtp+tls://user:password@host:587. {_ESCAPING}")


def secret_in_folder(folder: Path) -> str:
    path = folder / "secret"
    if not path.exists():
        # Linked into place whole, so that processes starting together all read the same one.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(_new_secret())
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    return path.read_text().strip()


def secret_in_database() -> str:
    from quizzes.models import Secret

    return Secret.objects.get_or_create(pk=1, defaults={"value": _new_secret()})[0].value


def _new_secret() -> str:
    return secrets.token_urlsafe(48)
