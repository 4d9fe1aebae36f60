"""Real Chromium, on plain http under a made-up host name, as on a home network."""

import contextlib
import os
import shutil
import subprocess
import sys
from functools import cache

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.screens import HOST, Room
from tests.servers import Server, run

FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
]
expect.set_options(timeout=15_000)


@cache
def _download_chromium():
    command = [sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"]
    try:
        subprocess.run(command, capture_output=True, timeout=300)
    except subprocess.TimeoutExpired:
        return


def _launch(playwright):
    names = [os.environ.get("SHUFFLEUP_TEST_BROWSER", "chromium"), "chromium-browser"]
    on_path = [{"executable_path": path} for path in map(shutil.which, names) if path]
    for choice in [*on_path, {}, {"channel": "chrome"}, {"channel": "msedge"}, None]:
        if choice is None:
            _download_chromium()
        try:
            return playwright.chromium.launch(args=FLAGS, **(choice or {}))
        except Error:
            continue
    pytest.skip("Browser tests were skipped: no Chromium was found, and none could be installed.")


# Playwright keeps an event loop running, under which Django refuses to use its database.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield _launch(playwright)


@pytest.fixture(scope="session")
def _blank_data(tmp_path_factory):
    """A migrated data folder and its token, which take longer to make than to copy."""
    folder = tmp_path_factory.mktemp("blank")
    return folder, run("token", "--data-dir", folder).stdout.strip()


@pytest.fixture
def open_room(browser, tmp_path, _blank_data):
    with contextlib.ExitStack() as stack:

        def close(room):
            room.close()
            assert (room.errors, room.server.stop()) == ([], "")

        def open_(command, **options):
            folder = shutil.copytree(_blank_data[0], tmp_path / "data")
            server = Server(folder, command, SHUFFLEUP_ALLOWED_HOSTS=HOST, **options)
            server.token = _blank_data[1]
            room = Room(browser, stack.enter_context(server))
            stack.callback(close, room)
            return room

        yield open_


@pytest.fixture
def empty_room(open_room):
    return open_room("serve")


@pytest.fixture
def demo(open_room):
    return open_room("demo")
