import gc
import os
from pathlib import Path

import pytest
from django.core.cache import caches
from django.db import connection
from django.test import Client
from hypothesis import settings

from tests import databases
from tests.nights import Night
from tournaments.access import directors

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--ids", type=int, default=0, help="another seed for where ids start")
    parser.addoption("--pictures", type=Path, help="a folder for the tour's screenshots")
    parser.addoption("--one-night", action="store_true", help="only one night in the browser")


def pytest_ignore_collect(collection_path, config):
    if config.getoption("one_night") and collection_path.match("tests/browser/test_*.py"):
        return collection_path.stem != "test_self_dealt_night"
    return None


def pytest_collection_finish():
    """Keep the garbage collector from scanning the imported modules again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


def pytest_collection_modifyitems(items):
    if connection.vendor != "postgresql":
        items[:] = [item for item in items if not item.get_closest_marker("postgresql")]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """In CI a skip fails, unless the test reads sample files that are no part of the project."""
    report = yield
    if report.skipped and os.environ.get("CI") and not item.get_closest_marker("samples"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr[2]}"
    return report


@pytest.fixture(autouse=True)
def _no_lucky_order(request):
    uses_database = {"db", "transactional_db", "live_server"} & set(request.fixturenames)
    if uses_database or request.node.get_closest_marker("django_db"):
        request.getfixturevalue("db")
        databases.start_ids(request.config.getoption("ids"))


@pytest.fixture(autouse=True)
def _no_guesses_yet():
    for cache in caches.all():
        cache.clear()


@pytest.fixture
def make_night(db, time_machine):
    return lambda *args, **kwargs: Night(time_machine, *args, **kwargs)


@pytest.fixture
def night(make_night):
    """Ann, Bo, Cy and Di in seats 1 to 4 of one table, with the clock just started."""
    return make_night()


@pytest.fixture
def director(db):
    client = Client()
    client.force_login(directors.first_director())
    return client
