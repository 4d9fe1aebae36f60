"""The hands that a player may wrongly claim, in a game where exactly two hole cards play."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import combinations
from typing import NamedTuple

from poker.hand.cards import Card
from poker.hand.ranking import BestFive, Category, best_five

_STRAIGHTS = (Category.STRAIGHT, Category.STRAIGHT_FLUSH)
_MATCHES = (Category.THREE_OF_A_KIND, Category.FULL_HOUSE, Category.FOUR_OF_A_KIND)


class Cause(Enum):
    SUIT_SHORT_IN_HAND = auto()
    SUIT_SHORT_ON_BOARD = auto()
    NOT_TWO_HOLE_CARDS = auto()
    TWO_PAIR_ON_BOARD = auto()
    TRIPS_ON_BOARD = auto()
    QUADS_ON_BOARD = auto()
    TRIPS_IN_HAND = auto()  # or quads


class Mistake(NamedTuple):
    cause: Cause
    claimed: BestFive  # It is better than the player's real hand, and cannot be made.
    held: int  # the hole cards that it concerns
    on_board: int = 0  # how many of the suit the board has


def usual_mistakes(hole: Sequence[Card], board: Sequence[Card], real: BestFive) -> list[Mistake]:
    """List the usual mistakes that would flatter this hand, the best claim first."""
    flushes = list(_flushes(hole, board, real))
    # Somebody who has no flush need not be told of a straight flush as well.
    straight = _straight(hole, board, real, (Category.STRAIGHT,) if flushes else _STRAIGHTS)
    found = [*flushes, *straight, *_matches(hole, board, real)]
    return sorted(found, key=lambda mistake: mistake.claimed.strength, reverse=True)


def _flushes(hole: Sequence[Card], board: Sequence[Card], real: BestFive) -> Iterator[Mistake]:
    for suit, on_board in Counter(card.suit for card in board).items():
        suited = [card for card in (*board, *hole) if card.suit == suit]
        if len(suited) >= 5 and real.category < Category.FLUSH:
            cause = Cause.SUIT_SHORT_IN_HAND if on_board > 3 else Cause.SUIT_SHORT_ON_BOARD
            yield Mistake(cause, best_five(suited), len(suited) - on_board, on_board)


def _straight(
    hole: Sequence[Card], board: Sequence[Card], real: BestFive, kinds: Sequence[Category]
) -> Iterator[Mistake]:
    fives = map(best_five, combinations([*board, *hole], 5))
    claims = [five for five in fives if five.category in kinds and five.strength > real.strength]
    if claims:
        # Of equal claims, the one that is nearest to using two hole cards is the likeliest.
        best = max(claims, key=lambda five: (five.strength, -abs(_held(five, hole) - 2)))
        yield Mistake(Cause.NOT_TWO_HOLE_CARDS, best, _held(best, hole))


def _matches(hole: Sequence[Card], board: Sequence[Card], real: BestFive) -> Iterator[Mistake]:
    """Look for three of a kind, a full house or four of a kind that the player does not have."""
    claimed = _best_by_rank([*board, *hole])
    if claimed.category not in _MATCHES or claimed.category <= real.category:
        return
    in_hand = sum(card.rank == claimed.ranks[0] for card in hole)
    most, second, *_ = sorted(Counter(card.rank for card in board).values(), reverse=True)
    if in_hand > 2:
        yield Mistake(Cause.TRIPS_IN_HAND, claimed, in_hand)
    elif most == 4:
        yield Mistake(Cause.QUADS_ON_BOARD, claimed, 0)
    elif most == 3:
        yield Mistake(Cause.TRIPS_ON_BOARD, claimed, 0)
    elif second == 2:
        yield Mistake(Cause.TWO_PAIR_ON_BOARD, claimed, 0)
    else:
        yield Mistake(Cause.NOT_TWO_HOLE_CARDS, claimed, _held(claimed, hole))


def _best_by_rank(cards: Sequence[Card]) -> BestFive:
    """Pick five cards by their matching ranks alone. Of equal cards, the earlier is taken."""
    counts = Counter(card.rank for card in cards)
    ordered = sorted(cards, key=lambda card: (counts[card.rank], card.rank), reverse=True)
    size = counts[ordered[0].rank]
    paired = [card for card in ordered[size:] if counts[card.rank] > 1]
    rest = sorted(paired or ordered[size:], key=lambda card: card.rank, reverse=True)
    return best_five([*ordered[:size], *rest][:5])


def _held(five: BestFive, hole: Sequence[Card]) -> int:
    return sum(card in hole for card in five.cards)
