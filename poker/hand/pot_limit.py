"""Answer "How much is the pot?" for a hand that nobody has tracked, by asking the engine."""

from collections.abc import Sequence

from poker.hand.limits import Options, options
from poker.hand.questions import DEEP
from poker.hand.state import Hand, Player, Setup
from poker.hand.structures import Game, Limit


def betting_the_pot(*, middle: int, bets: Sequence[int], own: int, big_blind: int) -> Options:
    """Return what a player with plenty of chips may do.

    `middle` is what was bet on earlier streets. `bets` is what each player has in front of them,
    and includes `own`, which is the bet of the player who asks.
    """
    level, nothing = max(bets, default=0), (0, 0)
    limit = Limit(Game.POT_LIMIT, antes_count=True)
    setup = Setup(("", ""), nothing, nothing, nothing, opener=0, min_bet=big_blind, limit=limit)
    players = (Player(DEEP, own, 0), Player(DEEP, level, 0))
    pot = middle + sum(bets)
    return options(Hand(setup, players, pot, level, big_blind, level, bets=0, turn=0))
