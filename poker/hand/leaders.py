"""Find which face-up hands lead on a board, quickly enough to try every board.

Without a flush only the board's ranks matter, and with one only its ranks in that suit. Each of
those questions has a few thousand answers, which are worked out when they are first needed.
"""

from collections.abc import Sequence
from itertools import combinations

from poker.hand.cards import SUITS, Card
from poker.hand.strengths import KEYS, key, strengths
from poker.hand.variant import Variant

# The best strength, or 0 if nobody has five cards to play, and a bit for each hand that has it.
Lead = tuple[int, int]

_COUNTERS = [(rank, 7 * rank) for rank in KEYS.values()]


class LeadByRanks(dict[int, Lead]):
    """The lead for each group of ranks on the board."""

    def __init__(
        self, holes: Sequence[Sequence[Card]], playable: Sequence[int], table: dict[int, int]
    ) -> None:
        self._table = table
        # For each number of cards from the board: the ranks that complete them, and who holds them.
        self._holders: list[dict[int, int]] = [{} for _ in range(6)]
        for index, hole in enumerate(holes):
            for count in playable:
                holders = self._holders[5 - count]
                for own in map(key, combinations(hole, count)):
                    holders[own] = holders.get(own, 0) | 1 << index
        self.fewest = next((size for size in range(6) if self._holders[size]), 6)

    def __missing__(self, ranks: int) -> Lead:
        """The best hand either uses all these cards, or is the best without one of them."""
        best = hands = 0
        size = _size(ranks)
        for own, holders in self._holders[size].items():
            strength = self._table[ranks + own]
            if strength >= best:
                best, hands = strength, holders if strength > best else hands | holders
        if size > self.fewest:
            for strength, holders in [self[ranks - one] for one, bits in _COUNTERS if ranks & bits]:
                if strength >= best:
                    best, hands = strength, holders if strength > best else hands | holders
        self[ranks] = best, hands
        return best, hands


class Leaders:
    def __init__(self, holes: Sequence[Sequence[Card]], variant: Variant) -> None:
        playable = range(6) if variant.must_play is None else [variant.must_play]
        self.unsuited = LeadByRanks(holes, playable, strengths().unsuited)
        self.suited = {
            suit: LeadByRanks(
                [[card for card in hole if card.suit == suit] for hole in holes],
                playable,
                strengths().suited,
            )
            for suit in SUITS
        }

    def on(self, board: Sequence[Card]) -> int:
        """Return a bit for each hand that leads on a board of three cards or more."""
        by_suit = dict.fromkeys(SUITS, 0)
        for rank, suit in board:
            by_suit[suit] += KEYS[rank]
        best, hands = self.unsuited[sum(by_suit.values())]
        for suit, ranks in by_suit.items():
            strength, holders = self.suited[suit][ranks]
            if strength >= best:
                best, hands = strength, holders if strength > best else hands | holders
        return hands


def _size(ranks: int) -> int:
    """Count the cards in a group: a number in base 8 is the sum of its digits, modulo 7."""
    return ranks % 7
