"""Without its programs a drill is skipped, which tests/conftest.py makes a failure in CI."""

import importlib

import pytest

from tests import services
from tests.servers import Server, migrated


def _require(programs, module):
    if missing := [name for name in programs if not services.program(name)]:
        pytest.skip(f"Not installed: {', '.join(missing)}")
    try:
        importlib.import_module(module)
    except ImportError as error:
        pytest.skip(f"Cannot load {module}: {error}")


@pytest.fixture(scope="session")
def postgres():
    _require(["initdb", "postgres", "pg_isready", "psql"], "psycopg")
    with services.Postgres() as service:
        yield service


@pytest.fixture
def redis():
    _require(["redis-server"], "redis")
    with services.Redis() as service:
        yield service


@pytest.fixture
def caddy():
    """Call it with a domain and the port of the server behind it."""
    _require(["caddy", "openssl"], "ssl")
    return services.Caddy


@pytest.fixture
def database(postgres):
    """The variables that point a process at an empty database."""
    return {"DATABASE_URL": postgres.new_database()}


@pytest.fixture
def laptop(tmp_path):
    with Server(migrated(tmp_path / "laptop"), "demo") as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def either_database(request):
    return request.getfixturevalue("database") if request.param == "postgresql" else {}
