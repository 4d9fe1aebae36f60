"""Real Chromium, on plain http under a made-up host name, as on a home network."""

import os
import shutil
import subprocess
import sys
from functools import cache

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.screens import HOST, Room
from tests.servers import Server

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


def _room(browser, folder, command):
    with Server(folder, command, SHUFFLEUP_ALLOWED_HOSTS=HOST) as server:
        room = Room(browser, server)
        yield room
        room.close()
        assert (room.errors, server.stop()) == ([], "")


@pytest.fixture
def empty_room(browser, tmp_path):
    yield from _room(browser, tmp_path, "serve")


@pytest.fixture
def demo(browser, tmp_path):
    yield from _room(browser, tmp_path, "demo")
