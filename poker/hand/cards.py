"""Cards, and reading them as people type them."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from poker.messages import TranslatableRefusal, pgettext_noop

RANKS = "23456789TJQKA"
SUITS = {"s": "♠", "h": "♥", "d": "♦", "c": "♣"}
ACE = 14

# static/js/card-text.js reads the same spellings, to draw the cards as they are typed.
_RANK_NAMES = "two three four five six seven eight nine ten jack queen king ace"
_SUIT_NAMES = {"s": "spades", "h": "hearts", "d": "diamonds", "c": "clubs"}
_RANK_BY_SPELLING = {
    spelling: rank
    for rank, name in enumerate(_RANK_NAMES.split(), 2)
    for spelling in (name, RANKS[rank - 2].lower())
} | {"10": 10, "deuce": 2}
_SYMBOLS_TO_LETTERS = str.maketrans("♠♥♦♣♤♡♢♧", "shdcshdc")
_EMOJI_SELECTORS = re.compile("[\ufe0e\ufe0f]")

_RANK = f"(?a:{'|'.join(sorted(_RANK_BY_SPELLING, key=len, reverse=True))})"
_SUIT = "(?a:(?:spade|heart|diamond|club)s?|[shdc])(?![a-z])"
_SYMBOL = "[♠♥♦♣♤♡♢♧]"
_SPOKEN_RANK = f"(?a:{'|'.join(_RANK_NAMES.split())}|deuce|10|[2-9])"
# "A" is an article only before a card that is spoken in full. In "A Kh" it is an ace with no suit.
_ARTICLE = (
    rf"\b(?:the|an)\s+(?={_RANK}[shdc]?\b)"
    rf"|\ba\s+(?={_SPOKEN_RANK}\s+(?:of\b|spade|heart|diamond|club))"
)
_GAP = re.compile(rf"(?:[\s,;.!?&]|\band\b|{_ARTICLE})*", re.IGNORECASE)
_TWO_RANKS = re.compile(rf"({_RANK})(?:[\s,&-]|\band\b)+{_RANK}[shdc]?\b", re.IGNORECASE)
# A word needs a space before its suit, or "aces" would be the A♠. "A heart" could be any heart.
_CARD = re.compile(
    rf"(?!a\s+(?:spade|heart|diamond|club)\b)({_RANK})\s+(?:of\s+)?({_SUIT}|{_SYMBOL})"
    rf"|({_RANK})({_SYMBOL})"
    r"|(?a:(10|[2-9tjqka]) ?([shdc]))",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\s,;.!?&]+")

_NO_SUIT = pgettext_noop(
    "cards",
    '"%(word)s" has no suit. Give each card its own, such as ace of hearts, king of hearts.',
)
_NOT_A_CARD = pgettext_noop(
    "cards",
    '"%(word)s" is not a card. Write a rank and then a suit, such as Ah, 10d or nine of clubs.',
)
_TWICE = pgettext_noop("cards", "The %(card)s is used twice. A deck has only one.")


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

    @property
    def name(self) -> str:
        """The card as it is spoken, such as "ace of hearts"."""
        return f"{_RANK_NAMES.split()[self.rank - 2]} of {_SUIT_NAMES[self.suit]}"


DECK = tuple(Card(rank, suit) for rank in range(2, ACE + 1) for suit in SUITS)


@lru_cache(maxsize=4096)
def parse_cards(text: str) -> tuple[Card, ...]:
    """Read "Ah 10d", "AhTd", "A♥, T♦" or "Ace of hearts and ten of diamonds.", in any case."""
    text = _EMOJI_SELECTORS.sub("", text)
    cards, at = [], 0
    while (gap := _GAP.match(text, at)) and gap.end() < len(text):
        if ranks := _TWO_RANKS.match(text, gap.end()):
            raise TranslatableRefusal(_NO_SUIT, word=ranks[1])
        found = _CARD.match(text, gap.end())
        if not found:
            raise TranslatableRefusal(_NOT_A_CARD, word=_word_at_fault(text, gap.end()))
        rank, suit = (part.lower() for part in found.groups() if part)
        cards.append(Card(_RANK_BY_SPELLING[rank], suit[0].translate(_SYMBOLS_TO_LETTERS)))
        at = found.end()
    return tuple(cards)


def _word_at_fault(text: str, at: int) -> str:
    """Return the word in which reading stopped or, if that is a rank, the unknown suit after it."""
    word, *later = (found[0] for found in _WORD.finditer(text) if found.end() > at)
    suit = next((each for each in later if each.lower() != "of"), "")
    is_known = not suit or _CARD.match(suit) or suit.lower() in (*_RANK_BY_SPELLING, "and")
    has_of = bool(later) and later[0].lower() == "of"
    if word.lower() in _RANK_BY_SPELLING and suit and (has_of or not is_known):
        return word if re.fullmatch(_SUIT, suit, re.IGNORECASE) else suit
    return word


def write_cards(cards: Iterable[Card]) -> str:
    return "".join(map(str, cards))


def require_distinct(cards: Iterable[Card]) -> None:
    seen = set()
    for card in cards:
        if card in seen:
            raise TranslatableRefusal(_TWICE, card=card.label)
        seen.add(card)
