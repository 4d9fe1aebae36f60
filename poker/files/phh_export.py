"""Write finished hands as PHH, where that format can hold them."""

from collections.abc import Sequence

from poker.files.phh import Record, finishing_stacks
from poker.hand.cards import Card, write_cards
from poker.hand.play import act, replay
from poker.hand.state import Action, Event, Hand, Manner, Setup, Verb
from poker.hand.structures import Game
from poker.refusal import Refusal

_WORDS = {Verb.FOLD: "f", Verb.CHECK: "cc", Verb.CALL: "cc", Verb.MUCK: "sm"}


def record(
    setup: Setup, events: Sequence[Event], board: Sequence[Card | None], stacks: Sequence[int]
) -> Record:
    """Refuses unless reading the record back gives the stacks that the hand really ended with."""
    limit = setup.limit
    if limit.game is Game.NO_LIMIT:
        game: Record = {"variant": "NT", "min_bet": setup.min_bet}
    elif limit.game is Game.FIXED_LIMIT and len(limit.figures) == 2:
        game = {"variant": "FT", "small_bet": limit.figures[0], "big_bet": limit.figures[1]}
        game |= {} if limit.cap == 4 and not limit.cap_lifts_for_two else {"_uncapped": True}
    else:
        raise Refusal("PHH holds only no-limit and two-figure fixed-limit hold'em.")

    order = -1 if len(setup.stacks) == 2 else 1
    result = game | {
        "ante_trimming_status": not setup.dead_antes,
        "antes": list(setup.antes[::order]),
        "blinds_or_straddles": list(setup.blinds[::order]),
        "starting_stacks": list(setup.stacks),
        "players": list(setup.names),
        "finishing_stacks": list(stacks),
        "_smallest_chip": setup.chip,
    }
    try:
        result["actions"] = _actions(setup, events, board)
        if list(finishing_stacks(result)) == list(stacks):
            return result
    except Refusal:
        pass
    raise Refusal("PHH cannot hold a ruling that was made in this hand.")


def _actions(setup: Setup, events: Sequence[Event], board: Sequence[Card | None]) -> list[str]:
    shown = {event.player: write_cards(event.cards) for event in events if event.what == "show"}
    lines = [f"d dh p{i + 1} {shown.get(i, '????')}" for i in range(len(setup.stacks))]
    hand, dead = replay(setup._replace(absent=())), set()
    for event in events:
        if event.what in ("away", "fold", "kill") and hand.turn is not None:
            dead.add(event.player)  # PHH knows only folds in turn, so these wait for theirs.
        elif event.what not in ("ante", "blind"):
            action = _action(hand, event, board)
            lines.append(_line(hand, action))
            hand = act(hand, action)
        while hand.turn is not None and hand.turn in dead:
            lines.append(f"p{hand.turn + 1} f")
            hand = act(hand, Action(Verb.FOLD, hand.turn))
    return lines


def _action(hand: Hand, event: Event, board: Sequence[Card | None]) -> Action:
    if event.what == "deal":
        dealt = board[len(hand.board) :][: hand.cards_to_deal]
        return Action(Verb.DEAL, cards=tuple(card for card in dealt if card))
    if event.what in ("muck", "kill"):
        return Action(Verb.MUCK, event.player, manner=Manner.OVERRULED)
    if event.what in ("adjust", "award", "away", "fold"):
        raise Refusal(f"PHH has no word for this {event.what}.")
    verb = Verb.RAISE if event.what == "bet" else Verb(event.what)
    return Action(verb, event.player, event.total, event.cards)


def _line(hand: Hand, action: Action) -> str:
    if action.player is None:
        return f"d db {write_cards(action.cards) or '??' * hand.cards_to_deal}"
    detail = (
        f"cbr {action.amount}" if action.verb is Verb.RAISE else f"sm {write_cards(action.cards)}"
    )
    return f"p{action.player + 1} {_WORDS.get(action.verb, detail)}"
