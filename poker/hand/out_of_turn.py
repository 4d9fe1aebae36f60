"""Action out of turn (TDA 2026, rule 55).

The action is recorded, and is played or cancelled when the player's turn arrives.
"""

from itertools import takewhile

from poker.hand import betting, overrules
from poker.hand.state import Action, Early, Hand, Manner, Verb, is_substantial
from poker.refusal import Refusal

_STANDS = {
    "check": "{name}'s early check stands.",
    "call": "{name}'s early call stands.",
    "bet": "{name}'s early bet stands.",
    "raise": "{name}'s early raise stands.",
}


def as_if_in_turn(hand: Hand, player: int | None) -> Hand:
    """Return the hand as it would be if it were already this player's turn."""
    if hand.turn is None:
        raise Refusal("The betting on this street is over.")
    if player is None or player not in hand.live:
        raise Refusal("That player is not in the hand.")
    name, to_act = hand.setup.names[player], hand.setup.names[hand.turn]
    if not betting.must_speak(hand, player):
        raise Refusal(f"{name} has no turn to come. It is {to_act}'s turn.")
    if hand.players[player].early:
        raise Refusal(f"{name} has already acted out of turn, and that is waiting.")
    # A player who follows an early raise is answering that raise.
    for earlier in takewhile(player.__ne__, hand.clockwise_from(hand.turn)):
        if early := hand.players[earlier].early:
            played = _if_it_stands(hand._replace(turn=earlier), early)
            hand = played if played and betting.must_speak(played, player) else hand
    return hand._replace(turn=player)


def act_early(hand: Hand, action: Action) -> Hand:
    """Record an action out of turn. A fold takes effect at once, and anything else waits."""
    usual = action._replace(manner=Manner.USUAL)
    as_if = as_if_in_turn(hand, action.player)
    done = betting.speak(as_if, usual)  # refused if it is illegal
    skipped, index = hand.turn, action.player
    assert skipped is not None
    assert index is not None
    if skipped == index:
        return done

    name, skipped_name = hand.setup.names[index], hand.setup.names[skipped]
    if action.verb is Verb.FOLD:
        hand = overrules.drop_out(hand, index, "fold")
    else:
        player = hand.players[index]._replace(early=Early(usual, as_if.level))
        if action.verb is Verb.CHECK and len(hand.live) == 2:
            reason = f"{name} checked out of turn with two in the hand, so may not raise."
            player = player._replace(barred=reason)
        hand = hand.with_player(index, player)
    if hand.turn != skipped:
        return hand

    hand = hand._replace(skipping=(*hand.skipping, action.verb))
    if is_substantial(hand.skipping):
        reason = f"{skipped_name} let the action pass by, so it stands: no raise."
        hand = hand.with_player(skipped, hand.players[skipped]._replace(barred=reason))
        return hand._replace(note=f"The floor decides whether {skipped_name}'s hand is dead.")
    return hand._replace(note=f"{name} acted out of turn. Back to {skipped_name}.")


def catch_up(hand: Hand) -> Hand:
    """Play or cancel each out-of-turn action whose player's turn has now come."""
    while hand.turn is not None and (early := hand.players[hand.turn].early):
        name = hand.setup.names[hand.turn]
        hand = hand.with_player(hand.turn, hand.players[hand.turn]._replace(early=None))
        if played := _if_it_stands(hand, early):
            hand, note = played, _STANDS[played.story[-1].what].format(name=name)
        else:
            note = f"The action has changed, so {name} takes back any chips and decides again."
        hand = hand._replace(note=f"{hand.note} {note}".strip())
    return hand


def _if_it_stands(hand: Hand, early: Early) -> Hand | None:
    """Play an out-of-turn action, or return None if it is no longer binding."""
    try:
        return betting.speak(hand, early.action) if hand.level == early.level else None
    except Refusal:  # Folds in between can leave nobody to raise.
        return None
