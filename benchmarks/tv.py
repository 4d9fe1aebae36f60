"""A TV's network traffic: a real browser, behind a relay that counts every byte both ways."""

import contextlib
import select
import socket
import socketserver
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.figures import Figure
from tests.browser.chromium import launch
from tests.browser.screens import HOST
from tests.servers import Server

_IDLE_SECONDS = 150  # two of the TV's reports


@contextlib.contextmanager
def _relay(port: int, sizes: list[int]) -> Iterator[int]:
    class Relay(socketserver.BaseRequestHandler):
        def handle(self) -> None:
            with socket.create_connection(("127.0.0.1", port)) as far, contextlib.suppress(OSError):
                while True:
                    ready = select.select([self.request, far], [], [])[0][0]
                    if not (data := ready.recv(65536)):
                        return
                    sizes.append(len(data))
                    (self.request if ready is far else far).sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        yield relay.server_address[1]
        relay.shutdown()


def measure() -> Iterator[Figure]:
    sizes: list[int] = []
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder), "demo", SHUFFLEUP_ALLOWED_HOSTS=HOST) as server,
        _relay(server.port, sizes) as port,
        sync_playwright() as playwright,
    ):
        if browser := launch(playwright):
            tv = browser.new_page()
            tv.goto(f"http://{HOST}:{port}/tv")
            tv.keyboard.press("Enter")
            tv.wait_for_timeout(3000)
            loaded = sum(sizes)
            yield Figure("The TV's page, video included", loaded / 1000, "kB", at_most=150)
            tv.wait_for_timeout(_IDLE_SECONDS * 1000)
            idle = (sum(sizes) - loaded) * 60 / _IDLE_SECONDS
            yield Figure("An idle TV, each minute", idle, "bytes", at_most=1000)
            browser.close()
