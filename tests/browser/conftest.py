"""Real Chromium, on plain http under a made-up host name, as on a home network."""

import contextlib

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import launch
from tests.browser.screens import HOST, Room
from tests.servers import SKIPPING, Server, migrated

_NO_BROWSER = "Browser tests were skipped: no Chromium was found, and none could be installed."
expect.set_options(timeout=15_000)


# Playwright keeps an event loop running, under which Django refuses to use its database.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright) or pytest.skip(_NO_BROWSER)


@pytest.fixture
def open_room(browser, tmp_path):
    with contextlib.ExitStack() as stack:

        def close(room):
            room.close()
            assert (room.errors, room.server.stop()) == ([], "")

        def open_(command, **options):
            folder = migrated(tmp_path / "data")
            server = Server(folder, command, SHUFFLEUP_ALLOWED_HOSTS=HOST, **options)
            room = Room(browser, stack.enter_context(server))
            stack.callback(close, room)
            return room

        yield open_


@pytest.fixture
def empty_room(open_room):
    return open_room("serve", program=SKIPPING)


@pytest.fixture
def demo(open_room):
    return open_room("demo", program=SKIPPING)
