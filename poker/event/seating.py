"""Random seats over even tables."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple


class Chair(NamedTuple):
    table: int
    seat: int


class Layout(NamedTuple):
    """One table, and who sits where."""

    number: int
    size: int
    taken: dict[int, int]  # seat -> entry

    @property
    def free(self) -> list[int]:
        return [seat for seat in range(1, self.size + 1) if seat not in self.taken]


def draw(entries: Sequence[int], table_size: int, rng: Random) -> dict[int, Chair]:
    """Fill the fewest tables, from seat 1, with at most one player between any two."""
    tables = -(-len(entries) // table_size)
    shuffled = rng.sample(list(entries), len(entries))
    return {entry: Chair(i % tables + 1, i // tables + 1) for i, entry in enumerate(shuffled)}


def free_chair(room: Sequence[Layout], rng: Random) -> Chair | None:
    """A random seat at the shortest table in play, or None when they are all full."""
    tables = [table for table in room if table.taken and table.free]
    if not tables:
        return None
    fewest = min(len(table.taken) for table in tables)
    table = rng.choice([table for table in tables if len(table.taken) == fewest])
    return Chair(table.number, rng.choice(table.free))
