"""Main pot, side pots, uncalled bets and odd chips."""

import math
from typing import NamedTuple

from poker.hand.state import Hand


class Pot(NamedTuple):
    amount: int
    players: tuple[int, ...]  # who may win it


def build_pots(hand: Hand) -> tuple[list[Pot], list[int]]:
    """Return the pots, main pot first, and the uncalled chips that go back to each player."""
    paid = [player.paid for player in hand.players]
    matched = sorted(paid)[-2]
    # A folded blind is dead money, and stays in for anyone who could have matched it.
    staked = [p.paid if p.folded else min(p.paid, matched) for p in hand.players]
    can_win_up_to = {
        i: max(staked) if player.stack else staked[i]
        for i, player in enumerate(hand.players)
        if not player.folded
    }

    pots: list[Pot] = []
    floor = 0
    for ceiling in sorted(set(can_win_up_to.values())):
        amount = sum(min(chips, ceiling) - min(chips, floor) for chips in staked)
        players = tuple(i for i in can_win_up_to if can_win_up_to[i] >= ceiling)
        pots.append(Pot(amount + (0 if pots else hand.dead), players))
        floor = ceiling
    return pots, [paid[i] - min(staked[i], floor) for i in range(len(paid))]


def smallest_chip(hand: Hand) -> int:
    """Return the chip in which split pots are divided.

    It is the smallest chip in play, unless a bet in this hand needed a smaller one.
    """
    if hand.setup.fixed_chip:
        return hand.setup.chip
    bets = [hand.dead, *(player.paid for player in hand.players)]
    # A bet that was corrected may be a typing mistake, so it does not show which chips were used.
    if not any(event.what == "adjust" for event in hand.story):
        bets += [event.chips for event in hand.story]
    chip, common = hand.setup.chip, math.gcd(*bets)
    for smaller in sorted(hand.setup.smaller_chips, reverse=True):
        if common % chip:
            chip = math.gcd(chip, smaller)
    return math.gcd(chip, common)


def split(amount: int, ways: int, chip: int) -> list[int]:
    """Divide an amount into equal shares of whole chips.

    Odd chips go one to each player, starting on the button's left (TDA 2026, rule 21).
    """
    each, spare = divmod(amount, ways * chip)
    return [each * chip + max(0, min(chip, spare - i * chip)) for i in range(ways)]
