import re
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager
from random import Random

import pytest

from tests.postgres import free_port
from tests.processes.site import ROOT, Site, Visitor
from tests.support import require


@contextmanager
def documented_proxy(folder, port, site_port):
    """nginx with the configuration in the docs, moved to loopback. Gives a TLS context that trusts it."""
    nginx = require(shutil.which("nginx") or shutil.which("/usr/sbin/nginx"), "nginx is not installed")
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out certificate.pem -subj /CN=127.0.0.1"
    subprocess.run([*certify.split(), "-addext", "subjectAltName=IP:127.0.0.1"], cwd=folder, check=True)
    server = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/guides/host-a-site.md").read_text(), re.DOTALL)[1]
    for documented, here in {"443": f"127.0.0.1:{port}", ":8000": f":{site_port}", "/etc/ssl/quizsite": folder}.items():
        server = server.replace(documented, str(here), 1 if documented == "443" else -1)
    paths = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    main = f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ access_log off; {paths} {server} }}"
    (folder / "nginx.conf").write_text(main)
    with subprocess.Popen([nginx, "-e", "stderr", "-c", folder / "nginx.conf"]) as process:
        try:
            for _ in range(100):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield ssl.create_default_context(cafile=folder / "certificate.pem")
        finally:
            process.terminate()


def test_the_documented_proxy_serves_respondents_and_organisers_over_tls(site, quiz_path, tmp_path):
    port = free_port()
    site = Site(site.folder, QUIZSITE_URL=f"https://127.0.0.1:{port}", DJANGO_SUPERUSER_PASSWORD="owner-password")
    site.run("createsuperuser", "--no-input", "--username", "owner", "--email", "owner@example.org")

    with site.serving() as server, documented_proxy(tmp_path, port, server.port) as tls, Visitor(port, tls=tls) as user:
        form = user.get(quiz_path)
        feedback = user.post(quiz_path, form.filled_in(Random(0)))
        front_page = user.log_in("owner", "owner-password")

    assert "Secure" in form.headers["Set-Cookie"]
    assert "have been saved" in feedback.text
    assert feedback.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert (front_page.status, front_page.path) == (200, "/admin/")


def test_the_deployment_check_is_clean(tmp_path):
    site = Site(tmp_path, QUIZSITE_URL="https://quiz.example.org")

    assert site.run("check", "--deploy", "--fail-level", "DEBUG") == "System check identified no issues (2 silenced)."


@pytest.mark.parametrize(
    ("variable", "value"),
    [("QUIZSITE_URL", "quiz.example.org"), ("DATABASE_URL", "mysql://127.0.0.1/quiz"), ("EMAIL_URL", "127.0.0.1:25")],
)
def test_a_bad_setting_is_named_in_one_line(tmp_path, variable, value):
    result = Site(tmp_path, **{variable: value}).attempt("import_quiz", "mviv")

    assert result.returncode == 1
    assert re.fullmatch(rf"{variable} must .*\n", result.stderr)
