"""Screens that misbehave: one that never reads, and a thousand at once."""

import contextlib
import http.client
import json
import os
import signal
import socket

import pytest

from tests.drills.clubs import (
    frozen,
    only_on_linux,
    serving_pids,
)
from tests.drills.waiting import first, showing
from tests.servers import Server, migrated
from tests.services import PATIENCE_SECONDS, eventually, is_open

pytestmark = [pytest.mark.drill, only_on_linux]


@pytest.fixture
def server(either_database, tmp_path):
    """A laptop, or two web processes on PostgreSQL."""
    with Server(migrated(tmp_path), "demo", **either_database) as server:
        if either_database:
            server.stop()
            server.variables["SHUFFLEUP_PROCESSES"] = "2"
            server.start()
        yield server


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


def snapshots_on(link):
    with http.client.HTTPResponse(link) as response:
        response.begin()
        assert response.status == 200
        yield from (json.loads(line[6:]) for line in response if line.startswith(b"data: {"))


def read_up_to(snapshots, sequence):
    """Their sequence numbers, as far as this one."""
    seen = []

    def is_there(snapshot):
        seen.append(snapshot["sequence"])
        return sequence in seen

    first(snapshots, is_there)
    return seen


def a_screen_on_each_process(room, server, *options):
    """Either process may accept a connection, so the other is held still meanwhile."""
    links, pids = [], serving_pids(server)
    for pid in pids:
        with contextlib.ExitStack() as others:
            for other in set(pids) - {pid}:
                others.enter_context(frozen(other))
            links.append(room.enter_context(screen(server, *options)))
            assert links[-1].recv(1, socket.MSG_PEEK)
    return links


def test_a_screen_that_never_reads_holds_up_no_other(server):
    # Left alone, loopback's buffers would swallow megabytes before the server noticed.
    narrow = (socket.SOL_SOCKET, socket.SO_RCVBUF, 1), (socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
    with contextlib.ExitStack() as room:
        stuck = a_screen_on_each_process(room, server, *narrow)
        reading = [snapshots_on(link) for link in a_screen_on_each_process(room, server)]
        commands = sent = 0
        while sent < 400_000:
            answer = server.do("announce", text=f"Notice {commands}")
            sent += min(len(json.dumps(showing(snapshots, answer))) for snapshots in reading)
            commands += 1
        # They were really stuck, for they missed some; and once they read, they get the latest.
        for link in stuck:
            assert len(read_up_to(snapshots_on(link), answer["command"])) < commands * 0.75


@pytest.fixture
def many_open_files():
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2_048), hard))
    yield
    resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))


@pytest.mark.usefixtures("many_open_files")
def test_a_thousand_screens_reconnect_at_once_after_a_restart(server):
    def connect_a_thousand():
        return [room.enter_context(screen(server)) for _ in range(1_000)]

    latest = server.do("pause")["command"]
    with contextlib.ExitStack() as room:
        _, *others = serving_pids(server)
        assert all(link.recv(1) for link in connect_a_thousand())
        os.kill(server.process.pid, signal.SIGSTOP)  # so that it replaces none of the others
        for pid in others:
            os.kill(pid, signal.SIGKILL)
        server.kill()
    eventually(lambda: not is_open(server.port))
    server.start()
    with contextlib.ExitStack() as room:
        links = a_screen_on_each_process(room, server) + connect_a_thousand()
        streams = [snapshots_on(link) for link in links]
        assert [first(stream)["sequence"] for stream in streams] == [latest] * len(links)
        answer = server.do("resume")
        assert all(showing(stream, answer)["clock"]["running"] for stream in streams)
        assert server.logged == []
