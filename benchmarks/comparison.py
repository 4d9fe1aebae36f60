"""A pause on its way to the screens, here and in another commit, measured in turns.

BENCH_COMMIT names the commit, and is the last release by default. It is set up by its own run.py,
so it has its own packages.
"""

import asyncio
import contextlib
import os
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.crowd import Crowd, Screen
from benchmarks.figures import Figure
from tests.servers import ROOT, Server

_RELEASE, _TARGET = "3c477ea", 0.7
_COMMIT = os.environ.get("BENCH_COMMIT", _RELEASE)
_HOME_GAME = ("live", "console/live/floor", "table/1/live")  # Only the first of these is timed.
_SCREENS, _WARM_UP, _ROUNDS = 1_000, 5, 40
_BETWEEN_TAPS = 0.1


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as scratch, contextlib.ExitStack() as stack:
        if not (other := _exported(Path(scratch))):
            print(f"git does not have the commit {_COMMIT}, so it is not measured.")
            return
        servers: list[Any] = []
        for checkout in (ROOT, other):
            program = (sys.executable, checkout / "run.py")
            data = Path(scratch, f"data-{len(servers)}")
            servers.append(stack.enter_context(Server(data, "demo", program=program, cwd=checkout)))
            token = subprocess.check_output([*program, "token", "--data-dir", data], text=True)
            servers[-1].token = token.strip()
            servers[-1].sign_in()
        for name, pages, timed in (
            ("A pause to the TV", _HOME_GAME, 1),
            (f"A pause to the last of {_SCREENS:,} screens", ("live",) * _SCREENS, _SCREENS),
        ):
            here, there = asyncio.run(_medians(servers, pages, timed))
            yield Figure(f"{name}, here", here, "ms")
            yield Figure(f"  in {_COMMIT}", there, "ms")
            target = _TARGET if _COMMIT == _RELEASE else None
            yield Figure("  here, as a share of that", here / there, "x", at_most=target)


def _exported(scratch: Path) -> Path | None:
    archive, folder = scratch / "commit.zip", scratch / "commit"
    if subprocess.call(["git", "archive", "--output", archive, _COMMIT], cwd=ROOT):
        return None
    with zipfile.ZipFile(archive) as files:
        files.extractall(folder)
    return folder


class _Room:
    def __init__(self, server: Any) -> None:
        self._crowd = Crowd(server.port, server.code, server.token)
        self._cookies = "; ".join(f"{name}={value}" for name, value in server.http.cookies.items())
        self._waiting: set[Screen] = set()
        self._all_have_it = asyncio.Event()
        self.screens: list[Screen] = []
        self.delays: list[float] = []

    async def open(self, pages: tuple[str, ...]) -> None:
        self.screens = [await self._crowd.watch(page, self._cookies, self._note) for page in pages]
        while not all(screen.sequence for screen in self.screens):
            await asyncio.sleep(_BETWEEN_TAPS)

    def _note(self, screen: Screen, sequence: int) -> None:
        if screen in self._waiting and sequence > self._before:
            self._waiting.remove(screen)
            if not self._waiting:
                self.delays.append((time.perf_counter() - self._began) * 1000)
                self._all_have_it.set()

    async def time(self, kind: str, timed: int) -> None:
        await asyncio.sleep(_BETWEEN_TAPS)
        self._waiting, self._before = set(self.screens[:timed]), self.screens[0].sequence
        self._all_have_it.clear()
        self._began = time.perf_counter()
        async with asyncio.timeout(30):
            await self._crowd.command(kind)
            await self._all_have_it.wait()


async def _medians(servers: list[Any], pages: tuple[str, ...], timed: int) -> list[float]:
    rooms = [_Room(server) for server in servers]
    for room in rooms:
        await room.open(pages)
    for _ in range(_WARM_UP + _ROUNDS):
        for room in rooms:
            for kind in ("pause", "resume"):
                await room.time(kind, timed)
    for screen in (screen for room in rooms for screen in room.screens):
        screen.transport.close()
    return [statistics.median(room.delays[2 * _WARM_UP :: 2]) for room in rooms]
