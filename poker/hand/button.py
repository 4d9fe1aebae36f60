"""Where the button and the blinds go, by the dead-button rule (TDA 2026, rules 34 and 36)."""

from collections.abc import Collection
from typing import NamedTuple

from poker.refusal import Refusal


class Positions(NamedTuple):
    """Seat numbers. The button's seat and the small blind's may be empty."""

    button: int
    small_blind: int
    big_blind: int


def clockwise_after(seat: int, seats: Collection[int]) -> list[int]:
    return sorted(seats, key=lambda other: (other <= seat, other))


def first_positions(button: int, occupied: Collection[int]) -> Positions:
    first, second, *_ = clockwise_after(button, occupied)
    if len(occupied) == 2:
        return Positions(second, second, first)
    return Positions(button, first, second)


def next_positions(last: Positions, occupied: Collection[int], size: int) -> Positions:
    """Move the big blind on by one player. The small blind and the button follow it."""
    big_blind, other, *_ = clockwise_after(last.big_blind, occupied)
    if len(occupied) == 2:
        return Positions(other, other, big_blind)
    positions = Positions(last.small_blind, last.big_blind, big_blind)
    playing = dealt_in(positions, occupied)
    if positions.button in occupied and positions.button != big_blind and len(playing) > 2:
        return positions
    # A dead button moves up to the small blind, so that newcomers need not wait.
    return positions._replace(button=(positions.small_blind - 2) % size + 1)


def positions_before(
    big_blind: int,
    occupied: Collection[int],
    size: int,
    *,
    dead_small_blind: bool = False,
    dead_button: bool = False,
) -> Positions:
    """Return a previous hand's positions from which `next_positions` leads to this big blind."""

    def before(seat: int, dead: str = "") -> int:
        if not dead:
            return [each for each in clockwise_after(seat, occupied) if each != seat][-1]
        if (empty := (seat - 2) % size + 1) in occupied:
            raise Refusal(f"The {dead} cannot be dead, because seat {empty} is not empty.")
        return empty

    if len(occupied) == 2:
        if dead_small_blind or dead_button:
            raise Refusal("Heads-up, nothing is dead: the button posts the small blind.")
        return Positions(big_blind, big_blind, before(big_blind))
    small_blind = before(big_blind, "small blind" if dead_small_blind else "")
    button = before(small_blind, "button" if dead_button else "")
    return Positions(before(button), button, small_blind)


def dealt_in(positions: Positions, occupied: Collection[int]) -> list[int]:
    """List the seats that get cards, in playing order.

    A newcomer who sits between the button and the small blind waits for one hand.
    """
    order = clockwise_after(positions.button, {*occupied, positions.small_blind})
    if positions.button != positions.small_blind:
        order = order[order.index(positions.small_blind) :]
    return [seat for seat in order if seat in occupied]
