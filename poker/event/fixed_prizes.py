"""Prizes of which some are fixed amounts, while the other places share the rest of the pool.

`fixed` has an amount for each place from first down, which is 0 if that place has a share. Its
amounts never rise with a worse place. Whatever the pool, the prizes add up to it and stay in order.
"""

from bisect import bisect_left
from collections.abc import Sequence
from enum import StrEnum
from itertools import groupby

from poker.event.payouts import take_from_the_top
from poker.refusal import Refusal


class Trouble(StrEnum):
    """Why the prizes are not as the host set them."""

    SHORT = "short"  # The pool cannot cover the fixed prizes.
    SPARE = "spare"  # No place can take the rest of the pool, so first prize has it.
    REORDERED = "reordered"  # Shares were changed, or a worse place would have won more.


def sharing(fixed: Sequence[int], places: int) -> list[int]:
    """The indexes of those of the top places that have no fixed prize."""
    return [index for index in range(places) if not any(fixed[index : index + 1])]


def combine(
    pool: int, fixed: Sequence[int], shares: Sequence[int], field: int
) -> tuple[list[int], Trouble | None]:
    """Give the shares, which add up to the rest of the pool, to the places with no fixed prize."""
    fixed = [*fixed[:field], *[0] * (field - len(fixed))]
    asked, floors = list(fixed), _floors(fixed)
    for index, share in zip(sharing(fixed, field), shares, strict=False):
        asked[index] = share
    if sum(floors) > pool:
        return _paid(_filled([0] * field, floors, pool)), Trouble.SHORT
    caps, cap = [], pool
    for amount in fixed:
        caps.append(cap := amount or cap)
    prizes = [min(max(n, low), high) for n, low, high in zip(asked, floors, caps, strict=True)]
    if sum(prizes) > pool:
        prizes = _taken(prizes, floors, sum(prizes) - pool)
    prizes = _filled(prizes, caps, pool - sum(prizes))
    if spare := pool - sum(prizes):
        return _paid([prizes[0] + spare, *prizes[1:]]), Trouble.SPARE
    return _paid(prizes), None if prizes == asked else Trouble.REORDERED


def most_for_the_bubble(prizes: Sequence[int], fixed: Sequence[int]) -> int:
    """The most that the places with a share can give up, without being beaten by the bubble."""

    def is_too_much(amount: int) -> bool:
        return sum(_floors_above(prizes, fixed, amount)) + amount > sum(prizes)

    return bisect_left(range(1, prizes[-1] + 1), True, key=is_too_much) if prizes else 0


def pay_the_bubble(prizes: Sequence[int], amount: int, fixed: Sequence[int]) -> list[int]:
    if not 0 < amount <= most_for_the_bubble(prizes, fixed):
        raise Refusal(
            "The bubble's prize must be above zero, and small enough to come out of the prizes "
            "that are not fixed without beating any of them."
        )
    return [*_taken(prizes, _floors_above(prizes, fixed, amount), amount), amount]


def _floors_above(prizes: Sequence[int], fixed: Sequence[int], bubble: int) -> list[int]:
    # A fixed prize that a short pool has cut, or a spare one has raised, stays as it is now.
    kept = [prize if any(fixed[i : i + 1]) else 0 for i, prize in enumerate(prizes)]
    return _floors([*kept, bubble])[:-1]


def _floors(fixed: Sequence[int]) -> list[int]:
    """The least that each place may win: its fixed prize, or else the next one below it."""
    floors = [0]
    for amount in reversed(fixed):
        floors.append(amount or floors[-1])
    return floors[:0:-1]


def _filled(prizes: Sequence[int], caps: Sequence[int], amount: int) -> list[int]:
    """Add an amount to the prizes from the top, filling each up to its cap."""
    filled = []
    for prize, cap in zip(prizes, caps, strict=True):
        added = min(cap - prize, amount)
        filled.append(prize + added)
        amount -= added
    return filled


def _taken(prizes: Sequence[int], floors: Sequence[int], amount: int) -> list[int]:
    """Take an amount off the top, leaving no prize below its floor."""
    left: list[int] = []
    for floor, run in groupby(zip(prizes, floors, strict=True), key=lambda pair: pair[1]):
        above = [prize - floor for prize, _ in run]
        part = min(amount, sum(above))
        left += [floor + each for each in take_from_the_top(above, part)]
        amount -= part
    return left


def _paid(prizes: Sequence[int]) -> list[int]:
    return [prize for prize in prizes if prize]
