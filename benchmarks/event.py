"""A seeded event through real HTTP: 1,000 players, 112 tables dealing, and 1,000 open screens."""

import asyncio
import contextlib
import os
import re
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import Any

import httpx
import psutil

from benchmarks.crowd import Crowd, Screen, milliseconds_since
from benchmarks.figures import Figure
from tests.servers import Server
from tests.services import Postgres, program

PLAYERS = int(os.environ.get("BENCH_PLAYERS", "1000"))  # with as many screens
A_SECOND, SECONDS = PLAYERS / 50, int(os.environ.get("BENCH_SECONDS", "60"))
_ON_THE_FLOOR = 0.05  # the share of commands that are not a dealer's taps
_TAPS_IN_A_HAND = 19
_TVS, _CONSOLES = 8, ("floor", "floor", "floor", "log")


def databases() -> Iterator[tuple[str, Callable[..., dict[str, str]]]]:
    """Yield each database's name, and a function that returns a new server's environment."""
    yield "SQLite", lambda processes: {}
    if not program("postgres"):
        print("PostgreSQL is not installed, so it is not measured.")
        return
    with Postgres(durable=True) as postgres:
        yield (
            "PostgreSQL",
            lambda processes: {
                "DATABASE_URL": postgres.new_database(),
                "SHUFFLEUP_PROCESSES": str(processes),
            },
        )


@contextlib.contextmanager
def hall(players: int, variables: dict[str, str]) -> Iterator[Any]:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), **variables) as server:
        server.submit(
            "/new", names="\n".join(f"Player {n:04}" for n in range(players)), rebuys="always"
        )
        yield server


