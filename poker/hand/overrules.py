"""Changes to a hand that only a ruling from the floor can make."""

from poker.figures import figure
from poker.hand import betting
from poker.hand.cards import require_distinct
from poker.hand.limits import options
from poker.hand.pots import build_pots
from poker.hand.state import Action, Event, Hand, Phase, Wager
from poker.refusal import Refusal
from poker.words import counted


def bar(hand: Hand, action: Action) -> Hand:
    """Limit a player who said "check" when facing a bet to a call or a fold."""
    may = options(hand)
    if action.player != may.player or not may.to_call:
        raise Refusal("Only the player who is facing a bet can be held to a call or a fold.")
    name = hand.setup.names[may.player]
    reason = f'{name} said "check" to a bet, and may only call or fold.'
    return hand.with_player(may.player, hand.players[may.player]._replace(barred=reason))


def kill(hand: Hand, action: Action) -> Hand:
    index = live_player(hand, action)
    if hand.players[index].shown:
        name = hand.setup.names[index]
        raise Refusal(f"{name} has shown, and a shown hand cannot be killed.")
    if hand.phase is Phase.SHOWDOWN:
        return hand._replace(
            mucked=(*hand.mucked, index), story=(*hand.story, Event("kill", index))
        )
    return drop_out(hand, index, "kill")


def drop_out(hand: Hand, index: int, what: str) -> Hand:
    """Fold a player whether or not it is their turn. A bet that nobody has called goes back."""
    others = max(player.bet for i, player in enumerate(hand.players) if i != index)
    if (wager := hand.wager) and hand.aggressor == index and others < hand.level:
        hand = _resize_last_bet(hand, wager, max(others, wager.level))
        hand = hand._replace(wager=None, aggressor=wager.aggressor)
    player = hand.players[index]._replace(folded=True, early=None)
    hand = hand.with_player(index, player, Event(what, index, 0, player.bet))
    return hand if hand.turn is None else betting.pass_turn(hand, hand.turn)


def amend(hand: Hand, action: Action) -> Hand:
    """Correct the size of the last bet or raise, for everyone who matched it.

    This is allowed until the next card is dealt or the showdown begins (TDA 2026, rule 54).
    """
    if not may_amend(hand):
        raise Refusal("There is no bet left to correct: it stands once the next card is out.")
    wager, raiser = hand.wager, hand.aggressor
    assert wager is not None
    assert raiser is not None
    if not wager.smallest <= action.amount <= wager.largest or action.amount == hand.level:
        raise Refusal(
            f"It can be changed to between {figure(wager.smallest)} and {figure(wager.largest)}."
        )
    hand = _resize_last_bet(hand, wager, action.amount)
    return betting.pass_turn(hand, raiser + 1 if hand.turn is None else hand.turn)


def may_amend(hand: Hand) -> bool:
    return bool(hand.wager) and not hand.mucked and not any(p.shown for p in hand.players)


def award(hand: Hand, action: Action) -> Hand:
    index = live_player(hand, action)
    if any(index not in pot.players for pot in build_pots(hand)[0]):
        name = hand.setup.names[index]
        raise Refusal(f"{name} is not in the side pot. Kill hands instead.")
    losers = (i for i in hand.live if i != index)
    story = (*hand.story, Event("award", index))
    return hand._replace(mucked=(*hand.mucked, *losers), turn=None, story=story)


def reset_board(hand: Hand, action: Action) -> Hand:
    if not hand.board or len(action.cards) != len(hand.board):
        cards = counted(len(hand.board), "card")
        raise Refusal(f"The board has {cards}.")
    hand = hand._replace(board=action.cards)
    require_distinct(hand.cards_seen)
    return hand


def live_player(hand: Hand, action: Action) -> int:
    if action.player is None or action.player not in hand.live:
        raise Refusal("That player is no longer in the hand.")
    return action.player


def _resize_last_bet(hand: Hand, wager: Wager, level: int) -> Hand:
    """Adjust the players' bets as though the last bet or raise had been to `level`."""
    old = hand.level
    for i, player in enumerate(hand.players):
        if player.bet > level or (player.bet == old and not player.folded):
            chips = min(level - player.bet, player.stack)
            player = player.betting(chips)._replace(acted_at=level)
            hand = hand.with_player(i, player, Event("adjust", i, chips, player.bet))
    hand = hand._replace(
        level=wager.level, step=wager.step, full_level=wager.full_level, bets=wager.bets
    )
    return betting.lift_level(hand, level) if level > wager.level else hand
