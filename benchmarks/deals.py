"""Exact ICM, with every player paid."""

import time
from collections.abc import Iterator
from random import Random

from benchmarks.figures import Figure
from poker.event import deals


def measure() -> Iterator[Figure]:
    rng = Random(0)
    for players, target in ((10, 100), (deals.MOST_FOR_ICM, None)):
        times = []
        for _ in range(10):
            stacks = [rng.randint(1_000, 500_000) for _ in range(players)]
            began = time.perf_counter()
            deals.icm(stacks, range(players * 1_000, 0, -1_000))
            times.append((time.perf_counter() - began) * 1000)
        yield Figure(f"ICM for {players} players, slowest of 10", max(times), "ms", at_most=target)
