"""Propose how to balance, break and merge tables (TDA 2026, rules 11 and 12, and RP-9)."""

from collections.abc import Sequence
from enum import StrEnum
from random import Random
from typing import NamedTuple

from poker.event.seating import Chair, Layout, free_chair
from poker.hand.button import clockwise_after
from poker.refusal import Refusal

_SHORT_ENOUGH_TO_HALT = 3


class Step(StrEnum):
    SEAT_WAITING = "seat_waiting"
    FINAL_TABLE = "final_table"
    BREAK = "break"
    MOVE = "move"


class Proposal(NamedTuple):
    step: Step
    table: Layout | None = None  # the final table, the table to break, or the one a player leaves
    to: Layout | None = None
    seat: int | None = None
    entry: int | None = None  # who moves; None if the user must say who the next big blind is


def propose(room: Sequence[Layout], *, final_size: int | None = None) -> Proposal | None:
    """Return the next change that the seating needs, or None if it is balanced.

    With `final_size`, the final table forms at that many players, and not as soon as they all fit.
    """
    in_play = [table for table in room if table.taken]
    if len(in_play) < 2:
        return None
    players = sum(len(table.taken) for table in in_play)
    if players <= (final_size or max(len(table.usable) for table in in_play)):
        best = min(
            in_play, key=lambda t: (max(0, players - len(t.usable)), not _has_lock(t), t.number)
        )
        return Proposal(Step.FINAL_TABLE, best)

    if len(in_play) > 2 and (spare := table_to_break(in_play)):
        return Proposal(Step.BREAK, spare)

    long = max((t for t in in_play if t.movable), key=lambda t: len(t.taken), default=None)
    short = min(
        (t for t in in_play if _seats_to_move_to(t)), key=lambda t: len(t.taken), default=None
    )
    if long is None or short is None or len(long.taken) - len(short.taken) < 2:
        return None
    last = long.last_hand
    mover = long.movable[clockwise_after(last.big_blind, long.movable)[0]] if last else None
    return Proposal(Step.MOVE, long, short, _seats_to_move_to(short)[0], mover)


def table_to_break(room: Sequence[Layout]) -> Layout | None:
    """Return the best table to break, if everyone fits at the others that are in play."""
    in_play = [table for table in room if table.taken]
    free = sum(len(table.free) for table in in_play)
    spare = [table for table in in_play if len(table.usable) <= free]
    return min(spare, key=lambda t: (_has_lock(t), len(t.taken), -t.number), default=None)


def must_halt(room: Sequence[Layout]) -> list[Layout]:
    """List the tables so short that they must stop when the big blind reaches an empty seat."""
    fullest = max((len(table.taken) for table in room), default=0)
    return [
        t for t in room if t.taken and t.free and fullest - len(t.taken) >= _SHORT_ENOUGH_TO_HALT
    ]


def break_up(broken: Layout, others: Sequence[Layout], rng: Random) -> dict[int, Chair]:
    """Draw new seats for a broken table's players. Any seat may be drawn, even a blind."""
    tables = {table.number: table._replace(taken=dict(table.taken)) for table in others}
    chairs = {}
    for entry in rng.sample(list(broken.taken.values()), len(broken.taken)):
        chair = free_chair(list(tables.values()), rng)
        if chair is None:
            raise Refusal(f"The other tables have too few free seats for {broken.label}.")
        chairs[entry] = chair
        tables[chair.table].taken[chair.seat] = entry
    return chairs


def redraw(final: Layout, room: Sequence[Layout], rng: Random) -> dict[int, Chair]:
    """Draw seats for the final table. Only players locked to a seat at that table stay put."""
    kept = final.with_only_locked()
    players = [e for table in room for e in table.taken.values() if e not in kept.taken.values()]
    added = range(final.size + 1, final.size + 1 + len(players))
    seats = [*kept.free, *added][: len(players)]
    shuffled = rng.sample(players, len(players))
    return {entry: Chair(final.number, seat) for entry, seat in zip(shuffled, seats, strict=True)}


def _has_lock(table: Layout) -> bool:
    return len(table.movable) < len(table.taken)


def _seats_to_move_to(table: Layout) -> list[int]:
    """List a table's free seats, starting with the one that takes the big blind soonest.

    The next small blind's seat is left out, because a player may not be moved into it.
    """
    if table.last_hand is None:
        return table.free
    last = table.last_hand.big_blind
    return [seat for seat in clockwise_after(last, table.free) if seat != last]
