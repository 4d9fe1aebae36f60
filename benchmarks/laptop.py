"""A home game on SQLite: the demo's 18 players, with a TV, a console and a dealer connected."""

import contextlib
import signal
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from queue import SimpleQueue
from typing import Any

import psutil

from benchmarks.figures import Figure
from tests.servers import ROOT, Server

ROUNDS = 40
STARTS = 5
_BETWEEN_TAPS = 0.1
_STREAMS = ("live", "console/live/floor", "table/1/live")


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        with Server(Path(folder), "demo") as server, contextlib.ExitStack() as screens:
            for page in (server.links["Director"], server.links["Dealer"], f"{server.url}/new"):
                server.http.get(page, follow_redirects=True).raise_for_status()
            queues = [SimpleQueue[tuple[float, int]]() for _ in _STREAMS]
            readers = [
                _read(screens.enter_context(server.stream(page)), queue)
                for page, queue in zip(_STREAMS, queues, strict=True)
            ]
            delays = sorted(_commands_to_tv(server, queues[0]))
            yield Figure("Command to TV, median", statistics.median(delays), "ms", at_most=30)
            yield Figure("Command to TV, 95th percentile", delays[len(delays) * 95 // 100], "ms")
            memory = psutil.Process(server.process.pid).memory_info().rss / 1e6
            yield Figure("Resident memory after those commands", memory, "MB", at_most=100)

            began = time.perf_counter()
            server.stop(signal.SIGTERM if sys.platform == "win32" else signal.SIGINT)
            stopped = time.perf_counter() - began
            yield Figure("Ctrl-C to exit, with screens connected", stopped, "s", at_most=2)
            for reader in readers:
                reader.join()
        slowest = max(_start(Path(folder)) for _ in range(STARTS))
        yield Figure(f"A later start to a first page, slowest of {STARTS}", slowest, "s", at_most=3)


def _read(snapshots: Iterator[Any], arrivals: SimpleQueue[tuple[float, int]]) -> threading.Thread:
    def note_arrivals() -> None:
        for snapshot in snapshots:
            arrivals.put((time.perf_counter(), snapshot["sequence"]))

    thread = threading.Thread(target=note_arrivals, daemon=True)
    thread.start()
    return thread


def _commands_to_tv(server: Any, arrivals: SimpleQueue[tuple[float, int]]) -> list[float]:
    """Time each command, from sending it until the TV's stream has delivered its effect."""
    delays = []

    def timed(kind: str, **arguments: int) -> int:
        time.sleep(_BETWEEN_TAPS)
        began = time.perf_counter()
        command: int = server.do(kind, **arguments)["command"]
        while (arrival := arrivals.get(timeout=10))[1] < command:
            pass
        delays.append((arrival[0] - began) * 1000)
        return command

    entries = [entry["id"] for entry in server.state()["entries"]]
    server.do("rebuy", entry=entries[0])  # This one also fetches the token.
    for number in range(ROUNDS):
        entry = entries[number % len(entries)]
        timed("pause")
        timed("resume")
        timed("undo", command=timed("penalise", entry=entry, rule=1))
        timed("bust", entry=entry)
        timed("rebuy", entry=entry)
    return delays


def _start(folder: Path) -> float:
    began = time.perf_counter()
    with Server(folder, program=[sys.executable, ROOT / "run.py"]) as server:
        server.http.get(server.links["Director"], follow_redirects=True).raise_for_status()
        return time.perf_counter() - began
