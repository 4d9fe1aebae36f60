"""Settle a finished hand: who takes each pot, and what everyone is left with."""

from collections.abc import Sequence
from typing import NamedTuple

from poker.hand.pots import Pot, build_pots, smallest_chip, split
from poker.hand.state import Hand, Phase
from poker.refusal import Refusal


class Award(NamedTuple):
    amount: int
    players: tuple[int, ...]  # who paid into it and did not fold
    winners: tuple[int, ...]
    shares: tuple[int, ...]


class Settlement(NamedTuple):
    awards: tuple[Award, ...]  # main pot first
    returned: tuple[int, ...]
    stacks: tuple[int, ...]


def settle(hand: Hand) -> Settlement:
    if hand.phase is not Phase.OVER:
        raise Refusal("The hand is not over.")
    pots, returned = build_pots(hand)
    stacks = [player.stack + back for player, back in zip(hand.players, returned, strict=True)]
    awards = award_pots(hand, pots)
    for award in awards:
        for winner, share in zip(award.winners, award.shares, strict=True):
            stacks[winner] += share
    return Settlement(tuple(awards), tuple(returned), tuple(stacks))


def award_pots(hand: Hand, pots: Sequence[Pot]) -> list[Award]:
    strengths, chip = _strengths(hand), smallest_chip(hand)
    awards = []
    for pot in pots:
        claims = [i for i in pot.players if i in strengths]
        if claims:
            best = max(strengths[i] for i in claims)
            winners = tuple(i for i in claims if strengths[i] == best)
        else:
            # Everyone in this side pot mucked. The last to muck had already won it uncontested.
            winners = (max(pot.players, key=hand.mucked.index),)
        shares = split(pot.amount, len(winners), chip)
        awards.append(Award(pot.amount, pot.players, winners, tuple(shares)))
    return awards


def knocked_out_by(player: int, awards: Sequence[Award]) -> tuple[int, ...]:
    """The winners of the last pot that the player had chips in."""
    return next((award for award in reversed(awards) if player in award.players), awards[0]).winners


def _strengths(hand: Hand) -> dict[int, tuple[int, ...]]:
    live = hand.live
    if len(live) == 1:
        return {live[0]: ()}
    board, variant = hand.known_board, hand.setup.variant
    return {i: variant.best_five(hand.players[i].shown, board).strength for i in live}
