"""Count who wins on all the five-card boards, in groups instead of one at a time."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from math import comb

from poker.hand.cards import Card
from poker.hand.leaders import Leaders
from poker.hand.strengths import KEYS


def can_group(leaders: Leaders) -> bool:
    """Whether every flush needs three cards from the board, so that only one suit can make one."""
    return all(flushes.fewest >= 3 for flushes in leaders.suited.values())


def count_wins(leaders: Leaders, unseen: Sequence[Card], pause: Callable[[], None]) -> Counter[int]:
    """Return how many boards each set of hands wins.

    The first pass ignores suits. The second finds the boards on which a flush beats that winner,
    and gives them to the flush.
    """
    unsuited, wins = leaders.unsuited, Counter[int]()
    for ranks, ways in _draws(unseen, 5):
        pause()
        wins[unsuited[ranks][1]] += ways

    for suit, flushes in leaders.suited.items():
        in_suit = [KEYS[card.rank] for card in unseen if card.suit == suit]
        off_suit = [card for card in unseen if card.suit != suit]
        for size in range(flushes.fewest, 6):
            rests = list(_draws(off_suit, 5 - size))
            for suited in map(sum, combinations(in_suit, size)):
                pause()
                flush, holders = flushes[suited]
                for rest, ways in rests:
                    strength, hands = unsuited[suited + rest]
                    if flush > strength and holders != hands:
                        wins[holders] += ways
                        wins[hands] -= ways
        flushes.clear()  # A server keeps whatever memory it has once needed.
    return wins


def _draws(cards: Sequence[Card], size: int) -> Iterator[tuple[int, int]]:
    """Yield each group of ranks that can be drawn from the cards, and in how many ways."""
    stock = list(Counter(KEYS[card.rank] for card in cards).items())
    begun = [(0, 1, 0, size)]
    while begun:
        ranks, ways, start, wanted = begun.pop()
        if not wanted:
            yield ranks, ways
            continue
        for after, (rank, left) in enumerate(stock[start:], start + 1):
            for taken in range(1, min(left, wanted) + 1):
                begun.append(
                    (ranks + taken * rank, ways * comb(left, taken), after, wanted - taken)
                )
