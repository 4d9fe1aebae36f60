"""Prizes, in the currency's minor unit. They always add up to the pool."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from poker.event.places import closed_up
from poker.hand.pots import split
from poker.refusal import Refusal

# The default prize table: the biggest field that each row covers, and its percentages.
_LADDERS = (
    (4, (100,)),
    (7, (70, 30)),
    (12, (50, 30, 20)),
    (19, (45, 27, 18, 10)),
    (27, (45, 25, 15, 10, 5)),
    (45, (40, 24, 16, 12, 8)),
)
_ONE_PAID_IN = 8  # in bigger fields, one player in this many is paid
_ROUND_ENOUGH = 5_00


def prizes(pool: int, field: int, own: Sequence[int] = (), note: int | None = None) -> list[int]:
    """Return the prizes in round amounts, first place first.

    `own` is the host's own proportions, which replace the default ones for the size of the field.
    `note` is the smallest banknote in the cash box.
    """
    if not pool or not field:
        return []
    note = note or round_amount(pool, field, own)
    return [prize for prize in apportion(pool, own[:field] or _weights(field), note) if prize]


def exact_shares(pool: int, field: int, own: Sequence[int] = ()) -> list[Fraction]:
    """What each place would win if nothing were rounded."""
    weights = own[:field] or _weights(field)
    whole = sum(weights)
    return [Fraction(pool * weight, whole) for weight in weights]


def round_amount(pool: int, field: int, own: Sequence[int] = ()) -> int:
    """Choose what to round the prizes to, if the host has not said.

    Shares that are already round are left as they are.
    """
    if any(share % _ROUND_ENOUGH for share in exact_shares(pool, field, own)):
        return handy_amount(pool, field, own)
    return _ROUND_ENOUGH


def handy_amount(pool: int, field: int, own: Sequence[int] = ()) -> int:
    """Return the biggest of 1, 5, 10, 50... that divides the pool and is small enough.

    It may be at most a third of the last prize, or a tenth with the host's own proportions.
    """
    weights = own[:field] or _weights(field)
    smallest_prize, min_notes = pool * weights[-1] // sum(weights), 10 if own else 3
    notes = (digit * 10**power for power in range(len(str(pool))) for digit in (1, 5))
    return max((n for n in notes if pool % n == 0 and min_notes * n <= smallest_prize), default=1)


def apportion(total: int, weights: Sequence[int | Fraction], note: int = 1) -> list[int]:
    """Share a total by weight, in multiples of `note`.

    Any remainder that is less than one note is added to the biggest share.
    """
    total_weight = sum(weights)
    shares = [divmod(total // note * weight, total_weight) for weight in weights]
    amounts = [whole * note for whole, _ in shares]
    # Rounding each share alone can pay out more than the total; share out the remainders.
    by_remainder = sorted(range(len(shares)), key=lambda i: -shares[i][1])
    for i in by_remainder[: (total - sum(amounts)) // note]:
        amounts[i] += note
    amounts[weights.index(max(weights))] += total % note
    return amounts


def take_from_the_top(ladder: Sequence[int], amount: int) -> list[int]:
    """Take an amount out of the prizes.

    It comes from first prize until that equals second prize, then from both, and so on.
    """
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
        raise Refusal("The bubble's prize must be above zero, and no more than the last prize.")
    return paid


def most_for_the_bubble(ladder: Sequence[int]) -> int:
    """Return the most that the bubble can be paid without beating the place above it."""
    return min(ladder[-1], sum(ladder) // (len(ladder) + 1)) if ladder else 0


def with_bubbles(
    ladder: Sequence[int],
    bubbles: Sequence[int],
    field: int,
    *,
    most_for: Callable[[Sequence[int]], int] = most_for_the_bubble,
    pay: Callable[[Sequence[int], int], list[int]] = pay_the_bubble,
) -> list[int]:
    """Add a prize for each bubble that was paid.

    Each keeps its amount, unless the pool or the field has shrunk too far for that.
    """
    paid = list(ladder)
    for amount in bubbles:
        if len(paid) < field and (most := most_for(paid)):
            paid = pay(paid, min(amount, most))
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


class Terms(NamedTuple):
    """Everything apart from the finishing places that decides who wins what."""

    ladder: Sequence[int]  # first place first; a deal among N players replaces the top N prizes
    shares: Mapping[int, int]  # each entry's total from all deals
    left: int  # the money left to play for after the last deal, which goes to the winner

    def winnings(self, places: Mapping[int, int]) -> dict[int, int]:
        """Map each entry to its prize. Players in a deal have a share before they have a place."""
        if not self.shares:
            return winnings(self.ladder, places)
        # Rank the players outside the deal separately, because a player in the deal can tie with
        # one of them, or be placed below one by a correction.
        others = {entry: place for entry, place in places.items() if entry not in self.shares}
        won = Counter(winnings(self.ladder, closed_up(others, below=len(self.shares))))
        won.update(self.shares)
        won.update(winnings([self.left], places))
        return dict(won)


def usual_weights(field: int, places: int) -> Sequence[int]:
    """The default proportions for this field, or for the smallest that pays so many places."""
    tables = map(_weights, itertools.count(field))
    return next(weights for weights in tables if len(weights) >= places)


def _weights(field: int) -> Sequence[int]:
    for biggest, percentages in _LADDERS:
        if field <= biggest:
            return percentages
    return [round(1_000_000 / place**0.85) for place in range(1, -(-field // _ONE_PAID_IN) + 1)]
