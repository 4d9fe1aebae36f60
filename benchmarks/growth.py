"""Whether a command costs more in a bigger field, or later in the night."""

import asyncio
import statistics
import time
from collections.abc import Iterator
from typing import Any

from benchmarks.crowd import Crowd, Screen, milliseconds_since
from benchmarks.event import databases, hall
from benchmarks.figures import Figure

_COMMANDS, _ROUNDS = 20_000, 40


def measure() -> Iterator[Figure]:
    for database, variables in databases():
        variables.pop("SHUFFLEUP_PROCESSES", None)
        with hall(100, variables) as server:
            small = asyncio.run(_costs(server))
        with hall(1_000, variables) as server:
            big = asyncio.run(_costs(server))
            asyncio.run(_wear(server))
            late = asyncio.run(_costs(server))
        for kind in small:
            yield Figure(f"{database}: {kind}, 100 players", small[kind], "ms")
            yield Figure("  times that, with 1,000", big[kind] / small[kind], "x", at_most=2)
            # A tenth is left for the noise between two runs.
            yield Figure(
                f"  times that, after {_COMMANDS:,} commands",
                late[kind] / big[kind],
                "x",
                at_most=1.1,
            )


class _Table:
    """A dealer's screen, worked by the director."""

    def __init__(self, server: Any, number: int) -> None:
        self.crowd, self.number = Crowd(server.port, server.code, server.token), number
        self.cookies = "; ".join(f"{name}={value}" for name, value in server.http.cookies.items())
        self.changed = asyncio.Event()

    async def open(self) -> Screen:
        return await self.crowd.watch(
            f"table/{self.number}/live", self.cookies, lambda *_: self.changed.set()
        )

    async def tap(self, screen: Screen) -> float:
        await self.changed.wait()
        self.changed.clear()
        (kind, values), began = screen.next_tap(), time.perf_counter()
        saved = await self.crowd.tap(f"table/{self.number}/{kind}", self.cookies, values)
        assert saved
        return milliseconds_since(began)


async def _costs(server: Any) -> dict[str, float]:
    """The median time to an answer, one command at a time."""
    server.post("start")
    crowd, times = Crowd(server.port, server.code, server.token), dict[str, list[float]]()
    entry = next(row["id"] for row in server.state()["entries"] if row["table"] == 1)

    async def timed(kind: str, **arguments: Any) -> int:
        began = time.perf_counter()
        number: int = (await crowd.command(kind, **arguments))["command"]
        times.setdefault(kind, []).append(milliseconds_since(began))
        return number

    for _ in range(_ROUNDS):
        await timed("bust", entry=entry)
        await timed("rebuy", entry=entry)
        await crowd.command("undo", command=await timed("penalise", entry=entry, rule=1))
        await crowd.command("undo", command=await timed("pause"))
    table = _Table(server, 2)
    screen = await table.open()
    times["a dealer's tap"] = [await table.tap(screen) for _ in range(3 * _ROUNDS)]
    screen.transport.close()
    return {kind: statistics.median(each) for kind, each in times.items()}


async def _wear(server: Any) -> None:
    """Real hands, at every table but the one whose player is busted."""
    numbers = {row["table"] for row in server.state()["entries"]} - {1}
    at_once = asyncio.Semaphore(4)

    async def deal(table: _Table) -> None:
        async with at_once:
            screen = await table.open()
            for _ in range(-(-_COMMANDS // len(numbers))):
                await table.tap(screen)
            screen.transport.close()

    await asyncio.gather(*(deal(_Table(server, number)) for number in numbers))