def measure() -> Iterator[Figure]:
    for database, variables in databases():
        with hall(PLAYERS, variables(processes=2)) as server:
            server.do("draw")
            yield Figure(
                f"{database}: drawing {PLAYERS:,} seats",
                _slowest(server.do, "draw"),
                "ms",
                at_most=1000,
            )
            server.do("start")
            console = f"{server.url}/t/{server.code}/console/"
            server.http.get(console)
            opened = _slowest(server.http.get, console) + _slowest(
                server.http.get, f"{console}find?q=77"
            )
            yield Figure(f"{database}: the console, and a search in it", opened, "ms", at_most=200)

            event = _Event(server)
            delays = asyncio.run(event.play())
            everything = sorted(delay for kind in delays.values() for delay in kind)
            name = f"{database}: command to its last screen"
            yield Figure(f"{name}, median", statistics.median(everything), "ms", at_most=100)
            yield Figure(f"{name}, 99%", everything[len(everything) * 99 // 100], "ms", at_most=300)
            yield Figure(
                f"{database}: the same for the floor's commands",
                statistics.median(delays["floor"]),
                "ms",
            )
            yield Figure(f"{database}: errors", event.errors, "", at_most=0)
            parent = psutil.Process(server.process.pid)
            memory = max(process.memory_info().rss for process in (parent, *parent.children()))
            yield Figure(f"{database}: the largest web process", memory / 1e6, "MB", at_most=200)


def _slowest(action: Any, argument: str) -> float:
    times = []
    for _ in range(5):
        began = time.perf_counter()
        action(argument)
        times.append(milliseconds_since(began))
    return max(times)


class _Event:
    def __init__(self, server: Any) -> None:
        self.server, self.rng, self.errors = server, Random(0), 0
        self.crowd = Crowd(server.port, server.code, server.token)
        self.arrivals: dict[Screen, list[tuple[int, float]]] = defaultdict(list)
        self.sent: list[tuple[str, int, float, list[Screen]]] = []
        self.seated: dict[int, list[int]] = defaultdict(list)
        for entry in server.state()["entries"]:
            self.seated[entry["table"]].append(entry["id"])
        self.cookies = {table: self._dealers_cookies(table) for table in self.seated}
        self.busy: set[int] = set()

    def _dealers_cookies(self, table: int) -> str:
        sheet = self.server.http.get(f"{self.server.url}/t/{self.server.code}/console/link/{table}")
        with httpx.Client(trust_env=False) as tablet:
            tablet.get(re.findall(r'class="address">(.+?)<', sheet.text)[0], follow_redirects=True)
            return _header(tablet.cookies)

    async def play(self) -> dict[str, list[float]]:
        def note(screen: Screen, sequence: int) -> None:
            self.arrivals[screen].append((sequence, time.perf_counter()))

        watch, director = self.crowd.watch, _header(self.server.http.cookies)
        self.dealers = {t: await watch(f"table/{t}/live", c, note) for t, c in self.cookies.items()}
        await self._get_under_way()
        self.everyone = [await watch(f"console/live/{tab}", director, note) for tab in _CONSOLES]
        self.everyone += [await watch("live", "", note) for _ in range(_TVS)]
        for phone in range(PLAYERS - len(self.dealers) - len(self.everyone)):
            tab = "tonight" if phone % 20 else self.rng.choice(["players", "levels"])
            self.everyone.append(await watch(f"live/{tab}", "", note))
        screens = [*self.everyone, *self.dealers.values()]
        async with asyncio.timeout(120):
            while not all(screen.sequence for screen in screens):
                await asyncio.sleep(0.1)

        # Commands leave on a schedule, whether or not the earlier ones have been answered.
        began, moments = (
            time.perf_counter(),
            (self.rng.uniform(0, SECONDS) for _ in range(round(A_SECOND * SECONDS))),
        )
        async with asyncio.timeout(SECONDS + 60), asyncio.TaskGroup() as commands:
            for moment in sorted(moments):
                await asyncio.sleep(began + moment - time.perf_counter())
                table = self.rng.choice([t for t in self.dealers if t not in self.busy] or [1])
                self.busy.add(table)
                commands.create_task(
                    self._at(table, self.rng.random() < _ON_THE_FLOOR, began + moment)
                )
        await asyncio.sleep(3)
        self.errors += sum(screen.is_lost for screen in screens)
        for screen in screens:
            screen.transport.close()
        return self._delays()

    async def _get_under_way(self) -> None:
        """Leave each table somewhere in a hand. From a fresh start, none would finish one."""
        for table, dealer in self.dealers.items():
            await _until_shown(dealer, 1)
            for _ in range(self.rng.randrange(_TAPS_IN_A_HAND)):
                await _until_shown(dealer, await self._tap(table))

    async def _tap(self, table: int) -> int:
        kind, values = self.dealers[table].next_tap()
        return await self.crowd.tap(f"table/{table}/{kind}", self.cookies[table], values)

    async def _at(self, table: int, on_the_floor: bool, due: float) -> None:
        dealer = self.dealers[table]
        if on_the_floor:
            between_hands = b"do/deal" in dealer.latest and len(self.seated[table]) > 6
            kind = "bust" if between_hands else self.rng.choice(["rebuy", "rebuy", "penalise"])
            entry = self.seated[table].pop() if between_hands else self.seated[table][0]
            number = (await self.crowd.command(kind, entry=entry, rule=1, penalty="5")).get(
                "command", 0
            )
            # A player's second penalty does not show at the table until the first is over.
            concerned = [*self.everyone, dealer] if kind != "penalise" else self.everyone
        else:
            number, concerned = await self._tap(table), [dealer]
        self.errors += not number
        self.sent.append(("floor" if on_the_floor else "tap", number, due, concerned))
        if dealer in concerned:
            await _until_shown(dealer, number)
        self.busy.discard(table)

    def _delays(self) -> dict[str, list[float]]:
        delays = defaultdict(list)
        for kind, number, due, concerned in self.sent:
            times = [
                next((at for seen, at in self.arrivals[s] if seen >= number), 0) for s in concerned
            ]
            self.errors += not all(times)
            delays[kind].append((max(times) - due) * 1000)
        return delays


async def _until_shown(screen: Screen, command: int) -> None:
    """Wait up to ten seconds. A command that never shows is counted as an error at the end."""
    for _ in range(1000):
        if screen.sequence >= command:
            return
        await asyncio.sleep(0.01)


def _header(cookies: httpx.Cookies) -> str:
    return "; ".join(f"{name}={cookies[name]}" for name in ("shuffleup_session", "shuffleup_csrf"))
