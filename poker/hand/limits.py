"""What the player to act may do. The dealer's buttons and the validation both use this."""

from typing import NamedTuple

from poker.figures import figure, filled
from poker.hand.state import Hand
from poker.hand.structures import Game
from poker.refusal import Refusal

# Why an amount is the wrong size: the message for a bet, and the message for a raise.
_WRONG_SIZE = {
    "one_size": (
        "The limit is fixed: the bet is {smallest:,}.",
        "The limit is fixed: the raise is to {smallest:,}.",
    ),
    "two_sizes": (
        "The limit is fixed: the bet is {smallest:,} or {largest:,}.",
        "The limit is fixed: the raise is to {smallest:,} or {largest:,}.",
    ),
    "over_pot": (
        "Too much. The pot is {pot:,}, so the largest bet is {largest:,}.",
        "Too much. The pot is {pot:,}, so the largest raise is to {largest:,}.",
    ),
    "over_limit": (
        "Too much. The limit is {limit:,}, so the largest bet is {largest:,}.",
        "Too much. The limit is {limit:,}, so the largest raise is to {largest:,}.",
    ),
    "under_last_bet": (
        "Too small. The last bet was {step:,}, so the smallest bet is {smallest:,}.",
        "Too small. The last bet was {step:,}, so the smallest raise is to {smallest:,}.",
    ),
    "under_last_raise": (
        "Too small. The last raise was {step:,}, so the smallest bet is {smallest:,}.",
        "Too small. The last raise was {step:,}, so the smallest raise is to {smallest:,}.",
    ),
    "under_spread": (
        "Too small. The spread starts at {step:,}, so the smallest bet is {smallest:,}.",
        "Too small. The spread starts at {step:,}, so the smallest raise is to {smallest:,}.",
    ),
    "under_big_blind": (
        "Too small. The big blind is {step:,}, so the smallest bet is {smallest:,}.",
        "Too small. The big blind is {step:,}, so the smallest raise is to {smallest:,}.",
    ),
}


class Options(NamedTuple):
    player: int
    to_call: int  # chips to add; 0 means that they may check
    all_in: int  # their total for the street if they go all in
    smallest: int  # the bounds of a bet or raise, as totals for the street
    largest: int
    fixed: bool  # only `smallest` and `largest` are legal, and nothing in between
    closed: str  # why they may not raise; empty when they may

    def nearest(self, amount: int) -> int:
        """Return the legal bet or raise that this amount is corrected to."""
        if amount >= self.largest:
            return self.largest
        return self.smallest if self.fixed else max(amount, self.smallest)


def options(hand: Hand) -> Options:
    index = hand.turn
    if index is None:
        raise Refusal("The betting on this street is over.")
    player, limit = hand.players[index], hand.setup.limit
    all_in = player.bet + player.stack
    deepest_opponent = max(
        hand.players[i].bet + hand.players[i].stack for i in hand.live if i != index
    )
    # A short big blind does not lower the call, unless no opponent can bet the full amount.
    price = min(hand.level, deepest_opponent) if is_last_with_chips(hand, index) else hand.level

    fixed = limit.game is Game.FIXED_LIMIT
    base = hand.full_level if fixed else hand.level
    if limit.game is Game.NO_LIMIT:
        most = all_in
    elif limit.game is Game.POT_LIMIT:
        most = pot_for_limit(hand) + hand.level - player.bet
    else:
        most = limit.bet_sizes(hand.street)[1]
    return Options(
        player=index,
        to_call=max(0, min(price, all_in) - player.bet),
        all_in=all_in,
        smallest=min(base + hand.step, all_in),
        largest=min(base + max(most, hand.step), all_in),
        fixed=fixed,
        closed=_why_closed(hand, index, all_in, deepest_opponent),
    )


def pot_for_limit(hand: Hand) -> int:
    """Return the size of the pot, as it is counted for a pot-limit bet.

    Before the flop both blinds count in full, even if dead or short (TDA 2026, rule 56).
    """
    if hand.street:
        return hand.pot
    counted = hand.pot if hand.setup.limit.antes_count else sum(p.bet for p in hand.players)
    return counted + hand.unposted


def why_illegal(hand: Hand, may: Options, amount: int) -> str:
    """Say what is wrong with a bet or raise to this amount, or return "" if it is legal."""
    if may.closed or may.nearest(amount) == amount:
        return may.closed
    name, limit = hand.setup.names[may.player], hand.setup.limit
    if amount > may.largest == may.all_in:
        return f"Too much. {name} is all in for {figure(may.all_in)}."
    if may.smallest == may.all_in:
        return f"Too small. All that {name} can bet is all in, for {figure(may.all_in)}."
    if may.fixed:
        cause = "one_size" if may.smallest == may.largest else "two_sizes"
    elif amount > may.largest:
        cause = "over_pot" if limit.game is Game.POT_LIMIT else "over_limit"
    elif hand.step > hand.setup.min_bet:
        cause = "under_last_bet" if hand.bets == 1 else "under_last_raise"
    else:
        cause = "under_spread" if limit.figures else "under_big_blind"
    for_a_bet, for_a_raise = _WRONG_SIZE[cause]
    return filled(
        for_a_raise if hand.level else for_a_bet,
        smallest=may.smallest,
        largest=may.largest,
        pot=pot_for_limit(hand),
        limit=may.largest - hand.level,
        step=hand.step,
    )


def is_full_raise(hand: Hand, increase: int) -> bool:
    """Return whether an increase is at least the minimum raise.

    In fixed limit, half of the minimum is enough (TDA 2026, rule 49).
    """
    return increase * (2 if hand.setup.limit.game is Game.FIXED_LIMIT else 1) >= hand.step


def is_last_with_chips(hand: Hand, index: int) -> bool:
    return not [p for i, p in enumerate(hand.players) if p.stack and not p.folded and i != index]


def _why_closed(hand: Hand, index: int, all_in: int, deepest_opponent: int) -> str:
    name, player, limit = hand.setup.names[index], hand.players[index], hand.setup.limit
    if all_in <= hand.level:
        return f"{name} has too few chips to raise, and may call all in or fold."
    if deepest_opponent <= hand.level:
        return f"Nobody has the chips to call a raise, so {name} may not raise."
    capped = limit.game is Game.FIXED_LIMIT and limit.cap and hand.bets >= limit.cap
    if capped and not (limit.cap_lifts_for_two and len(hand.live) == 2):
        return f"The betting is capped at {limit.cap} bets, so {name} may call or fold."
    if player.acted_at is not None and not is_full_raise(hand, hand.level - player.acted_at):
        return (
            "The all-in was less than a full raise, so it does not re-open the betting. "
            f"{name} may call or fold."
        )
    return player.barred
