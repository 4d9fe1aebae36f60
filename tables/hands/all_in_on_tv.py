"""An all-in on the TV. Only hands that are face up on the table ever get there."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from players import entries
from poker.hand import state
from poker.hand.cards import Card, parse_cards, write_cards
from poker.hand.equity import require_dealable
from poker.hand.verdicts import judge
from poker.refusal import Refusal
from tables import seats
from tables.hands import odds, stored_hands
from tables.models import Hand, Table
from tournaments.context import Context
from tournaments.journal import Details
from tournaments.models import Tournament

_WHILE_DEALING = timedelta(minutes=2)
_AFTER_THE_RIVER = timedelta(seconds=15)


def is_face_up(hand: state.Hand) -> bool:
    shown = all(hand.players[i].shown for i in hand.live)
    return shown and hand.is_all_in and len(hand.live) > 1 and None not in hand.board


def show_hand(context: Context, table: Table) -> Details:
    row = stored_hands.open_hand(table)
    hand = stored_hands.load(row)
    if not is_face_up(hand):
        raise Refusal("Enter every live hand, and the board so far, first.")
    _show_tracked(context, row, hand)
    context.routine = True
    return {}


def show_cards(
    context: Context,
    table: Table,
    *,
    who: Sequence[int],
    holes: Sequence[Sequence[Card]],
    board: Sequence[Card],
) -> Details:
    """For a hand that nobody is tracking."""
    context.require_running()
    require_dealable(holes, board)
    _show(context, [seats.seated_entry(table, entry).pk for entry in who], holes, board, None)
    return {}


def clear(context: Context, table: Table) -> Details:
    if is_showing(context.tournament, table, context.now):
        context.tournament.spotlight = None
    context.routine = True
    return {}


def follow(context: Context, table: Table) -> None:
    """After any change at a table, keep the TV in step with the hand that it is showing."""
    shown = context.tournament.spotlight
    if shown and shown["hand"] and is_showing(context.tournament, table, context.now):
        newest = stored_hands.latest(table)
        hand = stored_hands.load(newest) if newest and newest.pk == shown["hand"] else None
        if not (newest and hand and is_face_up(hand)):
            context.tournament.spotlight = None
        elif write_cards(hand.known_board) != shown["board"]:
            _show_tracked(context, newest, hand)
        if context.tournament.spotlight != shown:
            context.table_only = False


def is_showing(tournament: Tournament, table: Table, now: datetime) -> bool:
    shown = tournament.spotlight
    return bool(shown and shown["table"] == table.number and shown["until"] > now.timestamp())


def on_tv(tournament: Tournament, now: datetime) -> Details | None:
    shown = tournament.spotlight
    if not shown or shown["until"] <= now.timestamp():
        return None
    names = entries.names(shown["entries"])
    holes, board = [parse_cards(hole) for hole in shown["holes"]], parse_cards(shown["board"])
    return {
        "table": shown["table"],
        "until": shown["until"] * 1000,
        "names": names,
        "holes": [[[card.label, card.suit] for card in hole] for hole in holes],
        "board": [[card.label, card.suit] for card in board],
        "odds": odds.address(holes, board),
        "reason": judge(board, holes, names).reason if len(board) == 5 else "",
    }


def _show_tracked(context: Context, row: Hand, hand: state.Hand) -> None:
    holes = [hand.players[i].shown for i in hand.live]
    _show(context, [row.entries[i] for i in hand.live], holes, hand.known_board, row.pk)


def _show(
    context: Context,
    who: Sequence[int],
    holes: Sequence[Sequence[Card]],
    board: Sequence[Card],
    hand: int | None,
) -> None:
    until = context.now + (_AFTER_THE_RIVER if len(board) == 5 else _WHILE_DEALING)
    context.tournament.spotlight = {
        "table": context.table,
        "hand": hand,
        "entries": who,
        "holes": [write_cards(hole) for hole in holes],
        "board": write_cards(board),
        "until": until.timestamp(),
    }
