"""The calculators (side pots, legal raises, pot odds) for a hand that nobody has tracked.

They build just enough of a hand to ask the engine, so they always agree with a tracked hand.
"""

import re
from collections.abc import Sequence
from decimal import Decimal
from math import comb
from typing import NamedTuple

from poker.figures import figure
from poker.hand import contradictions
from poker.hand.betting import first_step, lift_level
from poker.hand.cards import DECK, Card, require_distinct
from poker.hand.pots import Pot, build_pots, smallest_chip
from poker.hand.showdown import Award, award_pots
from poker.hand.state import RIVER, Hand, Player, Setup
from poker.hand.structures import Game, Limit
from poker.hand.variants import HOLDEM, Variant
from poker.refusal import Refusal

DEEP = 10**15  # stands in for a stack of unknown size
THE_PLAYER = "The player"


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
    awards: list[Award]  # empty until the board and every live hand are known
    out: list[int]  # who is left with nothing


def split_all_in(
    stakes: Sequence[Stake],
    board: Sequence[Card] = (),
    *,
    dead: int = 0,
    chip: int = 1,
    rake: Rake = Rake(),  # noqa: B008  (it is immutable)
    smaller_chips: Sequence[int] = (),
    variant: Variant = HOLDEM,
) -> Split:
    """Work out the pots of an all-in, and their winners if the cards are known.

    Give `stakes` clockwise from the button's left, because that order decides odd chips.
    """
    live = [stake for stake in stakes if not stake.folded]
    if len(stakes) < 2 or not live:
        raise Refusal("It takes two players, and one of them must still be in the hand.")
    most = max(stake.chips for stake in stakes)
    for stake in live:
        if not stake.all_in and stake.chips < most:
            raise Refusal(
                f"{stake.name} put in less than {figure(most)} and has chips left. "
                "They are all in, or folded, or still owe the call."
            )
    require_distinct([*board, *(card for stake in stakes for card in stake.cards)])

    hand = _all_in(stakes, dead, chip, smaller_chips)
    hand = hand._replace(
        setup=hand.setup._replace(variant=variant), street=RIVER, board=tuple(board)
    )
    pots, returned = build_pots(hand)
    pots, taken = _take_rake(pots, rake, smallest_chip(hand))
    is_known = len(board) >= 5 and all(len(stake.cards) >= variant.hole_cards for stake in live)
    if len(live) > 1 and not is_known:
        return Split(pots, returned, taken, [], [])
    awards = award_pots(hand, pots)
    paid = {winner for award in awards for winner in award.winners}
    out = [i for i in hand.live if stakes[i].all_in and i not in paid and not returned[i]]
    return Split(pots, returned, taken, awards, out)


def dividing_chip(
    stakes: Sequence[Stake], *, dead: int = 0, chip: int = 1, smaller_chips: Sequence[int] = ()
) -> int:
    """Return the chip in which `split_all_in` divides the pots.

    It is `chip`, unless the amounts show that a smaller one must have been bet.
    """
    return smallest_chip(_all_in(stakes, dead, chip, smaller_chips))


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
    """Build a hand in which it is the turn of a player who faces these bets and raises.

    `wagers` are totals for the street, in order. A player who has put in more than a blind has
    acted, whatever `has_acted` says.
    """
    blind = 0 if street else big_blind
    if wagers and wagers[0] == blind:  # The user listed the big blind as a bet.
        wagers = wagers[1:]
    has_acted = has_acted or already_in > blind
    hero = Player(stack, already_in, 0, acted_at=already_in if has_acted else None)
    others = [Player(DEEP, 0, 0)] * (1 if two_left else 2)
    hand = _bare_hand([THE_PLAYER, *"XY"[: len(others)]], [hero, *others])
    least = limit.figures[0] if limit.figures else big_blind
    setup = hand.setup._replace(min_bet=least, limit=limit._replace(antes_count=True))
    step = first_step(setup, street)
    hand = Hand(setup, hand.players, pot, blind, step, blind, int(blind > 0), 0, street=street)
    if limit.game is Game.POT_LIMIT and pot and list(wagers) == sorted(wagers):
        contradictions.require_possible_pot(
            pot, big_blind=big_blind, street=street, wagers=wagers, already_in=already_in
        )
    short = []
    for wager in wagers:
        contradictions.require_possible_wager(
            hand, wager, pot_after=(pot or DEEP) - wagers[-1] + wager
        )
        base = hand.full_level if limit.game is Game.FIXED_LIMIT else hand.level
        if wager - base < hand.step:
            short.append(wager)
        hand = lift_level(hand, wager)
    contradictions.require_possible_stake(
        already_in, blind=blind, wagers=wagers, has_acted=has_acted
    )
    if two_left:
        since = [wager for wager in wagers if wager > already_in and (already_in or has_acted)]
        contradictions.require_one_opponent(since, [n for n in short if n != hand.level])
        if short:
            hand = hand.with_player(1, Player(0, hand.level, 0))
    return hand._replace(
        note=" ".join(f"{figure(wager)} is short, so it counts as an all-in." for wager in short)
    )


def in_plain_case(words: str) -> str:
    """Lower-case "The player" in the middle of a sentence, where the engine used it as a name."""
    return re.sub(rf"(?<=[^.] ){THE_PLAYER}", THE_PLAYER.lower(), words)


def pot_odds(pot: int, to_call: int) -> float:
    """Return how often a call has to win to break even, from 0 to 1."""
    return to_call / (pot + to_call)


def chance_to_hit(outs: int, cards_to_come: int, variant: Variant = HOLDEM) -> float:
    unseen = len(DECK) - variant.hole_cards - (5 - cards_to_come)
    return 1 - comb(unseen - outs, cards_to_come) / comb(unseen, cards_to_come)


def _all_in(stakes: Sequence[Stake], dead: int, chip: int, smaller_chips: Sequence[int]) -> Hand:
    players = [Player(0 if s.all_in else DEEP, 0, s.chips, s.folded, shown=s.cards) for s in stakes]
    hand = _bare_hand([stake.name for stake in stakes], players)
    setup = hand.setup._replace(chip=chip, smaller_chips=tuple(smaller_chips))
    return hand._replace(setup=setup, dead=dead)


def _bare_hand(names: Sequence[str], players: Sequence[Player]) -> Hand:
    nothing = (0,) * len(names)
    setup = Setup(tuple(names), nothing, nothing, nothing, opener=0, min_bet=1)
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
