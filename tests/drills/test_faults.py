"""What goes wrong on a night, done to a real server."""

import contextlib
import http.client
import itertools
import json
import socket
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import httpx
import pytest

from shuffleup.data_dir import DATABASE_FILE
from tests.drills.waiting import first, showing
from tests.servers import SKIPPING, Server
from tests.services import PATIENCE_SECONDS, eventually

pytestmark = pytest.mark.drill
only_on_linux = pytest.mark.skipif(sys.platform != "linux", reason="It needs Linux's limits")

REBUY = 20_00


def assert_intact(server):
    with contextlib.closing(sqlite3.connect(server.data_dir / DATABASE_FILE)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert database.execute("PRAGMA foreign_key_check").fetchall() == []


def test_twenty_kills_in_bursts_of_commands_lose_none_and_double_none(laptop):
    before, keys, answered = laptop.state(), itertools.count(), {}
    entry = before["entries"][0]["id"]

    def rebuy(key):
        return laptop.do("rebuy", key=f"key {key}", entry=entry)["command"]

    def rebuys():
        return (laptop.state()["prize_pool"] - before["prize_pool"]) / REBUY

    def until_cut_off():
        """Gives the key that got no answer."""
        while True:
            key = next(keys)
            try:
                answered[key] = rebuy(key)
            except httpx.TransportError:
                return key

    laptop.do("pause")
    for kill in range(20):
        enough = len(answered) + 3 + kill % 5
        with ThreadPoolExecutor(4) as pool:
            senders = [pool.submit(until_cut_off) for _ in range(4)]
            try:
                eventually(lambda enough=enough: len(answered) >= enough)
            finally:
                laptop.kill()
        laptop.start()
        assert len(answered) <= rebuys() <= len(answered) + len(senders)
        answered.update({sender.result(): rebuy(sender.result()) for sender in senders})
        assert rebuys() == len(answered)

    assert {key: rebuy(key) for key in answered} == answered
    assert rebuys() == len(set(answered.values())) == next(keys)
    assert_intact(laptop)


@only_on_linux
def test_a_full_disk_refuses_clearly_and_harms_nothing(laptop):
    import resource

    pid, entry = laptop.process.pid, laptop.state()["entries"][0]["id"]
    laptop.do("pause")
    before, roomy = laptop.state(), resource.prlimit(pid, resource.RLIMIT_FSIZE)
    # Room for the first page of a command, so that its write is torn.
    most = (laptop.data_dir / f"{DATABASE_FILE}-wal").stat().st_size + 5_000

    resource.prlimit(pid, resource.RLIMIT_FSIZE, (most, roomy[1]))
    refused = laptop.post("rebuy", "again", entry=entry)
    assert refused.status_code == 422
    assert "Nothing was saved: the server's disk is full" in refused.json()["error"]
    assert laptop.state() == before
    assert laptop.http.get(laptop.links["TV"]).status_code == 200
    with laptop.stream() as snapshots:
        assert not first(snapshots)["clock"]["running"]
        resource.prlimit(pid, resource.RLIMIT_FSIZE, roomy)
        showing(snapshots, laptop.do("rebuy", key="again", entry=entry))
    after = laptop.state()
    assert after["prize_pool"] == before["prize_pool"] + REBUY

    resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, roomy[1]))
    assert laptop.post("bust", entry=entry).status_code == 422
    laptop.kill()
    laptop.start()
    assert laptop.state() == after
    assert_intact(laptop)


@only_on_linux
def test_it_starts_on_a_full_disk_and_serves_the_screens(laptop):
    import resource

    laptop.do("pause")
    before = laptop.state()
    laptop.kill()
    most = (laptop.data_dir / f"{DATABASE_FILE}-wal").stat().st_size
    roomy = resource.getrlimit(resource.RLIMIT_FSIZE)
    script = (
        f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, {(most, roomy[1])});"
        "from shuffleup.cli import main; main()"
    )
    laptop.program = [sys.executable, "-c", script]
    laptop.start()
    assert "disk is full" in laptop.banner
    assert laptop.state() == before
    with laptop.stream() as snapshots:
        assert not first(snapshots)["clock"]["running"]
        assert laptop.post("resume").status_code == 422
        resource.prlimit(laptop.process.pid, resource.RLIMIT_FSIZE, roomy)
        assert showing(snapshots, laptop.do("resume"))["clock"]["running"]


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


def test_setting_the_system_clock_back_does_not_lengthen_the_level(tmp_path):
    """Both web processes see the jump, and it must be made good only once."""

    def level_ends(snapshot):
        return (snapshot["clock"]["at"] + snapshot["clock"]["remaining"]) / 1000

    with (
        Server(tmp_path, "demo", program=SKIPPING) as server,
        Server(tmp_path, program=SKIPPING),
        server.stream() as snapshots,
    ):
        answer = server.do("penalise", entry=server.state()["entries"][0]["id"], rule=1)
        shown, before = showing(snapshots, answer), server.state()
        server.skip(-3600)
        mended = first(snapshots, lambda snapshot: snapshot["sequence"] > shown["sequence"])
        assert level_ends(mended) == pytest.approx(level_ends(shown) - 3600, abs=60)

        left = server.state()["clock"]["remaining_ms"]
        eventually(lambda: server.state()["clock"]["remaining_ms"] < left - 1_000)
        after = server.state()
        assert after["clock"]["level"] == before["clock"]["level"]
        assert after["clock"]["remaining_ms"] < before["clock"]["remaining_ms"]
        assert after["penalties"][0]["remaining_ms"] < before["penalties"][0]["remaining_ms"]
        assert server.do("pause")["command"] == mended["sequence"] + 1


@pytest.mark.parametrize("day", [(3, 29), (10, 25)], ids=["spring", "autumn"])
def test_a_change_of_daylight_saving_time_changes_nothing(make_night, time_machine, day):
    athens, change = ZoneInfo("Europe/Athens"), datetime(2026, *day, 1, tzinfo=UTC)
    start, later = (change + timedelta(minutes=minutes) for minutes in (-5, 2))
    assert start.astimezone(athens).utcoffset() != later.astimezone(athens).utcoffset()
    night = make_night(start=False, time_zone=athens.key)
    time_machine.move_to(start.astimezone(athens), tick=False)  # It sets the system's zone too.
    night.do("start")
    night.do("penalise", "Ann", rule=1, penalty="10 minutes")

    time_machine.move_to(later.astimezone(athens))
    assert night.clock() == ("level 1", "13:00")
    assert night.state()["penalties"][0]["remaining_ms"] == 3 * 60_000
    night.wait(13)
    assert night.clock() == ("level 2", "20:00")
