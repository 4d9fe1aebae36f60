"""Apply actions to a hand. Each action returns a new hand or raises a refusal."""

from collections.abc import Iterable

from poker.hand import betting, out_of_turn, overrules
from poker.hand.cards import require_distinct
from poker.hand.state import RIVER, STREETS, Action, Event, Hand, Manner, Phase, Setup, Verb
from poker.refusal import Refusal
from poker.words import counted


def replay(setup: Setup, actions: Iterable[Action] = ()) -> Hand:
    hand = betting.post(setup)
    for action in actions:
        hand = act(hand, action)
    return hand


def act(hand: Hand, action: Action) -> Hand:
    if hand.phase is Phase.OVER:
        raise Refusal("The hand is over.")
    if action.cards and action.verb is not Verb.RESET_BOARD:
        require_distinct([*hand.cards_seen, *action.cards])
    if hand.note:
        hand = hand._replace(note="")
    speak = out_of_turn.act_early if action.manner is Manner.EARLY else betting.speak
    return out_of_turn.catch_up(_OTHER_VERBS.get(action.verb, speak)(hand, action))


def yet_to_show(hand: Hand) -> list[int]:
    """List the players who still have to show or muck, in order.

    The last to bet or raise on this street goes first. If nobody bet, the button's left does.
    """
    live = hand.live
    order = hand.clockwise_from(hand.aggressor or 0)
    return [i for i in order if i in live and not hand.players[i].shown]


def _deal(hand: Hand, action: Action) -> Hand:
    if hand.turn is not None:
        name = hand.setup.names[hand.turn]
        raise Refusal(f"No card comes yet: {name} has still to act.")
    if hand.street == RIVER:
        raise Refusal("The board already has its five cards.")
    due = hand.cards_to_deal
    if len(action.cards) not in (0, due):
        street, cards, given = STREETS[hand.street + 1], counted(due, "card"), len(action.cards)
        raise Refusal(f"The {street} is {cards}, not {given}.")
    board = hand.board + (action.cards or (None,) * due)
    return betting.open_next_street(hand._replace(board=board, story=(*hand.story, Event("deal"))))


def _reveal(hand: Hand, action: Action) -> Hand:
    missing = hand.board.count(None)
    if not missing or len(action.cards) != missing:
        missing_cards = counted(missing, "card")
        raise Refusal(f"The board is missing {missing_cards}.")
    cards = iter(action.cards)
    return hand._replace(board=tuple(card or next(cards) for card in hand.board))


def _show(hand: Hand, action: Action) -> Hand:
    index = _at_showdown(hand, action)
    variant = hand.setup.variant
    if len(action.cards) != variant.hole_cards:
        name = hand.setup.names[index]
        raise Refusal(f"{name} must show {variant.whole_hand} to claim a pot.")
    player = hand.players[index]._replace(shown=action.cards)
    return hand.with_player(index, player, Event("show", index, cards=action.cards))


def _muck(hand: Hand, action: Action) -> Hand:
    index = _at_showdown(hand, action)
    if hand.is_all_in and action.manner is not Manner.OVERRULED:
        raise Refusal("With a player all in, every hand goes face up. Nobody may muck.")
    return hand._replace(mucked=(*hand.mucked, index), story=(*hand.story, Event("muck", index)))


def _at_showdown(hand: Hand, action: Action) -> int:
    if hand.phase is not Phase.SHOWDOWN:
        raise Refusal("Cards stay face down until the betting is over.")
    index = overrules.live_player(hand, action)
    if hand.players[index].shown:
        name = hand.setup.names[index]
        raise Refusal(f"{name} has already shown.")
    return index


_OTHER_VERBS = {
    Verb.DEAL: _deal,
    Verb.REVEAL: _reveal,
    Verb.SHOW: _show,
    Verb.MUCK: _muck,
    Verb.BAR: overrules.bar,
    Verb.KILL: overrules.kill,
    Verb.AMEND: overrules.amend,
    Verb.AWARD: overrules.award,
    Verb.RESET_BOARD: overrules.reset_board,
}
