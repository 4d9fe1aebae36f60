"""Cards, and reading them as people type them."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from poker.refusal import Refusal

RANKS = "23456789TJQKA"
SUITS = {"s": "♠", "h": "♥", "d": "♦", "c": "♣"}
ACE = 14

_SYMBOLS_TO_LETTERS = str.maketrans("♠♥♦♣♤♡♢♧", "shdcshdc", "\ufe0e\ufe0f")
_TOKEN = re.compile(r"(?:10|\S)\s?\S?")


class Card(NamedTuple):
    rank: int
    suit: str

    def __str__(self) -> str:
        return RANKS[self.rank - 2] + self.suit

    @property
    def face(self) -> str:
        """The rank as it is printed on the card."""
        return "10" if self.rank == 10 else RANKS[self.rank - 2]

    @property
    def symbol(self) -> str:
        return SUITS[self.suit]

    @property
    def label(self) -> str:
        return self.face + self.symbol


DECK = tuple(Card(rank, suit) for rank in range(2, ACE + 1) for suit in SUITS)
_BY_SPELLING = {
    spelling.lower(): card for card in DECK for spelling in (str(card), card.face + card.suit)
}


@lru_cache(maxsize=4096)
def parse_cards(text: str) -> tuple[Card, ...]:
    """Read "Ah 10d", "AhTd" or "A♥, T♦", in any case."""
    cards = []
    for word in re.split(r"[,;]", text.translate(_SYMBOLS_TO_LETTERS)):
        for token in _TOKEN.findall(word):
            card = _BY_SPELLING.get(token.replace(" ", "").lower())
            if card is None:
                raise Refusal(
                    f'"{token.strip()}" is not a card. '
                    "Write a rank and then a suit, such as Ah, Td or 10d."
                )
            cards.append(card)
    return tuple(cards)


def write_cards(cards: Iterable[Card]) -> str:
    return "".join(map(str, cards))


def require_distinct(cards: Iterable[Card]) -> None:
    seen = set()
    for card in cards:
        if card in seen:
            raise Refusal(f"The {card.label} is used twice. A deck has only one.")
        seen.add(card)
