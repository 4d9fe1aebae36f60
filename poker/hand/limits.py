"""What the player to act may do. The dealer's buttons and the validator both ask here."""

from typing import NamedTuple

from poker.hand.state import Hand
from poker.refusal import Refusal


class Options(NamedTuple):
    player: int
    to_call: int  # chips to add; 0 means that they may check
    all_in: int  # their total for the street, were they to push everything
    smallest: int  # the bounds of a bet or raise, as totals for the street
    largest: int
    closed: str  # why they may not raise; empty when they may


def options(hand: Hand) -> Options:
    index = hand.turn
    if index is None:
        raise Refusal("The betting on this street is over.")
    player = hand.players[index]
    all_in = player.bet + player.stack
    reach = max(hand.players[i].bet + hand.players[i].stack for i in hand.live if i != index)
    # A short big blind does not lower the price, unless nobody is left who could pay it.
    price = min(hand.level, reach) if is_last_with_chips(hand, index) else hand.level

    if hand.setup.fixed_limit:
        smallest = largest = min(hand.full_level + hand.step, all_in)
    else:
        smallest, largest = min(hand.level + hand.step, all_in), all_in
    closed = _why_closed(hand, index, all_in, reach)
    return Options(index, min(price, all_in) - player.bet, all_in, smallest, largest, closed)


def require_legal_raise(hand: Hand, amount: int) -> None:
    may = options(hand)
    if may.closed:
        raise Refusal(may.closed)
    name = hand.setup.names[may.player]
    size = "raise is to" if hand.level else "bet is"
    if amount > may.all_in:
        raise Refusal(f"Too much. {name} is all in for {may.all_in:,}.")
    if may.smallest <= amount <= may.largest:
        return
    if may.smallest == may.all_in:
        raise Refusal(f"Too small. All that {name} can bet is all in, for {may.all_in:,}.")
    if hand.setup.fixed_limit:
        raise Refusal(f"The limit is fixed: the only {size} {may.smallest:,}.")
    if hand.step == hand.setup.min_bet:
        cause = f"The big blind is {hand.step:,}"
    else:
        cause = f"The last {'bet' if hand.bets == 1 else 'raise'} was {hand.step:,}"
    raise Refusal(f"Too small. {cause}, so the smallest {size} {may.smallest:,}.")


def is_full_raise(hand: Hand, increase: int) -> bool:
    """A whole step counts; in fixed limit, half of one does (TDA 2026, rule 49)."""
    return increase * (2 if hand.setup.fixed_limit else 1) >= hand.step


def is_last_with_chips(hand: Hand, index: int) -> bool:
    return not any(p.stack and not p.folded for i, p in enumerate(hand.players) if i != index)


def _why_closed(hand: Hand, index: int, all_in: int, reach: int) -> str:
    name, acted_at = hand.setup.names[index], hand.players[index].acted_at
    limit = hand.setup.fixed_limit
    if all_in <= hand.level:
        return f"{name} has too few chips to raise, and may call all in or fold."
    if reach <= hand.level:
        return f"Nobody has the chips to call a raise, so {name} may not raise."
    if limit and hand.bets >= limit.cap:
        return f"The betting is capped at {limit.cap} bets, so {name} may call or fold."
    if acted_at is not None and not is_full_raise(hand, hand.level - acted_at):
        return (
            f"The all-in was less than a full raise, so it does not re-open the betting. "
            f"{name} may call or fold."
        )
    return ""
