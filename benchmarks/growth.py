"""Whether a command costs more in a bigger field, or later in the night."""

import asyncio
import contextlib
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from random import Random
from typing import Any

from benchmarks.crowd import Crowd, Screen, milliseconds_since
from benchmarks.event import databases, hall
from benchmarks.figures import Figure

_COMMANDS, _ROUNDS = 20_000, 60
_ON_THE_FLOOR = 0.05  # the share of those commands, as in the event
_NOISE = 1.1


def measure() -> Iterator[Figure]:
    for database, variables in databases():
        with contextlib.ExitStack() as stack:
            servers = [
                stack.enter_context(hall(players, variables(processes=1)))
                for players in (100, 1_000, 1_000)
            ]
            for server in servers:
                server.do("start")
            small, big, late = asyncio.run(_costs(*map(Hall, servers)))
        for kind in small:
            yield Figure(f"{database}: {kind}, 100 players", small[kind], "ms")
            yield Figure("  times that, with 1,000", big[kind] / small[kind], "x", at_most=2)
            later = f"  times that, after {_COMMANDS:,} commands"
            yield Figure(later, late[kind] / big[kind], "x", at_most=_NOISE)


class Hall:
    """A tournament, with a director at its console and at its tables."""

    def __init__(self, server: Any) -> None:
        self.crowd = Crowd(server.port, server.code, server.token)
        self.cookies = "; ".join(f"{name}={value}" for name, value in server.http.cookies.items())
        self.seated: dict[int, list[int]] = defaultdict(list)
        for entry in server.state()["entries"]:
            self.seated[entry["table"]].append(entry["id"])
        self.times: dict[str, list[float]] = defaultdict(list)
        self._news = asyncio.Event()

    async def open(self, page: str) -> Screen:
        screen = await self.crowd.watch(page, self.cookies, lambda *_: self._news.set())
        await self.shown(1, screen)
        return screen

    async def shown(self, command: int, *screens: Screen) -> None:
        async with asyncio.timeout(30):
            while any(screen.sequence < command for screen in screens):
                self._news.clear()
                await self._news.wait()

    async def do(self, kind: str, *screens: Screen, **arguments: Any) -> int:
        began = time.perf_counter()
        number: int = (await self.crowd.command(kind, **arguments))["command"]
        await self.shown(number, *screens)
        self.times[kind].append(milliseconds_since(began))
        return number

    async def tap(self, table: int, screen: Screen) -> None:
        (kind, values), began = screen.next_tap(), time.perf_counter()
        number = await self.crowd.tap(f"table/{table}/{kind}", self.cookies, values)
        assert number, "the tap was refused"
        await self.shown(number, screen)
        self.times["a dealer's tap"].append(milliseconds_since(began))


async def _costs(*halls: Hall) -> list[dict[str, float]]:
    """Return median times. The halls take turns, so that changes in load affect them alike."""
    await _fill_journal(halls[-1])
    pages = ("table/2/live", "live", "console/live/floor", "live/tonight")
    screens = [[await each.open(page) for page in pages] for each in halls]
    for _ in range(_ROUNDS):
        for each, (dealer, *room) in zip(halls, screens, strict=True):
            entry = each.seated[1][0]
            await each.do("bust", *room, entry=entry)
            await each.do("rebuy", *room, entry=entry)
            for kind in ("penalise", "pause"):
                done = await each.do(kind, *room, entry=entry, rule=1)
                await each.do("undo", *room, command=done)
            for _ in range(3):
                await each.tap(2, dealer)
    return [{kind: statistics.median(ms) for kind, ms in each.times.items()} for each in halls]


async def _fill_journal(busy: Hall) -> None:
    """Fill the journal with hands, busts, rebuys and penalties, at all tables but the first."""
    rng, tables = Random(0), sorted(busy.seated)[1:]
    commands = -(-_COMMANDS // len(tables))
    for table in tables:
        on_the_floor = round(commands * _ON_THE_FLOOR / 4)
        for entry in rng.sample(busy.seated[table], on_the_floor):
            await busy.do("bust", entry=entry, offer=True)
            await busy.do("rebuy", entry=entry)
            penalty = (await busy.crowd.command("penalise", entry=entry, rule=1))["penalty"]
            await busy.do("lift_penalty", penalty=penalty, reason="Served")
        screen = await busy.open(f"table/{table}/live")
        for _ in range(commands - 4 * on_the_floor):
            await busy.tap(table, screen)
        screen.transport.close()
    await asyncio.sleep(30)  # Until then, the ends of the last penalties are news on the TV.
    busy.times.clear()
