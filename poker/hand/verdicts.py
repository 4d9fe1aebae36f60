"""Who wins with which five cards, and why, in English."""

from collections.abc import Sequence
from typing import NamedTuple

from poker.hand.cards import Card
from poker.hand.decisions import decide
from poker.hand.ranking import BestFive
from poker.hand.variants import HOLDEM, Variant
from poker.hand.wording.hand_names import title
from poker.hand.wording.reasons import reason

__all__ = ["Verdict", "judge", "title"]


class Verdict(NamedTuple):
    hands: tuple[BestFive, ...]
    winners: tuple[int, ...]
    reason: str


def judge(
    board: Sequence[Card],
    holes: Sequence[Sequence[Card]],
    names: Sequence[str],
    variant: Variant = HOLDEM,
) -> Verdict:
    """Compare shown hands on a complete board."""
    decision = decide(board, holes, names, variant)
    return Verdict(decision.hands, decision.winners, reason(decision))
