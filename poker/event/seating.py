"""Draw random seats, keeping the tables even."""

from collections.abc import Sequence
from itertools import count
from random import Random
from typing import NamedTuple

from poker.hand.button import Positions


class Chair(NamedTuple):
    table: int
    seat: int


class Layout(NamedTuple):
    """One table, and who sits where. A table is in play while anybody sits at it."""

    number: int
    size: int
    taken: dict[int, int]  # seat -> entry
    blocked: frozenset[int] = frozenset()  # seats
    locked: frozenset[int] = frozenset()  # entries
    name: str = ""
    last_hand: Positions | None = None  # None unless the button is tracked

    @property
    def usable(self) -> list[int]:
        return [seat for seat in range(1, self.size + 1) if seat not in self.blocked]

    @property
    def free(self) -> list[int]:
        return [seat for seat in self.usable if seat not in self.taken]

    @property
    def movable(self) -> dict[int, int]:
        return {seat: entry for seat, entry in self.taken.items() if entry not in self.locked}

    @property
    def label(self) -> str:
        return self.name or f"table {self.number}"

    def with_only_locked(self) -> "Layout":
        kept = {s: e for s, e in self.taken.items() if e in self.locked and s in self.usable}
        return self._replace(taken=kept)


def draw(
    entries: Sequence[int],
    room: Sequence[Layout],
    rng: Random,
    *,
    new_size: int,
    most_tables: int | None = None,
) -> dict[int, Chair]:
    """Fill the fewest tables evenly, from seat 1, around locked players and blocked seats.

    If there are too few seats, the last players to have entered get none.
    """
    tables = _tables_for(len(entries), [t.with_only_locked() for t in room], new_size, most_tables)
    chairs = {e: Chair(t.number, s) for t in tables for s, e in t.taken.items()}
    others = [entry for entry in entries if entry not in chairs]
    others = others[: sum(len(table.free) for table in tables)]
    free = {table.number: table.free for table in tables}
    for entry in rng.sample(others, len(others)):
        table = min((t for t in tables if free[t.number]), key=lambda t: len(t.taken))
        seat = free[table.number].pop(0)
        table.taken[seat], chairs[entry] = entry, Chair(table.number, seat)
    return chairs


def free_chair(room: Sequence[Layout], rng: Random) -> Chair | None:
    """A random seat at the shortest table in play, or None when they are all full."""
    return _at_the_shortest([table for table in room if table.taken], rng)


def planned_chair(
    room: Sequence[Layout],
    field: int,
    rng: Random,
    *,
    new_size: int,
    most_tables: int | None = None,
) -> Chair | None:
    """A random seat at the shortest of the tables that a field of this size will need."""
    return _at_the_shortest(_tables_for(field, list(room), new_size, most_tables), rng)


def _at_the_shortest(among: Sequence[Layout], rng: Random) -> Chair | None:
    tables = [table for table in among if table.free]
    if not tables:
        return None
    fewest = min(len(table.taken) for table in tables)
    table = rng.choice([table for table in tables if len(table.taken) == fewest])
    return Chair(table.number, rng.choice(table.free))


def chair_at_a_new_table(room: Sequence[Layout], most_tables: int | None) -> Chair | None:
    if most_tables is not None and sum(bool(table.taken) for table in room) >= most_tables:
        return None
    spare = next((table for table in room if not table.taken and table.free), None)
    return Chair(spare.number, spare.free[0]) if spare else Chair(len(room) + 1, 1)


def _tables_for(field: int, room: list[Layout], new_size: int, most: int | None) -> list[Layout]:
    known = sorted(room, key=lambda table: (not table.taken, -len(table.usable), table.number))
    new = (Layout(number, new_size, {}) for number in count(len(room) + 1))
    chosen = [table for table in known if table.taken]
    spares = iter(known[len(chosen) :])
    seats = sum(len(table.usable) for table in chosen)
    while seats < field and (most is None or len(chosen) < most):
        chosen.append(next(spares, None) or next(new))
        seats += len(chosen[-1].usable)
    for table in sorted(chosen, key=lambda table: len(table.usable)):
        if not table.taken and seats - len(table.usable) >= field:
            chosen.remove(table)
            seats -= len(table.usable)
    return sorted(chosen, key=lambda table: table.number)
