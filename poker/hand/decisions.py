"""What a showdown decides, with no words: who wins, with which five cards, and over whom."""

from collections.abc import Sequence
from typing import NamedTuple

from poker.hand.cards import Card, require_distinct
from poker.hand.mistakes import Mistake, usual_mistakes
from poker.hand.ranking import BestFive, best_five
from poker.hand.variants import HOLDEM, Variant
from poker.refusal import Refusal
from poker.words import counted


class Decision(NamedTuple):
    names: tuple[str, ...]
    hands: tuple[BestFive, ...]
    winners: tuple[int, ...]
    runner_up: int | None  # the best hand that loses
    board_plays: bool
    # Each with its player. The claims that would change the result come first.
    mistakes: tuple[tuple[int, Mistake], ...]

    @property
    def best(self) -> BestFive:
        return self.hands[self.winners[0]]


def decide(
    board: Sequence[Card],
    holes: Sequence[Sequence[Card]],
    names: Sequence[str],
    variant: Variant = HOLDEM,
) -> Decision:
    """Compare shown hands on a complete board."""
    if len(board) != 5:
        raise Refusal(f"The board needs five cards, and has {len(board)}.")
    for name, hole in zip(names, holes, strict=True):
        if len(hole) != variant.hole_cards:
            cards = counted(len(hole), "card")
            raise Refusal(f"{name} has {cards}. A hand needs {variant.hole_cards_in_words}.")
    require_distinct([*board, *(card for hole in holes for card in hole)])

    hands = tuple(variant.best_five(hole, board) for hole in holes)
    top = max(hand.strength for hand in hands)
    winners = tuple(i for i, hand in enumerate(hands) if hand.strength == top)
    losers = [i for i in range(len(hands)) if i not in winners]
    mistakes = [
        (i, mistake)
        for i, hole in enumerate(holes)
        if variant.must_play == 2
        for mistake in usual_mistakes(hole, board, hands[i])
    ]
    mistakes.sort(key=lambda each: ((each[0],) != winners, each[1].claimed.strength), reverse=True)
    return Decision(
        names=tuple(names),
        hands=hands,
        winners=winners,
        runner_up=max(losers, key=lambda i: hands[i].strength, default=None),
        board_plays=not variant.must_play and top == best_five(board).strength,
        mistakes=tuple(mistakes),
    )
