"""Prizes, in the currency's minor unit. They always add up to the pool."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from poker.hand.pots import split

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


def prizes(pool: int, field: int) -> list[int]:
    """A ladder for the size of the field, in round amounts, first place first."""
    if not pool:
        return []
    weights = _weights(field)
    total = sum(weights)
    note = _round_amount(pool, smallest_prize=pool * weights[-1] // total)
    shares = [divmod(pool // note * weight, total) for weight in weights]
    notes = [whole for whole, _ in shares]
    # Rounding each prize alone can pay out more than the pool; share out the remainders.
    by_remainder = sorted(range(len(shares)), key=lambda i: -shares[i][1])
    for i in by_remainder[: pool // note - sum(notes)]:
        notes[i] += 1
    return [count * note for count in notes if count]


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


def _round_amount(pool: int, smallest_prize: int) -> int:
    """The biggest of 1, 5, 10, 50... that divides the pool and does not bend the ladder."""
    notes = (digit * 10**power for power in range(len(str(pool))) for digit in (1, 5))
    return max((n for n in notes if pool % n == 0 and 3 * n <= smallest_prize), default=1)
