"""The starting stacks of a league's final, from the season's points or ranks."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import count
from math import floor

from poker.event.chips import ChipSet, can_pay, unit

RULES = {"points": "By points", "rank": "By rank", "equal": "Equal"}


def allot(
    rule: str,
    standings: Sequence[tuple[int, int]],
    *,
    places: int,
    most: int,
    least: int,
    chips: ChipSet,
) -> list[int]:
    """Return a stack for each (rank, points), given with the leader first, who gets `most`.

    By points, stacks are in proportion to the leader's. By rank, they fall in even steps to `least`
    at the last of the final's `places`. Nobody gets less than that, and a tie gets equal stacks.
    """
    ranks = [rank for rank, _ in standings]
    best = max((points for _, points in standings), default=0)
    if rule == "points" and best > 0:
        exact = [Fraction(most * points, best) for _, points in standings]
    elif rule == "rank":
        # Somebody who is ranked but not in this list takes no step.
        step = Fraction(most - least, max(places - 1, 1))
        exact = [most - step * ranks.index(rank) for rank in ranks]
    else:
        exact = [Fraction(most)] * len(standings)
    return [payable(max(stack, Fraction(least)), chips) for stack in exact]


def payable(amount: Fraction | int, chips: ChipSet) -> int:
    """Round to the chips' unit, with a half going up, and then up to a stack that they can make."""
    step = unit(chips)
    nearest = max(floor(Fraction(amount, step) + Fraction(1, 2)) * step, chips[0].value)
    return next(stack for stack in count(nearest, step) if can_pay(stack, chips))
