"""Main pot, side pots, uncalled bets and odd chips."""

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


def split(amount: int, ways: int, chip: int) -> list[int]:
    """Equal shares in whole chips; spares go one each from the button's left (TDA 2026, 21)."""
    each, spare = divmod(amount, ways * chip)
    return [each * chip + max(0, min(chip, spare - i * chip)) for i in range(ways)]
