"""The least that Django can do for a journey, on the same server and database settings: `python -m benchmarks.bare`."""

import json
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import get_token
from django.urls import path

from benchmarks.load import flat_out
from quizsite.environment import embedded_database
from tests.postgres import free_port

RADIOS = "".join(f'<input type="radio" name="q{q}" value="{value}">' for q in range(4) for value in range(5))


def form(request: HttpRequest) -> HttpResponse:
    if request.method == "GET":
        return HttpResponse(f'<input type="hidden" name="csrfmiddlewaretoken" value="{get_token(request)}">{RADIOS}')
    with connection.cursor() as cursor:
        cursor.execute("INSERT INTO responses VALUES (%s)", [json.dumps(request.POST.dict())])
    return HttpResponseRedirect("/saved/")


urlpatterns = [path("", form), path("saved/", lambda request: HttpResponse("Your answers have been saved."))]


def application() -> object:
    settings.configure(
        ALLOWED_HOSTS=["127.0.0.1"],
        DATABASES={"default": embedded_database(Path(os.environ["QUIZSITE_DATA"]))},
        MIDDLEWARE=["django.middleware.csrf.CsrfViewMiddleware"],
        ROOT_URLCONF=__name__,
        SECRET_KEY="for timing only",
    )
    return get_wsgi_application()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        with closing(sqlite3.connect(embedded_database(Path(folder))["NAME"])) as database:
            database.execute("CREATE TABLE responses (answers TEXT)")
        port = free_port()
        options = f"--interface wsgi --factory --workers 2 --blocking-threads 8 --log-level error --port {port}"
        command = [sys.executable, "-m", "granian", *options.split(), "benchmarks.bare:application"]
        with subprocess.Popen(command, env=os.environ | {"QUIZSITE_DATA": folder}) as server:
            try:
                time.sleep(3)
                print(flat_out(port, "/"))
            finally:
                server.terminate()
