"""Whether a check-in costs more at a bigger door."""

import asyncio
import contextlib
import statistics
from collections.abc import Iterator
from typing import Any

from benchmarks.event import databases, hall
from benchmarks.figures import Figure
from benchmarks.growth import Hall

_SMALL, _BIG = 100, 1_000
_ROUNDS = 40
_PAGES = ("live", "console/live/floor", "live/tonight")


def measure() -> Iterator[Figure]:
    for database, variables in databases():
        with contextlib.ExitStack() as stack:
            doors = [
                _Door(stack.enter_context(hall(0, variables(processes=1))), guests)
                for guests in (_SMALL, _BIG)
            ]
            for moment, (small, big) in asyncio.run(_costs(doors)).items():
                yield Figure(f"{database}: {moment}, {_SMALL} guests", small, "ms")
                yield Figure(f"  times that, with {_BIG:,}", big / small, "x", at_most=2)


class _Door(Hall):
    """A night that has not started, with guests who have all said yes."""

    def __init__(self, server: Any, guests: int) -> None:
        self.to_come = [
            server.do("invite", name=f"Guest {n:04}", reply="yes")["guest"] for n in range(guests)
        ]
        super().__init__(server)


async def _costs(doors: list[_Door]) -> dict[str, list[float]]:
    """Return the median time until the screens show a check-in, at an empty door and a full one."""
    costs = {"the first check-ins": await _medians(doors)}
    for door in doors:
        while len(door.to_come) > _ROUNDS:
            await door.do("check_in", guest=door.to_come.pop())
    return costs | {"the last check-ins": await _medians(doors)}


async def _medians(doors: list[_Door]) -> list[float]:
    """The doors take turns, so that changes in load affect them alike."""
    screens = [[await door.open(page) for page in _PAGES] for door in doors]
    for _ in range(_ROUNDS):
        for door, room in zip(doors, screens, strict=True):
            await door.do("check_in", *room, guest=door.to_come.pop())
    for room in screens:
        for screen in room:
            screen.transport.close()
    return [statistics.median(door.times["check_in"][-_ROUNDS:]) for door in doors]
