"""Turning the environment's few variables into what the settings need."""

import os
import secrets
import sqlite3
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

# Where the server last listened, so that other commands print links that work.
ADDRESS_FILE = "address"
LOCK_WAIT_SECONDS = 30
# Before this version, SQLite's write-ahead log has a rare race that corrupts the database.
SAFE_WAL_VERSION = (3, 51, 3)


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
            "init_command": f"PRAGMA journal_mode={journal}; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
        },
    }


def shared_database(url: str) -> dict[str, Any]:
    if urlsplit(url).scheme not in ("postgres", "postgresql"):
        raise ImproperlyConfigured("DATABASE_URL must start with postgres://. Leave it unset to use SQLite.")
    database = environ.Env.db_url_config(url)
    options = {"connect_timeout": 5} | database.get("OPTIONS", {})
    return database | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True, "OPTIONS": options}


def mail_server(url: str) -> dict[str, Any]:
    if urlsplit(url).scheme not in ("smtp", "smtp+tls", "smtp+ssl", "smtps"):
        raise ImproperlyConfigured("EMAIL_URL must look like smtp+tls://user:password@host:587.")
    return {name: value for name, value in environ.Env.email_url_config(url).items() if value is not None}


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
