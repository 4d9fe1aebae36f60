"""Show an all-in on the TV. Only cards that are face up on the table are ever shown."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import TypedDict

from django.utils import translation
from django.utils.translation import gettext

from common import phrases
from players import entries
from poker.event.games import games_to_name
from poker.hand import state
from poker.hand.cards import Card, parse_cards, write_cards
from poker.hand.decisions import Decision, decide
from poker.hand.equity import require_dealable
from poker.hand.variants import HOLDEM, VARIANTS, Variant
from poker.hand.wording.reasons import reason
from poker.refusal import Refusal
from tables import seats
from tables.hands import odds, stored_hands
from tables.models import Hand, Table
from tournaments.commands.context import Context
from tournaments.commands.details import NoDetails
from tournaments.commands.registry import TABLE, Final, command
from tournaments.models import Tournament

_WHILE_DEALING = timedelta(minutes=2)
_AFTER_THE_RIVER = timedelta(seconds=15)
_SHOWN = "An all-in at {table} is on the TV"


class AllInScene(TypedDict):
    """What the TV's script draws. A card is its label, its suit, and perhaps "idle"."""

    table: int
    until: float  # in ms since 1970
    game: str  # the hand's own, which the level's may no longer be. It is "" on a hold'em night.
    names: list[str]
    holes: list[list[list[str]]]
    board: list[list[str]]
    odds: str  # the address from which to fetch them
    reason: str  # why the winner wins, once the river is out


def is_face_up(hand: state.Hand) -> bool:
    shown = all(hand.players[i].shown for i in hand.live)
    return shown and hand.is_all_in and len(hand.live) > 1 and None not in hand.board


@command(
    "show_on_tv",
    undo=Final("Take it off the TV from the dealer's screen."),
    describe=_SHOWN,
    roles=TABLE,
)
def show_hand(context: Context, table: Table) -> NoDetails:
    """Show the all-in of the open hand."""
    row = stored_hands.open_hand(table)
    hand = stored_hands.load(row)
    if not is_face_up(hand):
        raise Refusal("Enter every live hand, and the board so far, first.")
    _show_tracked(context, table, row, hand)
    context.routine = True
    return {}


@command(
    "show_cards_on_tv",
    form=None,
    undo=Final("It leaves the TV by itself, or from the dealer's screen."),
    describe=_SHOWN,
    roles=TABLE,
)
def show_cards(
    context: Context,
    table: Table,
    *,
    who: Sequence[int],
    holes: Sequence[Sequence[Card]],
    board: Sequence[Card],
    variant: Variant,
) -> NoDetails:
    """Show an all-in from the side-pot calculator, for a hand that nobody is tracking."""
    context.require_running()
    require_dealable(holes, board, variant)
    players = [seats.seated_entry(table, entry).pk for entry in who]
    _show(context, table, players, holes, board, variant, None)
    return {}


@command(
    "clear_tv",
    undo=Final("Put it on the TV again from the dealer's screen."),
    describe="The all-in is off the TV",
    roles=TABLE,
)
def clear(context: Context, table: Table) -> NoDetails:
    if is_showing(context.tournament, table, context.now):
        context.tournament.spotlight = None
    context.routine = True
    return {}


def follow(context: Context, table: Table) -> None:
    """Keep the TV in step with the hand that it is showing, after a command at that table."""
    shown = context.tournament.spotlight
    if shown and shown["hand"] and is_showing(context.tournament, table, context.now):
        newest = stored_hands.latest(table)
        hand = stored_hands.load(newest) if newest and newest.pk == shown["hand"] else None
        if not (newest and hand and is_face_up(hand)):
            context.tournament.spotlight = None
        elif write_cards(hand.known_board) != shown["board"] or shown["holes"] != [
            write_cards(hand.players[i].shown) for i in hand.live
        ]:
            _show_tracked(context, table, newest, hand)
        if context.tournament.spotlight != shown:
            context.table_only = False


def is_showing(tournament: Tournament, table: Table, now: datetime) -> bool:
    shown = tournament.spotlight
    return bool(shown and shown["table"] == table.number and shown["until"] > now.timestamp())


def on_tv(tournament: Tournament, now: datetime) -> AllInScene | None:
    shown = tournament.spotlight
    if not shown or shown["until"] <= now.timestamp():
        return None
    names = entries.names(shown["entries"])
    holes, board = [parse_cards(hole) for hole in shown["holes"]], parse_cards(shown["board"])
    variant = VARIANTS[shown.get("variant", HOLDEM.key)]
    decision = decide(board, holes, names, variant) if len(board) == 5 else None
    why = reason(decision, translation, most_mistakes=1) if decision else ""
    idle = _idle(decision, holes, board) if decision and variant.must_play else set()

    def drawn(cards: Sequence[Card]) -> list[list[str]]:
        return [[card.label, card.suit, *(["idle"] if card in idle else [])] for card in cards]

    return {
        "table": shown["table"],
        "until": shown["until"] * 1000,
        "game": variant.label if variant != HOLDEM or _has_other_games(tournament) else "",
        "names": names,
        "holes": list(map(drawn, holes)),
        "board": drawn(board),
        "odds": odds.address(holes, board, variant),
        "reason": phrases.labelled(gettext("Main pot"), why) if why and len(holes) > 2 else why,
    }


def _idle(decision: Decision, holes: Sequence[Sequence[Card]], board: Sequence[Card]) -> set[Card]:
    """Return the hole cards that do not play, and the board's cards that no winner uses."""
    used = {card for hand in decision.hands for card in hand.cards}
    winning = {card for winner in decision.winners for card in decision.hands[winner].cards}
    return ({card for hole in holes for card in hole} - used) | (set(board) - winning)


def _has_other_games(night: Tournament) -> bool:
    return bool(games_to_name(night.schedule, variant=night.variant, game=night.game))


def _show_tracked(context: Context, table: Table, row: Hand, hand: state.Hand) -> None:
    holes = [hand.players[i].shown for i in hand.live]
    who = [row.entries[i] for i in hand.live]
    _show(context, table, who, holes, hand.known_board, hand.setup.variant, row.pk)


def _show(
    context: Context,
    table: Table,
    who: list[int],
    holes: Sequence[Sequence[Card]],
    board: Sequence[Card],
    variant: Variant,
    hand: int | None,
) -> None:
    until = context.now + (_AFTER_THE_RIVER if len(board) == 5 else _WHILE_DEALING)
    context.tournament.spotlight = {
        "table": table.number,
        "hand": hand,
        "entries": who,
        "holes": [write_cards(hole) for hole in holes],
        "board": write_cards(board),
        "until": until.timestamp(),
        "variant": variant.key,
    }
