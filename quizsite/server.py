"""The production server."""

import os
import socket
from contextlib import suppress

from django.conf import settings
from django.db import connections
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from quizsite.environment import ADDRESS_FILE
from quizzes.errors import Refused

MOST_WORKERS = 4
THREADS_PER_WORKER = 8


def claim(host: str, port: int) -> str:
    """Check that the port is free, and give the public address: `QUIZSITE_URL`, or else where the server listens."""
    if host in ("0.0.0.0", "::") and not os.environ.get("QUIZSITE_URL"):
        raise Refused(f"To serve other devices, set QUIZSITE_URL to the address they will use: http://ADDRESS:{port}")
    try:
        # The server would quietly share a port with another copy of itself.
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except (OSError, OverflowError) as error:
        raise Refused(f"Cannot listen on {host} port {port}: {error}. Try another --port.") from None
    if not os.environ.get("QUIZSITE_URL"):
        os.environ["QUIZSITE_URL"] = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
        with suppress(OSError):  # a full disk must not stop the server from saying so
            (settings.DATA_FOLDER / ADDRESS_FILE).write_text(os.environ["QUIZSITE_URL"])
    return os.environ["QUIZSITE_URL"].rstrip("/")


def serve(host: str, port: int) -> None:
    connections.close_all()
    Granian(
        "quizsite.worker:application",
        address=host if ":" in host else socket.gethostbyname(host),
        port=port,
        interface=Interfaces.WSGI,
        workers=min(os.cpu_count() or 1, MOST_WORKERS),
        blocking_threads=THREADS_PER_WORKER,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=10,
        log_level=LogLevels.error,
    ).serve()
