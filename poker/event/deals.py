"""Ways for the last players to share the prizes that are left."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction

from poker.event.payouts import apportion
from poker.refusal import Refusal
from poker.words import counted

MOST_FOR_ICM = 15  # players; more are allowed if few places are paid
_MOST_STEPS = MOST_FOR_ICM * 2**MOST_FOR_ICM
# Equity is rounded to a millionth of a minor unit, so that floating-point error cannot give equal
# stacks different shares.
_PRECISION = 10**6


def icm(stacks: Sequence[int], prizes: Sequence[int], note: int = 1) -> list[int]:
    """Share the prizes by the Independent Chip Model, in multiples of `note`.

    A player's chance of finishing first is their share of the chips. The next place is worked out
    in the same way among the rest, and so on. Those chances depend only on which players are
    already placed, and not on their order, so each such set is visited once.
    """
    paid = [prize for prize in _padded_prizes(stacks, prizes) if prize]
    players, chips = len(stacks), sum(stacks)
    if players * sum(math.comb(players, placed) for placed in range(len(paid))) > _MOST_STEPS:
        raise Refusal(
            f"ICM is worked out for up to {MOST_FOR_ICM} players, or more if few are paid."
        )
    equity = [0.0] * players
    # The key is a bit mask of the players who are placed, and the total chips of the rest.
    chances = {(0, chips): 1.0}
    for prize in paid:
        following: dict[tuple[int, int], float] = defaultdict(float)
        for (placed, left), chance in chances.items():
            for player, stack in enumerate(stacks):
                if not placed >> player & 1:
                    step = chance * stack / left
                    equity[player] += step * prize
                    following[placed | 1 << player, left - stack] += step
        chances = following
    return apportion(sum(paid), [round(share * _PRECISION) for share in equity], note)


def chip_chop(stacks: Sequence[int], prizes: Sequence[int], note: int = 1) -> list[int]:
    """Give everyone the lowest prize, and share the rest in proportion to chips.

    The chip leader's share can be more than first prize.
    """
    ladder = _padded_prizes(stacks, prizes)
    rest = sum(ladder) - ladder[-1] * len(ladder)
    shares = [ladder[-1] + Fraction(rest * stack, sum(stacks)) for stack in stacks]
    return apportion(sum(ladder), shares, note)


def even(stacks: Sequence[int], prizes: Sequence[int], note: int = 1) -> list[int]:
    """Share the prizes equally, in multiples of `note`.

    The stacks need not be known. They only decide who gets a note that is left over.
    """
    biggest_first = sorted(range(len(stacks)), key=lambda player: -stacks[player])
    shares = apportion(sum(prizes), [1] * len(stacks), note)
    return [shares[biggest_first.index(player)] for player in range(len(stacks))]


METHODS: dict[str, Callable[[Sequence[int], Sequence[int], int], list[int]]] = {
    "icm": icm,
    "chip_chop": chip_chop,
    "even": even,
}
TITLES = {"icm": "ICM", "chip_chop": "Chip chop", "even": "Even", "custom": "Custom"}


def _padded_prizes(stacks: Sequence[int], prizes: Sequence[int]) -> list[int]:
    """Validate a deal's input, and pad the prizes with zeros to one for each player."""
    if len(stacks) < 2:
        raise Refusal("A deal takes two players or more.")
    if min(stacks) <= 0:
        raise Refusal("Enter everyone's chips.")
    if len(prizes) > len(stacks):
        prize_count, players = len(prizes), counted(len(stacks), "player")
        raise Refusal(
            f"There are {prize_count} prizes for {players}. "
            "List only those that are still to be won."
        )
    if not any(prizes):
        raise Refusal("There is no money to share.")
    if list(prizes) != sorted(prizes, reverse=True):
        raise Refusal("List the prizes from first place down.")
    return [*prizes, *[0] * (len(stacks) - len(prizes))]
