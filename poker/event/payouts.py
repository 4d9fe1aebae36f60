"""Prizes, in the currency's minor unit. They always add up to the pool."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction

from poker.hand.pots import split
from poker.refusal import Refusal

# The biggest field that each ladder serves, and its percentages.
_LADDERS = (
    (4, (100,)),
    (7, (70, 30)),
    (12, (50, 30, 20)),
    (19, (45, 27, 18, 10)),
    (27, (45, 25, 15, 10, 5)),
    (45, (40, 24, 16, 12, 8)),
)
_ONE_PAID_IN = 8  # in bigger fields


def prizes(pool: int, field: int, own: Sequence[int] = (), note: int | None = None) -> list[int]:
    """A ladder in round amounts, first place first.

    `own` is the host's proportions, in place of those for the size of the field. `note` is the
    smallest note in the cash box.
    """
    if not pool or not field:
        return []
    weights = own[:field] or _weights(field)
    note = note or _round_amount(pool, weights, exact=bool(own))
    return [prize for prize in apportion(pool, weights, note) if prize]


def apportion(total: int, weights: Sequence[int | Fraction], note: int = 1) -> list[int]:
    """Shares in whole notes. What makes no whole note goes with the biggest share."""
    shares = [divmod(total // note * weight, sum(weights)) for weight in weights]
    amounts = [whole * note for whole, _ in shares]
    # Rounding each share alone can pay out more than the total; share out the remainders.
    by_remainder = sorted(range(len(shares)), key=lambda i: -shares[i][1])
    for i in by_remainder[: (total - sum(amounts)) // note]:
        amounts[i] += note
    amounts[weights.index(max(weights))] += total % note
    return amounts


def take_from_the_top(ladder: Sequence[int], amount: int) -> list[int]:
    """From first prize until it is level with second, then from both, and so on."""
    if amount > sum(ladder):
        raise Refusal("That is more than the prizes that are left.")
    for count in range(1, len(ladder) + 1):
        left = sum(ladder[:count]) - amount
        if left >= count * sum(ladder[count : count + 1]):
            break
    return [*split(left, count, math.gcd(amount, *ladder) or 1), *ladder[count:]]


def pay_the_bubble(ladder: Sequence[int], amount: int) -> list[int]:
    paid = [*take_from_the_top(ladder, amount), amount]
    if not amount or amount > paid[-2]:
        raise Refusal("The bubble's prize must be above nothing, and no more than the one before.")
    return paid


def winnings(ladder: Sequence[int], places: Mapping[int, int]) -> dict[int, int]:
    """Each placed entry's prize. Those who tie pool the prizes of the places that they cover."""
    tied = defaultdict(list)
    for entry, place in sorted(places.items()):
        tied[place].append(entry)
    won: dict[int, int] = {}
    for place, entries in tied.items():
        pooled = sum(ladder[place - 1 : place - 1 + len(entries)])
        won.update(zip(entries, split(pooled, len(entries), 1), strict=True))
    return won


def _weights(field: int) -> Sequence[int]:
    for biggest, percentages in _LADDERS:
        if field <= biggest:
            return percentages
    return [round(1_000_000 / place**0.85) for place in range(1, -(-field // _ONE_PAID_IN) + 1)]


def _round_amount(pool: int, weights: Sequence[int], *, exact: bool) -> int:
    """The biggest of 1, 5, 10, 50... that divides the pool and does not bend the ladder.

    The host's own proportions are bent far less than ours.
    """
    smallest_prize, most_of_it = pool * weights[-1] // sum(weights), 10 if exact else 3
    notes = (digit * 10**power for power in range(len(str(pool))) for digit in (1, 5))
    return max((n for n in notes if pool % n == 0 and most_of_it * n <= smallest_prize), default=1)
