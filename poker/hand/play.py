"""Apply actions to a hand: each gives a new hand, or a refusal."""

from collections.abc import Iterable

from poker.hand import betting
from poker.hand.cards import require_distinct
from poker.hand.state import RIVER, STREETS, Action, Hand, Phase, Setup, Verb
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
    if action.cards:
        require_distinct([*hand.cards_seen, *action.cards])
    match action.verb:
        case Verb.DEAL:
            return _deal(hand, action)
        case Verb.REVEAL:
            return _reveal(hand, action)
        case Verb.SHOW | Verb.MUCK:
            return _show_or_muck(hand, action)
        case _:
            return betting.speak(hand, action)


def yet_to_show(hand: Hand) -> list[int]:
    """In order: the last bettor or raiser of this street, or else from the button's left."""
    live = hand.live
    order = hand.clockwise_from(hand.aggressor or 0)
    return [i for i in order if i in live and not hand.players[i].shown]


def _deal(hand: Hand, action: Action) -> Hand:
    if hand.turn is not None:
        raise Refusal(f"No card comes yet: {hand.setup.names[hand.turn]} has still to act.")
    if hand.street == RIVER:
        raise Refusal("The board already has its five cards.")
    due = hand.cards_to_deal
    if len(action.cards) not in (0, due):
        street = STREETS[hand.street + 1]
        raise Refusal(f"The {street} is {counted(due, 'card')}, not {len(action.cards)}.")
    board = hand.board + (action.cards or (None,) * due)
    return betting.open_next_street(hand._replace(board=board))


def _reveal(hand: Hand, action: Action) -> Hand:
    missing = hand.board.count(None)
    if not missing or len(action.cards) != missing:
        raise Refusal(f"The board is missing {counted(missing, 'card')}.")
    cards = iter(action.cards)
    return hand._replace(board=tuple(card or next(cards) for card in hand.board))


def _show_or_muck(hand: Hand, action: Action) -> Hand:
    if hand.phase is not Phase.SHOWDOWN:
        raise Refusal("Cards stay face down until the betting is over.")
    index = action.player
    if index is None or index not in hand.live:
        raise Refusal("That player is no longer in the hand.")
    name, player = hand.setup.names[index], hand.players[index]
    if player.shown:
        raise Refusal(f"{name} has already shown.")
    if action.verb is Verb.MUCK:
        return hand._replace(mucked=(*hand.mucked, index))
    if len(action.cards) != 2:
        raise Refusal(f"{name} must show both cards to claim a pot.")
    return hand.with_player(index, player._replace(shown=action.cards))
