"""The result of each pot at a showdown, in the language that is in force."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils import translation
from django.utils.translation import gettext

from poker.hand.cards import Card
from poker.hand.decisions import Decision, decide
from poker.hand.showdown import Award
from poker.hand.variants import HOLDEM, Variant
from poker.hand.wording.explanations import explanation
from poker.hand.wording.hand_names import title
from poker.hand.wording.reasons import reason
from tables.hands.stored_hands import Outcome


class Holding(NamedTuple):
    name: str
    title: str
    five: Sequence[Card]
    sources: Sequence[Sequence[Card]]  # the hole cards and the board, if each must give its share
    mistakes: list[str]


class PotResult(NamedTuple):
    title: str
    amount: int
    players: list[str]
    shares: list[tuple[str, int]]
    winning: Sequence[Holding]  # none if the pot was won unseen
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
        return gettext("Main pot") if pots > 1 else gettext("Pot")
    return gettext("Side pot %(number)s") % {"number": index} if pots > 2 else gettext("Side pot")


def uncalled(names: Sequence[str], returned: Sequence[int]) -> list[tuple[str, int]]:
    return [(name, chips) for name, chips in zip(names, returned, strict=True) if chips]


def of_outcome(outcome: Outcome, names: Sequence[str]) -> list[PotResult]:
    board = [card for card in outcome.board if card]
    results = pot_results(outcome.awards, names, outcome.shown, board, outcome.variant)
    if outcome.story and outcome.story[-1].what == "award":
        return [result._replace(winning=(), reason="The floor awarded it.") for result in results]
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
        winning: list[Holding] = []
        if tabled and len(board) == 5:
            holes = [shown[i] for i in tabled]
            decision = decide(board, holes, [names[i] for i in tabled], variant)
            all_held = holdings(decision, holes, board, variant)
            winning = [all_held[i] for i in decision.winners]
            why = reason(decision, translation)
        elif len(award.players) > 1:
            why = gettext("Everyone else mucked.")
        else:
            why = gettext("Everyone else folded.")
        shares = [(names[i], share) for i, share in zip(award.winners, award.shares, strict=True)]
        if len(set(award.shares)) > 1:
            why += " " + gettext("Odd chips go first to the button's left.")
        players = [names[i] for i in award.players]
        heading = pot_title(index, len(awards))
        # Equal hands look alike, unless they show whose cards made them.
        winning = winning if variant.must_play else winning[:1]
        results.append(PotResult(heading, award.amount, players, shares, winning, why))
    return results[::-1]


def holdings(
    decision: Decision, holes: Sequence[Sequence[Card]], board: Sequence[Card], variant: Variant
) -> list[Holding]:
    """Describe each hand of a decision."""
    return [
        Holding(
            name=name,
            title=title(five, translation),
            five=five.cards,
            sources=(hole, board) if variant.must_play else (),
            mistakes=[
                explanation(mistake, name, translation)
                for player, mistake in decision.mistakes
                if player == index
            ],
        )
        for index, (name, hole, five) in enumerate(
            zip(decision.names, holes, decision.hands, strict=True)
        )
    ]
