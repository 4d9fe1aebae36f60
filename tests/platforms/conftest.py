"""Without its programs a test here is skipped, which tests/conftest.py makes a failure in CI."""

import os
import subprocess

import pytest

from tests.platforms.programs import required
from tests.platforms.proxy import proxy_to
from tests.servers import SKIPPING, Server, migrated


@pytest.fixture(scope="session")
def display():
    """The name of a virtual screen."""
    reading, writing = os.pipe()
    command = [required("Xvfb"), "-displayfd", str(writing), "-screen", "0", "1920x1200x24"]
    with subprocess.Popen([*command, "-nolisten", "tcp"], pass_fds=[writing]) as screen:
        os.close(writing)
        with os.fdopen(reading) as number:
            name = f":{number.readline().strip()}"
        yield name
        screen.terminate()


@pytest.fixture
def server(tmp_path):
    folder = migrated(tmp_path / "data")
    with Server(folder, program=SKIPPING, SHUFFLEUP_ALLOWED_HOSTS=".test") as server:
        yield server
        assert server.stop() == ""


@pytest.fixture
def proxy(server):
    with proxy_to(server) as port:
        yield port
