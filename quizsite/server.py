"""The production server."""

import os

from django.core.management import CommandError
from django.db import connections
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

THREADS_PER_WORKER = 4


def address_for(host: str, port: int) -> str:
    """The public address: `QUIZSITE_URL` where it is set, and otherwise where the server listens."""
    if host in ("0.0.0.0", "::") and not os.environ.get("QUIZSITE_URL"):
        raise CommandError(f"To serve other devices, set QUIZSITE_URL to the address they use: http://ADDRESS:{port}.")
    return os.environ.setdefault("QUIZSITE_URL", f"http://{host}:{port}").rstrip("/")


def serve(host: str, port: int) -> None:
    connections.close_all()
    Granian(
        "quizsite.wsgi:application",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        workers=min(os.cpu_count() or 1, 4),
        blocking_threads=THREADS_PER_WORKER,
        websockets=False,
        respawn_failed_workers=True,
        log_level=LogLevels.warning,
    ).serve()
