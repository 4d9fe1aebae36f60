"""Choose a starting stack that a chip set can make, and how many of each chip it has."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache, partial
from itertools import count as count_from
from operator import mul

from poker.event.chips import Chip, ChipSet
from poker.figures import figure
from poker.refusal import Refusal
from poker.words import counted, listed

Breakdown = list[tuple[Chip, int]]  # how many of each, smallest first

_DEPTHS = (400, 300, 200, 160, 120, 100, 80, 60, 50)  # stacks, in smallest chips; best first
_MOST_OF_ONE = 40
_PLENTY = range(8, 13)  # of each of the two smallest chips
_FEWEST_SMALL = 4
MOST_TRIES = 50_000


def break_down(stack: int, chips: ChipSet, players: int) -> Breakdown | None:
    """Return the most convenient way to make a stack for every player, or None if there is none.

    No chip may be worth more than a quarter of the stack. If the chips' values have no common
    factor there are too many combinations, so the search tries the most convenient counts first and
    returns the best that it has found after `MOST_TRIES`.
    """
    usable = [chip for chip in chips if 4 * chip.value <= stack]
    values = [chip.value for chip in usable]
    most = [
        _MOST_OF_ONE if chip.owned is None else min(_MOST_OF_ONE, chip.owned // players)
        for chip in usable
    ]
    # For each chip together with all bigger ones: the most they can make, and their common factor.
    reach = [sum(map(mul, values[i:], most[i:])) for i in range(len(usable))]
    step = [math.gcd(*values[i:]) for i in range(len(usable))]

    tries = count_from(1)

    @cache
    def best(index: int, left: int) -> tuple[float, tuple[int, ...]] | None:
        if index == len(usable):
            return None if left else (0, ())
        if left > reach[index] or left % step[index]:
            return None
        value = values[index]
        counts = range(_FEWEST_SMALL if index == 0 else 0, min(left // value, most[index]) + 1)
        ways = (
            (rest[0] + _awkwardness(index, count), (count, *rest[1]))
            for count in sorted(counts, key=partial(_awkwardness, index))
            if next(tries) <= MOST_TRIES and (rest := best(index + 1, left - count * value))
        )
        return min(ways, default=None)

    found = best(0, stack)
    return found and [(chip, n) for chip, n in zip(usable, found[1], strict=True) if n]


def _awkwardness(index: int, count: int) -> float:
    """Score how inconvenient this many of the `index`th smallest chip is. Lower is better."""
    if index < 2:
        return 3 * max(_PLENTY[0] - count, count - _PLENTY[-1], 0) + count / 10
    return (index == 2) * 2 * max(4 - count, 0) + count**2 / 30


def propose(chips: ChipSet, players: int, rebuys: int, stack: int | None = None) -> Breakdown:
    """Return the deepest stack that leaves enough chips for the rebuys.

    If none does, return the one that falls least short.
    """
    if not chips:
        raise Refusal("List your chips first.")
    options = list(_options(chips, players, stack))
    if not options:
        raise Refusal(_why_too_small(chips, players, stack))
    handy = [o for o in options if value(o) >= 100 * chips[0].value and o[0][1] >= _PLENTY[0]]
    enough = (o for o in (*handy, *options) if spare(chips, o, players) >= rebuys * value(o))
    return next(enough, (handy or options)[-1 if rebuys else 0])


def value(breakdown: Breakdown) -> int:
    return sum(chip.value * count for chip, count in breakdown)


def spare(chips: ChipSet, breakdown: Breakdown, players: int) -> float:
    """Return the value of the chips left in the case once every player has a stack."""
    if any(chip.owned is None for chip in chips):
        return float("inf")
    return sum(chip.value * (chip.owned or 0) for chip in chips) - players * value(breakdown)


def shortages(chips: ChipSet, breakdown: Breakdown, players: int, rebuys: int) -> list[str]:
    smallest, count = breakdown[0]
    left, found = spare(chips, breakdown, players), []
    if count < _PLENTY[0] and smallest.owned is not None and smallest.owned < _PLENTY[0] * players:
        more = _PLENTY[0] * players - smallest.owned
        found.append(
            f"Players will be short of change. {figure(more)} more {smallest.plural} would do."
        )
    if left < rebuys * value(breakdown):
        covered = counted(int(left // value(breakdown)), "stack")
        found.append(f"The set is too small for the rebuys: what is left makes {covered}.")
    elif len(chips) > 1 and spare(chips[1:], breakdown[1:], players) < (
        rebuys * value(breakdown) + players * value(breakdown[:1])
    ):
        found.append(f"Too few bigger chips are left to colour up all the {smallest.plural}.")
    return found


def _options(chips: ChipSet, players: int, stack: int | None) -> Iterator[Breakdown]:
    for size in [stack] if stack else (depth * chips[0].value for depth in _DEPTHS):
        if breakdown := break_down(size, chips, players):
            yield breakdown


def _why_too_small(chips: ChipSet, players: int, stack: int | None) -> str:
    if not any(_options([chip._replace(owned=None) for chip in chips], players, stack)):
        names = listed(chip.plural for chip in chips)
        advice = "Try another stack, or a bigger chip."
        if stack:
            return f"The {names} do not make handy stacks of {figure(stack)}. {advice}"
        return f"The {names} do not make handy stacks. {advice}"
    served = range(1, players)
    most = bisect_left(served, True, key=lambda n: not any(_options(chips, n, stack)))
    if stack:
        return (
            f"The chip set is too small for {figure(players)} players: "
            f"it makes stacks of {figure(stack)} for {figure(most)}."
        )
    return (
        f"The chip set is too small for {figure(players)} players: "
        f"it makes stacks for {figure(most)}."
    )
