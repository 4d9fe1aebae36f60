"""Posting, betting and whose turn it is."""

from poker.hand.limits import is_full_raise, is_last_with_chips, options, require_legal_raise
from poker.hand.state import Action, Hand, Player, Setup, Verb
from poker.refusal import Refusal


def post(setup: Setup) -> Hand:
    """Take the antes and blinds, and fold whoever is away."""
    if len(setup.absent) == len(setup.stacks):
        raise Refusal("Everyone at this table is away, so there is nobody to deal to.")
    # A short big blind pays the blind before a big-blind ante (TDA 2026, RP-11).
    blind_first = sum(ante > 0 for ante in setup.antes) == 1
    players, dead = [], 0
    for i, stack in enumerate(setup.stacks):
        ante = 0 if blind_first else min(setup.antes[i], stack)
        blind = min(setup.blinds[i], stack - ante)
        ante = min(setup.antes[i], stack - blind)
        dead += ante if setup.dead_antes else 0
        paid = blind if setup.dead_antes else blind + ante
        players.append(Player(stack - ante - blind, blind, paid, folded=i in setup.absent))
    level = max(setup.blinds)
    hand = Hand(setup, tuple(players), dead, level, _first_step(setup, 0), level, int(level > 0))
    return _pass_turn(hand, setup.opener)


def open_next_street(hand: Hand) -> Hand:
    street = hand.street + 1
    hand = hand._replace(
        players=tuple(player._replace(bet=0, acted_at=None) for player in hand.players),
        street=street,
        level=0,
        full_level=0,
        bets=0,
        step=_first_step(hand.setup, street),
        aggressor=None,
    )
    return _pass_turn(hand, 0)


def speak(hand: Hand, action: Action) -> Hand:
    """Fold, check, call, bet or raise."""
    may = options(hand)
    player, name = hand.players[may.player], hand.setup.names[may.player]
    if action.player != may.player:
        raise Refusal(f"Out of turn: it is {name}'s turn to act.")

    if action.verb is Verb.FOLD:
        return _pass_turn(hand.with_player(may.player, player._replace(folded=True)), may.player)
    if action.verb is Verb.CHECK and may.to_call:
        raise Refusal(f"{name} cannot check: it is {may.to_call:,} to call.")
    if action.verb is Verb.CALL and not may.to_call:
        raise Refusal(f"There is nothing to call. {name} may check.")

    chips = may.to_call
    if action.verb is Verb.RAISE:
        require_legal_raise(hand, action.amount)
        chips = action.amount - player.bet
        hand = _lift_level(hand, action.amount)
    player = Player(
        player.stack - chips, player.bet + chips, player.paid + chips, acted_at=hand.level
    )
    return _pass_turn(hand.with_player(may.player, player), may.player + 1)


def _lift_level(hand: Hand, level: int) -> Hand:
    fixed = hand.setup.fixed_limit
    increase = level - (hand.full_level if fixed else hand.level)
    if is_full_raise(hand, increase):
        step = hand.step if fixed else increase
        hand = hand._replace(step=step, full_level=level, bets=hand.bets + 1)
    return hand._replace(level=level, aggressor=hand.turn)


def _first_step(setup: Setup, street: int) -> int:
    if setup.fixed_limit is None:
        return setup.min_bet
    return setup.fixed_limit.small_bet if street < 2 else setup.fixed_limit.big_bet


def _pass_turn(hand: Hand, first: int) -> Hand:
    turn = next((i for i in hand.clockwise_from(first) if _must_speak(hand, i)), None)
    return hand._replace(turn=turn)


def _must_speak(hand: Hand, index: int) -> bool:
    player = hand.players[index]
    if player.folded or not player.stack:
        return False
    if is_last_with_chips(hand, index):
        return any(other.bet > player.bet and not other.folded for other in hand.players)
    return player.acted_at is None or player.bet < hand.level
