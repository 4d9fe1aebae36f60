"""Screens that misbehave: one that never reads, and a thousand at once."""

import contextlib
import http.client
import json
import socket

import pytest

from tests.drills.clubs import (
    only_on_linux,
)
from tests.drills.waiting import first, showing
from tests.services import PATIENCE_SECONDS

pytestmark = pytest.mark.drill


@contextlib.contextmanager
def screen(server, *options):
    """A socket that has asked for the TV's stream, and has read nothing yet."""
    with socket.socket() as link:
        for option in options:
            link.setsockopt(*option)
        link.settimeout(PATIENCE_SECONDS)
        link.connect(("127.0.0.1", server.port))
        link.sendall(f"GET /t/{server.code}/live HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
        yield link


def read_up_to(link, sequence):
    """The sequence numbers of the snapshots on a `screen`, as far as this one."""
    seen = []

    def is_there(line):
        if line.startswith(b"data: {"):
            seen.append(json.loads(line[6:])["sequence"])
        return sequence in seen

    with http.client.HTTPResponse(link) as response:
        response.begin()
        assert response.status == 200
        first(response, is_there)
    return seen


@only_on_linux
def test_a_screen_that_never_reads_holds_up_no_other(laptop):
    # Left alone, loopback's buffers would swallow megabytes before the server noticed.
    narrow = (socket.SOL_SOCKET, socket.SO_RCVBUF, 1), (socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
    with screen(laptop, *narrow) as stuck, laptop.stream() as snapshots:
        assert stuck.recv(1, socket.MSG_PEEK)
        commands = sent = 0
        while sent < 400_000:
            answer = laptop.do("announce", text=f"Notice {commands}")
            sent += len(json.dumps(showing(snapshots, answer)))
            commands += 1
        # It was really stuck, for it missed some; and once it reads, it gets the latest.
        assert len(read_up_to(stuck, answer["command"])) < commands * 0.75


@pytest.fixture
def many_open_files():
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2_048), hard))
    yield
    resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))


@only_on_linux
@pytest.mark.usefixtures("many_open_files")
def test_a_thousand_screens_reconnect_at_once_after_a_restart(laptop):
    def connect_a_thousand():
        return [room.enter_context(screen(laptop)) for _ in range(1_000)]

    latest = laptop.do("pause")["command"]
    with contextlib.ExitStack() as room:
        assert all(link.recv(1) for link in connect_a_thousand())
        laptop.kill()
    laptop.start()
    with contextlib.ExitStack() as room:
        assert [read_up_to(link, latest) for link in connect_a_thousand()] == [[latest]] * 1_000
        laptop.do("resume")
        assert laptop.stop() == ""
