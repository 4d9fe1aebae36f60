"""Prizes, in the currency's minor unit. They always add up to the pool."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from poker.event.places import closed_up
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
_ROUND_ENOUGH = 5_00


def prizes(pool: int, field: int, own: Sequence[int] = (), note: int | None = None) -> list[int]:
    """A ladder in round amounts, first place first.

    `own` is the host's proportions, in place of those for the size of the field. `note` is the
    smallest note in the cash box.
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
    """What to round the prizes to, if the host has not said. Round shares stay as they are."""
    if any(share % _ROUND_ENOUGH for share in exact_shares(pool, field, own)):
        return handy_amount(pool, field, own)
    return _ROUND_ENOUGH


def handy_amount(pool: int, field: int, own: Sequence[int] = ()) -> int:
    """The biggest of 1, 5, 10, 50... that divides the pool and is small beside the last prize.

    That is at most a third of it, or a tenth with the host's own proportions.
    """
    weights = own[:field] or _weights(field)
    smallest_prize, most_of_it = pool * weights[-1] // sum(weights), 10 if own else 3
    notes = (digit * 10**power for power in range(len(str(pool))) for digit in (1, 5))
    return max((n for n in notes if pool % n == 0 and most_of_it * n <= smallest_prize), default=1)


def apportion(total: int, weights: Sequence[int | Fraction], note: int = 1) -> list[int]:
    """Shares in whole notes. What makes no whole note goes with the biggest share."""
    all_of_it = sum(weights)
    shares = [divmod(total // note * weight, all_of_it) for weight in weights]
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


def most_for_the_bubble(ladder: Sequence[int]) -> int:
    """Any more would beat the place above."""
    return min(ladder[-1], sum(ladder) // (len(ladder) + 1)) if ladder else 0


def with_bubbles(ladder: Sequence[int], bubbles: Sequence[int], field: int) -> list[int]:
    """Each bubble keeps its amount, unless the pool or the field has shrunk too far for that."""
    paid = list(ladder)
    for amount in bubbles:
        if len(paid) < field and (most := most_for_the_bubble(paid)):
            paid = pay_the_bubble(paid, min(amount, most))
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
    """All that decides who wins what, besides the places."""

    ladder: Sequence[int]  # first place first; the shares of a deal replace as many from the top
    shares: Mapping[int, int]  # by entry, from every deal together
    left: int  # to play for after the last deal, and so the winner's

    def winnings(self, places: Mapping[int, int]) -> dict[int, int]:
        """By entry. Those in a deal have their shares even before they have a place."""
        if not self.shares:
            return winnings(self.ladder, places)
        # Ranked afresh, since one who is in the deal can tie with, or be put below, one who is not.
        others = {entry: place for entry, place in places.items() if entry not in self.shares}
        won = Counter(winnings(self.ladder, closed_up(others, below=len(self.shares))))
        won.update(self.shares)
        won.update(winnings([self.left], places))
        return dict(won)


def _weights(field: int) -> Sequence[int]:
    for biggest, percentages in _LADDERS:
        if field <= biggest:
            return percentages
    return [round(1_000_000 / place**0.85) for place in range(1, -(-field // _ONE_PAID_IN) + 1)]
