"""Main pot, side pots, uncalled bets and odd chips."""

import math
from typing import NamedTuple

from poker.hand.state import Hand


class Pot(NamedTuple):
    amount: int
    players: tuple[int, ...]  # who may win it


def build_pots(hand: Hand) -> tuple[list[Pot], list[int]]:
    """The pots, main pot first, and the unmatched chips that go back to each player."""
    paid = [player.paid for player in hand.players]
    matched = sorted(paid)[-2]
    # A folded blind is dead money, and stays in for anyone who could have matched it.
    staked = [p.paid if p.folded else min(p.paid, matched) for p in hand.players]
    reach = {
        i: max(staked) if player.stack else staked[i]
        for i, player in enumerate(hand.players)
        if not player.folded
    }

    pots: list[Pot] = []
    floor = 0
    for ceiling in sorted(set(reach.values())):
        amount = sum(min(chips, ceiling) - min(chips, floor) for chips in staked)
        players = tuple(i for i in reach if reach[i] >= ceiling)
        pots.append(Pot(amount + (0 if pots else hand.dead), players))
        floor = ceiling
    return pots, [paid[i] - min(staked[i], floor) for i in range(len(paid))]


def smallest_chip(hand: Hand) -> int:
    """What the pots are divided in: the smallest chip in play, or a smaller one that was bet."""
    if hand.setup.fixed_chip:
        return hand.setup.chip
    bets = [hand.dead, *(player.paid for player in hand.players)]
    if not any(event.what == "adjust" for event in hand.story):  # A corrected bet proves nothing.
        bets += [event.chips for event in hand.story]
    chip, common = hand.setup.chip, math.gcd(*bets)
    for smaller in sorted(hand.setup.smaller_chips, reverse=True):
        if common % chip:
            chip = math.gcd(chip, smaller)
    return math.gcd(chip, common)


def split(amount: int, ways: int, chip: int) -> list[int]:
    """Equal shares in whole chips; spares go one each from the button's left (TDA 2026, 21)."""
    each, spare = divmod(amount, ways * chip)
    return [each * chip + max(0, min(chip, spare - i * chip)) for i in range(ways)]
