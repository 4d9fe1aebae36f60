"""Write finished hands as PHH, where that format can hold them."""

from collections.abc import Sequence
from contextlib import suppress

from poker.files.phh import Record, finishing_stacks
from poker.hand.cards import Card, write_cards
from poker.hand.limits import options
from poker.hand.play import act, replay
from poker.hand.pots import smallest_chip
from poker.hand.state import Action, Event, Hand, Manner, Phase, Setup, Verb
from poker.hand.structures import Game
from poker.refusal import Refusal

_WORDS = {Verb.FOLD: "f", Verb.CHECK: "cc", Verb.CALL: "cc", Verb.MUCK: "sm"}


def record(
    setup: Setup, events: Sequence[Event], board: Sequence[Card | None], stacks: Sequence[int]
) -> Record:
    """Return the hand as a PHH record. Refuse if replaying it would not give the same stacks."""
    order = -1 if len(setup.stacks) == 2 else 1
    result = _game(setup) | {
        "ante_trimming_status": not setup.dead_antes,
        "antes": list(setup.antes[::order]),
        "blinds_or_straddles": list(setup.blinds[::order]),
        "starting_stacks": list(setup.stacks),
        "players": list(setup.names),
        "finishing_stacks": list(stacks),
    }
    with suppress(Refusal):
        result["actions"], played = _actions(setup, events, board)
        # The second way is for a hand that an earlier version settled without regard to the bets.
        for odd_chips in (
            {"_smallest_chip": smallest_chip(played)},
            {"_smallest_chip": setup.chip, "_fixed_chip": True},
        ):
            if list(finishing_stacks(result | odd_chips)) == list(stacks):
                return result | odd_chips
    if setup.absent:
        raise Refusal("PHH cannot hold a ruling or an absent player's blind in this hand.")
    raise Refusal("PHH cannot hold a ruling that was made in this hand.")


def _game(setup: Setup) -> Record:
    """Return the fields that name the game and its betting."""
    limit, variant = setup.limit, setup.variant
    code = next((code for code, game in variant.phh_codes if game is limit.game), None)
    if code is None:
        held = " and ".join(game.replace("_", "-") for _, game in variant.phh_codes)
        raise Refusal(
            f"PHH holds only {held} {variant.label}." if held else f"PHH has no {variant.label}."
        )
    if limit.game is not Game.FIXED_LIMIT:
        # A small blind that nobody posts still counts towards a pot-limit bet.
        is_counted = limit.game is Game.POT_LIMIT and setup.dead_blind
        dead_blind = {"_dead_blind": setup.dead_blind} if is_counted else {}
        return {"variant": code, "min_bet": setup.min_bet, **dead_blind}
    if len(limit.figures) != 2:
        raise Refusal("PHH holds fixed limit only with two sizes of bet.")
    uncapped = {} if limit.cap == 4 and not limit.cap_lifts_for_two else {"_uncapped": True}
    return {"variant": code, "small_bet": limit.figures[0], "big_bet": limit.figures[1], **uncapped}


def _actions(
    setup: Setup, events: Sequence[Event], board: Sequence[Card | None]
) -> tuple[list[str], Hand]:
    shown = {event.player: write_cards(event.cards) for event in events if event.what == "show"}
    unknown = "??" * setup.variant.hole_cards
    lines = [f"d dh p{i + 1} {shown.get(i, unknown)}" for i in range(len(setup.stacks))]
    hand = replay(setup._replace(absent=()))
    dead: set[int | None] = set()

    def write(action: Action) -> None:
        nonlocal hand
        lines.append(_line(hand, action))
        hand = act(hand, action)

    for event in (*events, None):
        betting_goes_on = event is not None and event.what not in ("deal", "show", "muck")
        while action := _implied(hand, dead, betting_goes_on=betting_goes_on):
            write(action)
        if event is None or event.what in ("ante", "blind"):
            continue
        if event.what in ("away", "fold", "kill"):
            dead.add(event.player)
        else:
            write(_action(hand, event, board))
    return lines, hand


def _implied(hand: Hand, dead: set[int | None], *, betting_goes_on: bool) -> Action | None:
    """Return the next action that PHH needs although nobody made it, if there is one.

    PHH only allows folds in turn, so a dead hand is folded at its turn, or mucked at the showdown.
    If that turn comes after the last player's, PHH needs a check or a call that was never made.
    """
    if hand.turn is None:
        mucking = [i for i in hand.live if i in dead and hand.phase is Phase.SHOWDOWN]
        return Action(Verb.MUCK, mucking[0], manner=Manner.OVERRULED) if mucking else None
    if hand.turn in dead:
        return Action(Verb.FOLD, hand.turn)
    if betting_goes_on:
        return None
    return Action(Verb.CALL if options(hand).to_call else Verb.CHECK, hand.turn)


def _action(hand: Hand, event: Event, board: Sequence[Card | None]) -> Action:
    if event.what == "deal":
        dealt = board[len(hand.board) :][: hand.cards_to_deal]
        return Action(Verb.DEAL, cards=tuple(card for card in dealt if card))
    if event.what == "muck":
        return Action(Verb.MUCK, event.player, manner=Manner.OVERRULED)
    if event.what in ("adjust", "award"):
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
