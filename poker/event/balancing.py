"""Notice when a table can be broken, or the tables have drifted apart."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from poker.event.seating import Chair, Layout
from poker.hand.button import Positions, clockwise_after


class Imbalance(NamedTuple):
    long: Layout
    short: Layout


def table_to_break(room: Sequence[Layout]) -> Layout | None:
    """The shortest table, as soon as its players fit at the others."""
    in_play = [table for table in room if table.taken]
    if len(in_play) < 2:
        return None
    shortest = min(in_play, key=lambda table: (len(table.taken), -table.number))
    room_elsewhere = sum(len(table.free) for table in in_play if table is not shortest)
    return shortest if len(shortest.taken) <= room_elsewhere else None


def imbalance(room: Sequence[Layout]) -> Imbalance | None:
    in_play = [table for table in room if table.taken]
    with_room = [table for table in in_play if table.free]
    if not with_room:
        return None
    long = max(in_play, key=lambda table: len(table.taken))
    short = min(with_room, key=lambda table: len(table.taken))
    return Imbalance(long, short) if len(long.taken) - len(short.taken) > 1 else None


def mover(long: Layout, last_hands: Mapping[int, Positions]) -> int | None:
    """The entry due the next big blind (TDA 2026, rule 12), where the button is tracked."""
    last = last_hands.get(long.number)
    return long.taken[clockwise_after(last.big_blind, long.taken)[0]] if last else None


def destination(short: Layout, last_hands: Mapping[int, Positions]) -> Chair:
    """The empty seat that takes the big blind soonest, or the first if nobody tracks it."""
    last = last_hands.get(short.number)
    return Chair(short.number, clockwise_after(last.big_blind if last else 0, short.free)[0])
