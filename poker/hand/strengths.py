"""Number every five-card hand by its strength, for code that compares a great many of them.

A group of ranks is one integer, the sum of its cards' keys, so two groups are joined by adding.
"""

from collections.abc import Iterable
from functools import cache
from itertools import combinations
from typing import NamedTuple

from poker.hand.cards import ACE, Card

# Three bits count the cards of each rank. The ace comes first.
KEYS = {rank: 8 ** (rank - 2) for rank in range(ACE, 1, -1)}


class Strengths(NamedTuple):
    """The strength of each group of five ranks, from 1 up. The greater wins."""

    unsuited: dict[int, int]
    suited: dict[int, int]


def key(cards: Iterable[Card]) -> int:
    return sum(KEYS[card.rank] for card in cards)


@cache
def strengths() -> Strengths:
    found = Strengths({}, {})
    ranks = [*KEYS.values(), KEYS[ACE]]
    straights = [sum(ranks[top : top + 5]) for top in range(10)]
    high_cards = [five for five in _groups(1, 5, kickers=0) if five not in straights]
    full_houses = [3 * a + 2 * b for a in KEYS.values() for b in KEYS.values() if a != b]
    weakest_first = [
        (found.unsuited, high_cards),
        (found.unsuited, _groups(2, 1, kickers=3)),
        (found.unsuited, _groups(2, 2, kickers=1)),
        (found.unsuited, _groups(3, 1, kickers=2)),
        (found.unsuited, straights),
        (found.suited, high_cards),
        (found.unsuited, full_houses),
        (found.unsuited, _groups(4, 1, kickers=1)),
        (found.suited, straights),
    ]
    for table, fives in weakest_first:
        weaker = len(found.unsuited) + len(found.suited)
        table.update({five: n for n, five in enumerate(reversed(fives), weaker + 1)})
    return found


def _groups(size: int, count: int, kickers: int) -> list[int]:
    """List the hands with `count` groups of `size` equal ranks, from the strongest down."""
    return [
        size * sum(made) + sum(rest)
        for made in combinations(KEYS.values(), count)
        for rest in combinations([rank for rank in KEYS.values() if rank not in made], kickers)
    ]
