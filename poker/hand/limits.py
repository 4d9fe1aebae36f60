"""What the player to act may do. The dealer's buttons and the validator both ask here."""

from typing import NamedTuple

from poker.hand.state import Hand
from poker.hand.structures import Game
from poker.refusal import Refusal


class Options(NamedTuple):
    player: int
    to_call: int  # chips to add; 0 means that they may check
    all_in: int  # their total for the street, were they to push everything
    smallest: int  # the bounds of a bet or raise, as totals for the street
    largest: int
    fixed: bool  # only the bounds themselves are legal
    closed: str  # why they may not raise; empty when they may

    def nearest(self, amount: int) -> int:
        """The legal raise that an amount becomes."""
        if amount >= self.largest:
            return self.largest
        return self.smallest if self.fixed else max(amount, self.smallest)


def options(hand: Hand) -> Options:
    index = hand.turn
    if index is None:
        raise Refusal("The betting on this street is over.")
    player, limit = hand.players[index], hand.setup.limit
    all_in = player.bet + player.stack
    reach = max(hand.players[i].bet + hand.players[i].stack for i in hand.live if i != index)
    # A short big blind does not lower the price, unless nobody is left who could pay it.
    price = min(hand.level, reach) if is_last_with_chips(hand, index) else hand.level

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
        closed=_why_closed(hand, index, all_in, reach),
    )


def pot_for_limit(hand: Hand) -> int:
    """Before the flop both blinds count in full, even if dead or short (TDA 2026, rule 56)."""
    if hand.street:
        return hand.pot
    counted = hand.pot if hand.setup.limit.antes_count else sum(p.bet for p in hand.players)
    return counted + hand.unposted


def why_illegal(hand: Hand, may: Options, amount: int) -> str:
    """What is wrong with a bet or raise to this amount; empty if nothing is."""
    if may.closed or may.nearest(amount) == amount:
        return may.closed
    name, limit = hand.setup.names[may.player], hand.setup.limit
    size = "raise is to" if hand.level else "bet is"
    if amount > may.largest == may.all_in:
        return f"Too much. {name} is all in for {may.all_in:,}."
    if may.smallest == may.all_in:
        return f"Too small. All that {name} can bet is all in, for {may.all_in:,}."
    if may.fixed:
        sizes = " or ".join(f"{n:,}" for n in sorted({may.smallest, may.largest}))
        return f"The limit is fixed: the {size} {sizes}."
    if amount > may.largest:
        pot = limit.game is Game.POT_LIMIT
        cause = (
            f"pot is {pot_for_limit(hand):,}" if pot else f"limit is {may.largest - hand.level:,}"
        )
        return f"Too much. The {cause}, so the largest {size} {may.largest:,}."
    if hand.step > hand.setup.min_bet:
        cause = f"last {'bet' if hand.bets == 1 else 'raise'} was"
    else:
        cause = "spread starts at" if limit.figures else "big blind is"
    return f"Too small. The {cause} {hand.step:,}, so the smallest {size} {may.smallest:,}."


def is_full_raise(hand: Hand, increase: int) -> bool:
    """A whole step counts; in fixed limit, half of one does (TDA 2026, rule 49)."""
    return increase * (2 if hand.setup.limit.game is Game.FIXED_LIMIT else 1) >= hand.step


def is_last_with_chips(hand: Hand, index: int) -> bool:
    return not [p for i, p in enumerate(hand.players) if p.stack and not p.folded and i != index]


def _why_closed(hand: Hand, index: int, all_in: int, reach: int) -> str:
    name, player, limit = hand.setup.names[index], hand.players[index], hand.setup.limit
    if all_in <= hand.level:
        return f"{name} has too few chips to raise, and may call all in or fold."
    if reach <= hand.level:
        return f"Nobody has the chips to call a raise, so {name} may not raise."
    capped = limit.game is Game.FIXED_LIMIT and limit.cap and hand.bets >= limit.cap
    if capped and not (limit.cap_lifts_for_two and len(hand.live) == 2):
        return f"The betting is capped at {limit.cap} bets, so {name} may call or fold."
    if player.acted_at is not None and not is_full_raise(hand, hand.level - player.acted_at):
        return (
            f"The all-in was less than a full raise, so it does not re-open the betting. "
            f"{name} may call or fold."
        )
    return player.barred
