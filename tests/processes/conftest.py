import shutil
import uuid

import psycopg
import pytest

from tests.postgres import find_pg_ctl, running_postgres
from tests.processes.site import Site
from tests.support import require


@pytest.fixture(scope="session")
def _opened_once(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("opened"))
    return site.folder, site.open_mviv()


@pytest.fixture
def site(_opened_once, tmp_path):
    """A data folder with the MVIV quiz open as the round `ward`."""
    return Site(shutil.copytree(_opened_once[0], tmp_path / "site"))


@pytest.fixture
def quiz_path(_opened_once):
    return _opened_once[1]


@pytest.fixture(scope="module")
def postgres():
    require(find_pg_ctl(), "PostgreSQL is not installed")
    with running_postgres() as server:
        yield server


@pytest.fixture
def database_url(postgres):
    name = f"site_{uuid.uuid4().hex}"
    with psycopg.connect(postgres.url(), autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return postgres.url(name)
