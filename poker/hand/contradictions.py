"""Check a betting calculator's input, and refuse figures that cannot all be true."""

from collections.abc import Sequence

from poker.figures import figure
from poker.hand.limits import is_full_raise
from poker.hand.state import Hand
from poker.hand.structures import Game
from poker.refusal import Refusal


def require_possible_wager(hand: Hand, wager: int, *, pot_after: int) -> None:
    """Refuse a bet or raise that the betting structure would not have allowed.

    `pot_after` is the most that the pot can have held once this bet or raise was in it.
    """
    limit, increase = hand.setup.limit, wager - hand.level
    if increase <= 0:
        raise Refusal(
            f"{figure(wager)} is not more than {figure(hand.level)}. List the totals, in order."
        )
    if limit.game is Game.FIXED_LIMIT:
        increase = wager - hand.full_level
        lifted = limit.cap_lifts_for_two and len(hand.players) == 2
        if limit.cap and hand.bets >= limit.cap and not lifted and is_full_raise(hand, increase):
            raise Refusal(
                f"The betting is capped at {limit.cap} bets, so {figure(wager)} is too many."
            )
    if limit.figures and increase > limit.bet_sizes(hand.street)[1]:
        raise Refusal(
            f"{figure(wager)} is over the limit. Put a space between one bet and the next."
        )
    if limit.game is Game.POT_LIMIT and increase > hand.step and 2 * increase > pot_after:
        raise Refusal(
            f"With that pot, {figure(wager)} was itself more than the pot. "
            "Does the pot include every bet in front?"
        )


def require_possible_pot(
    pot: int, *, big_blind: int, street: int, wagers: Sequence[int], already_in: int
) -> None:
    """Refuse a pot that is smaller than the bets that it must contain.

    Each bet since the player's last turn was made by a different player, so all of them count.
    """
    in_front = already_in + sum(wager for wager in wagers if wager > already_in)
    if not street and already_in < big_blind:
        in_front += big_blind
    if pot < in_front:
        raise Refusal(
            f"The pot cannot be {figure(pot)}: "
            f"at least {figure(in_front)} is in front of the players. "
            "Does the pot include every bet, and what the player is already in for?"
        )
    from_preflop = 2 * big_blind
    if street and pot < in_front + from_preflop:
        raise Refusal(
            f"The pot cannot be {figure(pot)}: "
            f"it held at least {figure(from_preflop)} before this street. "
            "Does it include the earlier streets, and every bet in front?"
        )


def require_possible_stake(
    already_in: int, *, blind: int, wagers: Sequence[int], has_acted: bool
) -> None:
    """Refuse an amount that the player cannot already have put in on this street.

    `blind` is the big blind before the flop, and 0 after it.
    """
    level = wagers[-1] if wagers else blind
    if already_in > level:
        raise Refusal(f"The player cannot be in for more than the bet, which is {figure(level)}.")
    if already_in > blind and already_in not in wagers:
        raise Refusal(
            f"The player is in for {figure(already_in)}, "
            f"but none of the bets is {figure(already_in)}. "
            "List every bet and raise on this street, the player's own too."
        )
    if has_acted and already_in < blind:
        raise Refusal(
            f"A player who has acted before the flop is in for at least {figure(blind)}. "
            "Posting a blind is not acting. What are they already in for?"
        )
    if has_acted and already_in == level:
        raise Refusal("Nobody has raised since the player acted, so it is not their turn.")


def require_one_opponent(since: Sequence[int], short: Sequence[int]) -> None:
    """Refuse bets that show that more than two players are left in the hand.

    `since` lists the bets since the player last acted. `short` lists the short all-ins that came
    before the last bet.
    """
    if len(since) > 1:
        raise Refusal(
            f"{len(since)} players have bet or raised since the player acted, "
            "so more than two are left in the hand. Is the player in for more than that?"
        )
    if short:
        raise Refusal(
            f"{figure(short[0])} was an all-in, and it was raised, "
            "so more than two are left in the hand."
        )
