"""Where each face-up hand stands on the flop or the turn, and which cards would change that."""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import combinations
from typing import NamedTuple

from poker.hand.cards import SUITS, Card
from poker.hand.equity import game_of, require_dealable, unseen_cards
from poker.hand.leaders import Leaders
from poker.hand.variant import Variant


class Standing(Enum):
    LEADING = auto()  # It is the best hand so far, alone or tied.
    DRAWING = auto()  # It is behind, and the next card can put it ahead or level.
    RUNNING_TO_WIN = auto()  # No one card is enough, but the turn and the river together can be.
    RUNNING_TO_TIE = auto()  # The same, but the best that it can do is to split the pot.
    DEAD = auto()  # It gets nothing, whatever comes.


class Outs(NamedTuple):
    standing: Standing
    ahead: tuple[Card, ...] = ()  # the next cards that make it the best hand, alone
    level: tuple[Card, ...] = ()  # the next cards that make it tie for the best hand


def outs(
    holes: Sequence[Sequence[Card]], board: Sequence[Card], variant: Variant | None = None
) -> list[Outs]:
    """Return each hand's outs, or an empty list before the flop and after the river.

    On the flop an out takes the lead on the turn, and the river may take it away again.
    """
    require_dealable(holes, board, variant)
    if len(board) not in (3, 4):
        return []
    leaders, unseen = Leaders(holes, variant or game_of(holes)), unseen_cards(holes, board)
    unseen.sort(key=lambda card: (-card.rank, list(SUITS).index(card.suit)))
    now = leaders.on(board)
    after = {card: leaders.on((*board, card)) for card in unseen}

    def of_hand(hand: int) -> Outs:
        ahead = tuple(card for card, hands in after.items() if hands == hand)
        level = tuple(card for card, hands in after.items() if hands & hand and hands != hand)
        endings = (leaders.on((*board, *rest)) for rest in combinations(unseen, 5 - len(board)))
        paying = (winners for winners in endings if winners & hand)
        if not (first := next(paying, 0)):
            return Outs(Standing.DEAD)
        if now & hand:
            return Outs(Standing.LEADING)
        if ahead or level:
            return Outs(Standing.DRAWING, ahead, level)
        can_win = first == hand or hand in paying
        return Outs(Standing.RUNNING_TO_WIN if can_win else Standing.RUNNING_TO_TIE)

    return [of_hand(1 << index) for index in range(len(holes))]
