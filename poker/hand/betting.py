"""Posting, betting and whose turn it is."""

from poker.figures import figure
from poker.hand.limits import Options, is_full_raise, is_last_with_chips, options, why_illegal
from poker.hand.state import Action, Event, Hand, Manner, Player, Setup, Verb, Wager
from poker.hand.structures import Game
from poker.refusal import Refusal


def post(setup: Setup) -> Hand:
    """Take the antes and blinds, and fold whoever is away."""
    if len(setup.absent) == len(setup.stacks):
        raise Refusal("Everyone at this table is away, so there is nobody to deal to.")
    # A short big blind pays the blind before a big-blind ante (TDA 2026, RP-11).
    blind_first = sum(ante > 0 for ante in setup.antes) == 1
    players, antes = [], []
    for i, stack in enumerate(setup.stacks):
        ante = 0 if blind_first else min(setup.antes[i], stack)
        blind = min(setup.blinds[i], stack - ante)
        antes.append(ante := min(setup.antes[i], stack - blind))
        paid = blind if setup.dead_antes else blind + ante
        players.append(Player(stack - ante - blind, blind, paid, folded=i in setup.absent))
    level = max(setup.blinds)
    hand = Hand(
        setup=setup,
        players=tuple(players),
        dead=sum(antes) if setup.dead_antes else 0,
        level=level,
        step=first_step(setup, 0),
        full_level=level,
        bets=int(level > 0),
        unposted=setup.dead_blind + sum(setup.blinds) - sum(player.bet for player in players),
        story=(
            *(Event("ante", i, ante) for i, ante in enumerate(antes) if ante),
            *(Event("blind", i, p.bet, p.bet) for i, p in enumerate(players) if p.bet),
            *(Event("away", i) for i in setup.absent),
        ),
    )
    return pass_turn(hand, setup.opener)


def open_next_street(hand: Hand) -> Hand:
    street = hand.street + 1
    hand = hand._replace(
        players=tuple(Player(p.stack, 0, p.paid, p.folded, shown=p.shown) for p in hand.players),
        street=street,
        level=0,
        full_level=0,
        bets=0,
        step=first_step(hand.setup, street),
        aggressor=None,
        wager=None,
    )
    return pass_turn(hand, 0)


def speak(hand: Hand, action: Action) -> Hand:
    """Apply a fold, check, call, bet or raise by the player whose turn it is."""
    may = options(hand)
    player, name = hand.players[may.player], hand.setup.names[may.player]
    if action.player != may.player:
        raise Refusal(f"Out of turn: it is {name}'s turn to act.")
    if action.verb is Verb.CHECK and may.to_call:
        raise Refusal(f"{name} cannot check: it is {figure(may.to_call)} to call.")
    if action.verb is Verb.CALL and not may.to_call:
        raise Refusal(f"There is nothing to call. {name} may check.")

    what, chips = action.verb.value, may.to_call
    if action.verb is Verb.FOLD:
        chips = max(0, action.amount - player.bet)
        if chips and chips >= may.to_call:
            raise Refusal(f"That is enough to call, so {name} need not fold.")
    elif action.verb is Verb.RAISE:
        what, chips = "raise" if hand.level else "bet", action.amount - player.bet
        hand = _raise(hand, may, action)
    bet, folded = player.bet + chips, action.verb is Verb.FOLD
    player = Player(player.stack - chips, bet, player.paid + chips, folded, acted_at=hand.level)
    hand = hand.with_player(may.player, player, Event(what, may.player, chips, bet))
    return pass_turn(hand._replace(skipping=()) if hand.skipping else hand, may.player + 1)


def lift_level(hand: Hand, level: int) -> Hand:
    """Raise the amount to match to `level`. A full raise also sets the next minimum raise."""
    limit = hand.setup.limit
    fixed = limit.game is Game.FIXED_LIMIT
    increase = level - (hand.full_level if fixed else hand.level)
    if not is_full_raise(hand, increase):
        return hand._replace(level=level)
    step = min(increase, limit.bet_sizes(hand.street)[1]) if limit.figures else increase
    if fixed:  # Once the river's bigger bet has been used, every raise must be that size.
        bigger = limit.bet_sizes(hand.street)[1]
        step = bigger if increase >= bigger else hand.step
    return hand._replace(level=level, step=step, full_level=level, bets=hand.bets + 1)


def first_step(setup: Setup, street: int) -> int:
    """Return the minimum bet at the start of a street."""
    return setup.limit.bet_sizes(street)[0] if setup.limit.figures else setup.min_bet


def pass_turn(hand: Hand, first: int) -> Hand:
    """Give the turn to the next player who must act, looking clockwise from `first`."""
    turn = next((i for i in hand.clockwise_from(first) if must_speak(hand, i)), None)
    return hand._replace(turn=turn)


def must_speak(hand: Hand, index: int) -> bool:
    """Return whether this player still has to act on this street."""
    player = hand.players[index]
    if player.folded or not player.stack:
        return False
    if is_last_with_chips(hand, index):
        return any(other.bet > player.bet and not other.folded for other in hand.players)
    return player.acted_at is None or player.bet < hand.level


def _raise(hand: Hand, may: Options, action: Action) -> Hand:
    fault = why_illegal(hand, may, action.amount)
    if fault and not (
        action.manner is Manner.OVERRULED and hand.level < action.amount <= may.all_in
    ):
        raise Refusal(fault)
    wager = Wager(
        hand.level, hand.step, hand.full_level, hand.bets, hand.aggressor, may.smallest, may.largest
    )
    hand = lift_level(hand, action.amount)._replace(aggressor=may.player, wager=wager)
    if fault and hand.bets == wager.bets:
        # A short raise that the floor lets stand counts as a full one, and re-opens the betting.
        players = tuple(player._replace(acted_at=None) for player in hand.players)
        hand = hand._replace(players=players, full_level=hand.level, bets=hand.bets + 1)
    return hand
