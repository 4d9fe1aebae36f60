"""The result of each pot at a showdown, in words that can be read to the table."""

from collections.abc import Sequence
from typing import NamedTuple

from poker.hand.cards import Card
from poker.hand.showdown import Award
from poker.hand.variants import HOLDEM, Variant
from poker.hand.verdicts import judge, title
from tables.hands.stored_hands import Outcome


class PotResult(NamedTuple):
    title: str
    amount: int
    players: list[str]
    shares: list[tuple[str, int]]
    cards: Sequence[Card]  # the five that play; none if the pot was won unseen
    reason: str


class ShownHand(NamedTuple):
    name: str
    hole: Sequence[Card]
    title: str  # empty if the board was not completed
    best: Sequence[Card]  # the five that play


def shown_hands(outcome: Outcome, names: Sequence[str]) -> list[ShownHand]:
    board = [card for card in outcome.board if card]
    hands = []
    for name, hole in zip(names, outcome.shown, strict=True):
        if hole and len(board) == 5:
            best = outcome.variant.best_five(hole, board)
            hands.append(ShownHand(name, hole, title(best), best.cards))
        elif hole:
            hands.append(ShownHand(name, hole, "", ()))
    return hands


def pot_title(index: int, pots: int) -> str:
    if index == 0:
        return "Main pot" if pots > 1 else "Pot"
    return f"Side pot {index}" if pots > 2 else "Side pot"


def uncalled(names: Sequence[str], returned: Sequence[int]) -> list[tuple[str, int]]:
    return [(name, chips) for name, chips in zip(names, returned, strict=True) if chips]


def of_outcome(outcome: Outcome, names: Sequence[str]) -> list[PotResult]:
    board = [card for card in outcome.board if card]
    results = pot_results(outcome.awards, names, outcome.shown, board, outcome.variant)
    if outcome.story and outcome.story[-1].what == "award":
        return [result._replace(cards=(), reason="The floor awarded it.") for result in results]
    return results


def pot_results(
    awards: Sequence[Award],
    names: Sequence[str],
    shown: Sequence[Sequence[Card]],
    board: Sequence[Card],
    variant: Variant = HOLDEM,
) -> list[PotResult]:
    """Return the pots in the order in which they are paid, with the last side pot first."""
    results = []
    for index, award in enumerate(awards):
        tabled = [i for i in award.players if len(shown[i]) == variant.hole_cards]
        cards: Sequence[Card] = ()
        reason = "Everyone else mucked." if len(award.players) > 1 else "Everyone else folded."
        if tabled and len(board) == 5:
            verdict = judge(board, [shown[i] for i in tabled], [names[i] for i in tabled], variant)
            cards, reason = verdict.hands[verdict.winners[0]].cards, verdict.reason
        shares = [(names[i], share) for i, share in zip(award.winners, award.shares, strict=True)]
        if len(set(award.shares)) > 1:
            reason += " Odd chips go first to the button's left."
        players = [names[i] for i in award.players]
        heading = pot_title(index, len(awards))
        results.append(PotResult(heading, award.amount, players, shares, cards, reason))
    return results[::-1]
