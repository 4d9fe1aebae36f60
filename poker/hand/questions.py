"""Answers for a table where nobody has followed the hand.

Each builds just enough of a hand to ask the engine, so it cannot disagree with a tracked one.
"""

from collections.abc import Sequence
from decimal import Decimal
from math import comb
from typing import NamedTuple

from poker.hand.betting import first_step, lift_level
from poker.hand.cards import Card, require_distinct
from poker.hand.limits import is_full_raise
from poker.hand.pots import Pot, build_pots
from poker.hand.showdown import Award, award_pots
from poker.hand.state import RIVER, Hand, Player, Setup
from poker.hand.structures import Limit
from poker.refusal import Refusal

DEEP = 10**15  # a stack that nobody has counted


class Stake(NamedTuple):
    name: str
    chips: int  # put in during the whole hand
    all_in: bool = True
    folded: bool = False
    cards: tuple[Card, ...] = ()


class Rake(NamedTuple):
    percent: Decimal = Decimal(0)
    cap: int | None = None


class Split(NamedTuple):
    pots: list[Pot]  # main pot first, after the rake
    returned: list[int]
    rake: int
    awards: list[Award]  # none until the board and every live hand are known
    out: list[int]  # who is left with nothing


def split_all_in(
    stakes: Sequence[Stake],
    board: Sequence[Card] = (),
    *,
    dead: int = 0,
    chip: int = 1,
    rake: Rake = Rake(),  # noqa: B008  (it is immutable)
) -> Split:
    """`stakes` run clockwise from the button's left, which decides odd chips."""
    live = [stake for stake in stakes if not stake.folded]
    if len(stakes) < 2 or not live:
        raise Refusal("It takes two players, and one of them must still be in the hand.")
    most = max(stake.chips for stake in stakes)
    for stake in live:
        if not stake.all_in and stake.chips < most:
            raise Refusal(
                f"{stake.name} put in less than {most:,} and has chips left. "
                "They are all in, or folded, or still owe the call."
            )
    require_distinct([*board, *(card for stake in stakes for card in stake.cards)])

    players = [Player(0 if s.all_in else DEEP, 0, s.chips, s.folded, shown=s.cards) for s in stakes]
    hand = _bare_hand([stake.name for stake in stakes], players, chip=chip)
    hand = hand._replace(dead=dead, street=RIVER, board=tuple(board))
    pots, returned = build_pots(hand)
    pots, taken = _take_rake(pots, rake, chip)
    if len(live) > 1 and (len(board) < 5 or any(len(stake.cards) < 2 for stake in live)):
        return Split(pots, returned, taken, [], [])
    awards = award_pots(hand, pots)
    paid = {winner for award in awards for winner in award.winners}
    out = [i for i in hand.live if stakes[i].all_in and i not in paid and not returned[i]]
    return Split(pots, returned, taken, awards, out)


def betting_round(
    limit: Limit,
    *,
    big_blind: int,
    street: int,
    wagers: Sequence[int],
    already_in: int = 0,
    has_acted: bool = False,
    pot: int = 0,
    stack: int = DEEP,
    two_left: bool = False,
) -> Hand:
    """The turn of a player who faces these bets and raises, given as totals and in order."""
    hero = Player(stack, already_in, 0, acted_at=already_in if has_acted else None)
    others = [Player(DEEP, 0, 0)] * (1 if two_left else 2)
    hand = _bare_hand(["The player", *"XY"[: len(others)]], [hero, *others])
    least = limit.figures[0] if limit.figures else big_blind
    setup = hand.setup._replace(min_bet=least, limit=limit._replace(antes_count=True))
    level = 0 if street else big_blind
    hand = Hand(
        setup, hand.players, pot, level, first_step(setup, street), level, int(level > 0), 0
    )
    hand = hand._replace(street=street)
    if wagers and wagers[0] == level:  # The big blind, listed as a bet.
        wagers = wagers[1:]
    for wager in wagers:
        if wager <= hand.level:
            raise Refusal(f"{wager:,} is no raise of {hand.level:,}. List the totals, in order.")
        if limit.figures and wager - hand.level > limit.bet_sizes(street)[1]:
            raise Refusal(f"{wager:,} is over the limit. Put a space between one bet and the next.")
        if not is_full_raise(hand, wager - hand.level):
            hand = hand._replace(note=f"{hand.note} {wager:,} is short, so it counts as an all-in.")
        hand = lift_level(hand, wager)
    if already_in > hand.level:
        raise Refusal(f"The player cannot be in for more than the bet, which is {hand.level:,}.")
    if has_acted and already_in == hand.level:
        raise Refusal("Nobody has raised since the player acted, so it is not their turn.")
    return hand


def pot_odds(pot: int, to_call: int) -> float:
    """The share of the time that a call has to win, to break even."""
    return to_call / (pot + to_call)


def chance_to_hit(outs: int, cards_to_come: int) -> float:
    unseen = 45 + cards_to_come
    return 1 - comb(unseen - outs, cards_to_come) / comb(unseen, cards_to_come)


def _bare_hand(names: Sequence[str], players: Sequence[Player], chip: int = 1) -> Hand:
    nothing = (0,) * len(names)
    setup = Setup(tuple(names), nothing, nothing, nothing, opener=0, min_bet=1, chip=chip)
    return Hand(setup, tuple(players), dead=0, level=0, step=1, full_level=0, bets=0)


def _take_rake(pots: list[Pot], rake: Rake, chip: int) -> tuple[list[Pot], int]:
    """Each pot pays its percentage in whole chips, main pot first, until the cap is reached."""
    raked, taken, so_far = [], 0, 0
    for pot in pots:
        so_far += pot.amount
        due = int(so_far * rake.percent / 100)
        due = due if rake.cap is None else min(due, rake.cap)
        share = min(due // chip * chip - taken, pot.amount)
        raked.append(pot._replace(amount=pot.amount - share))
        taken += share
    return raked, taken
