"""Action out of turn (TDA 2026, rule 55): it is noted, and judged when the turn arrives."""

from itertools import takewhile

from poker.hand import betting, overrules
from poker.hand.state import Action, Early, Hand, Manner, Verb, is_substantial
from poker.refusal import Refusal


def as_if_in_turn(hand: Hand, player: int | None) -> Hand:
    if hand.turn is None:
        raise Refusal("The betting on this street is over.")
    if player is None or player not in hand.live:
        raise Refusal("That player is not in the hand.")
    name = hand.setup.names[player]
    if not betting.must_speak(hand, player):
        raise Refusal(f"{name} has no turn to come. It is {hand.setup.names[hand.turn]}'s turn.")
    if hand.players[player].early:
        raise Refusal(f"{name} has already acted out of turn, and that is waiting.")
    # A player who follows an early raise is answering that raise.
    for earlier in takewhile(player.__ne__, hand.clockwise_from(hand.turn)):
        if early := hand.players[earlier].early:
            played = _if_it_stands(hand._replace(turn=earlier), early)
            hand = played if played and betting.must_speak(played, player) else hand
    return hand._replace(turn=player)


def act_early(hand: Hand, action: Action) -> Hand:
    usual = action._replace(manner=Manner.USUAL)
    as_if = as_if_in_turn(hand, action.player)
    done = betting.speak(as_if, usual)  # refused if it is illegal
    skipped, index = hand.turn, action.player
    assert skipped is not None
    assert index is not None
    if skipped == index:
        return done

    names = hand.setup.names
    if action.verb is Verb.FOLD:
        hand = overrules.drop_out(hand, index, "fold")
    else:
        player = hand.players[index]._replace(early=Early(usual, as_if.level))
        if action.verb is Verb.CHECK and len(hand.live) == 2:
            reason = f"{names[index]} checked out of turn with two in the hand, so may not raise."
            player = player._replace(barred=reason)
        hand = hand.with_player(index, player)
    if hand.turn != skipped:
        return hand

    hand = hand._replace(skipping=(*hand.skipping, action.verb))
    if is_substantial(hand.skipping):
        reason = f"{names[skipped]} let the action pass by, so it stands: no raise."
        hand = hand.with_player(skipped, hand.players[skipped]._replace(barred=reason))
        return hand._replace(note=f"The floor decides whether {names[skipped]}'s hand is dead.")
    return hand._replace(note=f"{names[index]} acted out of turn. Back to {names[skipped]}.")


def catch_up(hand: Hand) -> Hand:
    """Play, or release, each early action whose turn has now come."""
    while hand.turn is not None and (early := hand.players[hand.turn].early):
        name = hand.setup.names[hand.turn]
        hand = hand.with_player(hand.turn, hand.players[hand.turn]._replace(early=None))
        if played := _if_it_stands(hand, early):
            hand, note = played, f"{name}'s early {played.story[-1].what} stands."
        else:
            note = f"The action has changed, so {name} takes back any chips and decides again."
        hand = hand._replace(note=f"{hand.note} {note}".strip())
    return hand


def _if_it_stands(hand: Hand, early: Early) -> Hand | None:
    try:
        return betting.speak(hand, early.action) if hand.level == early.level else None
    except Refusal:  # Folds in between can leave nobody to raise.
        return None
