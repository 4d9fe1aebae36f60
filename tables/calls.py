"""A table's call for the director, until somebody takes it."""

from datetime import datetime, timedelta

from django.db.models import Q, QuerySet

from poker.hand.state import STREETS
from poker.refusal import Refusal
from tables import hands
from tables.models import Call, Table
from tournaments.journal import Context, Details
from tournaments.models import Command, Tournament

_TIME_TO_NOTE_A_RULING = timedelta(minutes=10)
_ON_THE_WAY_FOR = timedelta(minutes=3)


def log(tournament: Tournament) -> QuerySet[Call]:
    return Call.objects.filter(table__tournament=tournament).select_related("table")


def on_the_console(tournament: Tournament, now: datetime) -> QuerySet[Call]:
    lately = Q(ruling="", taken_at__gt=now - _TIME_TO_NOTE_A_RULING)
    return log(tournament).filter(Q(taken_by="") | lately)


def at_the_table(table: Table, now: datetime) -> Call | None:
    """Until it is taken, and then until play goes on."""
    newest = table.calls.filter(
        Q(taken_by="") | Q(ruling="", taken_at__gt=now - _ON_THE_WAY_FOR)
    ).last()
    return newest if newest and (not newest.taken_by or newest.revision == table.revision) else None


def call(context: Context, table: Table) -> Details:
    if table.calls.filter(taken_by="").exists():
        raise Refusal("The director has been called already.")
    standing = None
    if row := hands.find_open(table):
        hand = hands.load(row)
        standing = {
            "number": row.number,
            "street": STREETS[hand.street],
            "players": len(hand.live),
            "pot": hand.pot,
            "bet": hand.level,
            "seat": None if hand.turn is None else row.seats[hand.turn],
        }
    return {"call": table.calls.create(at=context.now, hand=standing, revision=table.revision).pk}


def take(context: Context, *, call: int) -> Details:
    row = _find(context, call)
    if row.taken_by:
        raise Refusal(f"The {row.taken_by} has already taken that call.")
    row.taken_by, row.taken_at = context.role, context.now
    row.save()
    return {"call": call, "table": row.table.number}


def undo_take(context: Context, command: Command) -> None:
    row = _find(context, command.details["call"])
    if row.table.calls.filter(taken_by="").exists():
        raise Refusal("That table has called again since.")
    row.taken_by = ""
    row.save()


def note_ruling(context: Context, *, call: int, ruling: str) -> Details:
    row = _find(context, call)
    row.ruling, row.taken_by = ruling, row.taken_by or context.role
    row.save()
    return {"call": call, "table": row.table.number}


def _find(context: Context, call: int) -> Call:
    if row := log(context.tournament).filter(pk=call).first():
        return row
    raise Refusal(f"This tournament has no call {call}.")
