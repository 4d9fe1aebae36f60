"""What sets one flop game apart from another."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from poker.hand.cards import Card
from poker.hand.ranking import BestFive, best_five
from poker.hand.structures import Game

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")


class Variant(NamedTuple):
    key: str  # It is stored, so it must never change.
    label: str
    hole_cards: int
    must_play: int | None = None  # how many hole cards a hand must use. None means any number.
    phh_codes: tuple[tuple[str, Game], ...] = ()  # its names in PHH, each with its betting

    @property
    def hole_cards_in_words(self) -> str:
        return _NUMBERS[self.hole_cards]

    @property
    def whole_hand(self) -> str:
        """What a player shows to claim a pot: "both cards" or "all four cards"."""
        return "both cards" if self.hole_cards == 2 else f"all {self.hole_cards_in_words} cards"

    def best_five(self, hole: Sequence[Card], board: Sequence[Card]) -> BestFive:
        """Make a player's best hand, on a board of three cards or more."""
        if self.must_play is None:
            return best_five([*board, *hole])
        fives = (
            best_five([*own, *shared])
            for own in combinations(hole, self.must_play)
            for shared in combinations(board, 5 - self.must_play)
        )
        return max(fives, key=lambda five: five.strength)
