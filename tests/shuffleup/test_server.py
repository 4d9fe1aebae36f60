"""The real server, in a process of its own."""

import re
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest

from tests.servers import Server, migrated


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    with Server(migrated(tmp_path_factory.mktemp("data")), "demo") as server:
        yield server
        assert server.stop() == ""


@pytest.fixture
def own_server(tmp_path):
    with Server(migrated(tmp_path), "demo") as server:
        yield server


def test_the_demo_prints_its_links_and_a_qr_code(shared_server):
    server = shared_server
    assert server.links.keys() == {"Director", "TV", "Dealer"}
    assert "█" in server.banner
    for name, link in server.links.items():
        expected = "<title>Table 1" if name == "Dealer" else "Friday Night"
        assert expected in server.http.get(link, follow_redirects=True).text, name
    state = server.state()
    assert (state["status"], state["clock"]["running"]) == ("running", True)
    assert sorted(entry["table"] for entry in state["entries"]) == [1] * 9 + [2] * 9


def test_a_stream_opens_with_a_snapshot_and_follows_commands(shared_server):
    with shared_server.stream() as snapshots:
        assert next(snapshots)["clock"]["running"]
        pause = shared_server.do("pause")["command"]
        pushed = next(snapshots)
        assert (pushed["sequence"], pushed["clock"]["running"]) == (pause, False)
    shared_server.do("resume")


def test_a_new_level_is_pushed_with_no_command(shared_server):
    clock = shared_server.state()["clock"]
    shared_server.do("add_time", seconds=2 - clock["remaining_ms"] // 1000)
    with shared_server.stream() as snapshots:
        assert any(snapshot["clock"]["level"] == clock["level"] + 1 for snapshot in snapshots)


def test_two_directors_busting_one_player_give_one_bust(shared_server):
    entry = shared_server.state()["entries"][0]["id"]
    shared_server.do("rebuy", entry=entry)
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: shared_server.post("bust", entry=entry), range(8)))
    assert sorted(answer.status_code for answer in answers) == [200] + [422] * 7
    assert sum("is already out" in answer.json().get("error", "") for answer in answers) == 7


def test_a_double_tap_that_races_itself_acts_once(shared_server):
    before = shared_server.state()
    entry = before["entries"][1]["id"]
    shared_server.post("resume")
    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(lambda _: shared_server.post("rebuy", "same", entry=entry), range(8))
        assert len({answer.json()["command"] for answer in answers}) == 1
    assert shared_server.state()["prize_pool"] == before["prize_pool"] + 20_00


def test_an_oversized_body_is_refused(shared_server):
    assert shared_server.post("enter", name="x" * 2_700_000).status_code == 413


def test_a_command_through_another_process_reaches_the_screens(own_server):
    with Server(own_server.data_dir) as other, own_server.stream() as snapshots:
        next(snapshots)
        other.code = own_server.code
        other.do("pause")
        assert not next(snapshots)["clock"]["running"]


@pytest.mark.drill
def test_kill_9_in_a_burst_loses_nothing_and_doubles_nothing(own_server):
    server, before = own_server, own_server.state()
    entry, acknowledged, under_way = before["entries"][0]["id"], {}, threading.Event()
    server.do("rebuy", entry=entry)

    def rebuy(key):
        try:
            acknowledged[key] = server.post("rebuy", key, entry=entry).json()["command"]
        except httpx.TransportError:
            return
        if len(acknowledged) >= 10:
            under_way.set()

    keys = [f"key {number}" for number in range(60)]
    with server.stream() as snapshots:
        first = next(snapshots)
    with ThreadPoolExecutor(4) as pool:
        pool.map(rebuy, keys)
        assert under_way.wait(60)
        server.kill()
    server.start()

    assert server.state()["prize_pool"] >= before["prize_pool"] + (1 + len(acknowledged)) * 20_00
    retried = {key: server.post("rebuy", key, entry=entry).json()["command"] for key in keys}
    assert acknowledged.items() <= retried.items()
    assert server.state()["prize_pool"] == before["prize_pool"] + 61 * 20_00
    with server.stream() as snapshots:
        last = next(snapshots)
    anchor, clock = first["clock"], last["clock"]
    assert clock["played"] - anchor["played"] == pytest.approx(clock["at"] - anchor["at"], abs=2)
    assert clock["at"] + clock["remaining"] == pytest.approx(
        anchor["at"] + anchor["remaining"], abs=2
    )


@pytest.mark.drill
def test_the_clock_and_a_penalty_keep_time_while_the_server_is_down(tmp_path):
    def stopped_at(moment):
        script = (
            f"import time_machine; time_machine.travel('2026-03-06 {moment}Z', tick=False).start();"
            "from shuffleup.cli import main; main()"
        )
        return [sys.executable, "-c", script]

    with Server(migrated(tmp_path), "demo", program=stopped_at("20:00")) as server:
        server.do("penalise", entry=server.state()["entries"][0]["id"], rule=1)
        server.kill()
        server.program = stopped_at("20:24")  # 13 minutes of level 4, a break of 10, and one more
        server.start()
        state = server.state()
    assert (state["clock"]["level"], state["clock"]["remaining_ms"]) == (5, 19 * 60_000)
    assert state["penalties"][0]["remaining_ms"] == 60_000


def test_a_server_that_logs_more_than_a_pipe_holds_is_not_held_up(tmp_path):
    script = (
        "from django.core.signals import request_started;"
        "request_started.connect(lambda **_: print('x' * 200_000, flush=True), weak=False);"
        "from shuffleup.cli import main; main()"
    )
    with Server(migrated(tmp_path), program=[sys.executable, "-c", script]) as server:
        assert server.stop() == "x" * 200_000 + "\n"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these to one process")
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.drill
def test_it_stops_cleanly_with_screens_connected_and_the_demo_leaves_nothing(how):
    with Server(None, "demo") as server, server.stream() as snapshots:
        folder = Path(re.search("Your data is in (.*)", server.banner)[1])
        assert next(snapshots)
        assert folder.is_dir()
        assert server.stop(how) == ""
        assert list(snapshots) == []  # It was ended properly, and not cut off by a time-out.
    assert (server.process.returncode, folder.exists()) == (0, False)
