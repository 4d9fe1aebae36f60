"""A call for the director, until somebody takes it."""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet

from common.compiled_queries import first, prepared
from players import entries
from poker.event.clock import epoch_ms
from poker.hand.state import STREETS
from poker.refusal import Refusal
from tables import seats
from tables.hands import stored_hands
from tables.models import Call, Note, Table
from tournaments.context import Context
from tournaments.journal import Details
from tournaments.models import Command, Tournament
from tournaments.read_cache import once

_TIME_TO_NOTE_A_RULING = timedelta(minutes=10)
_ON_THE_WAY_FOR = timedelta(minutes=3)
_BETWEEN_CALLS = timedelta(minutes=2)  # from one player
_BURST = timedelta(minutes=10)
_MOST_IN_A_BURST = 5  # from all phones, and one more for each table


def log(tournament: Tournament) -> QuerySet[Call]:
    return Call.objects.filter(tournament=tournament).select_related("table", "caller__player")


@once
def on_the_console(tournament: Tournament, now: datetime) -> list[Call]:
    return _in_the_room(tournament, now - _TIME_TO_NOTE_A_RULING)


def where_now(tournament: Tournament, call: Call) -> str:
    """Its source, for somebody who is about to walk there. Players may have moved since."""
    room = seats.room(tournament)
    if call.caller_id and (chair := seats.chairs(tournament).get(call.caller_id)):
        return call.source_at(room[chair.table].label)
    if call.table and not call.from_phone and not room[call.table.number].taken:
        return f"{call.source} (since broken)"
    return call.source


def answered(tournament: Tournament, now: datetime) -> dict[int | None, tuple[str, int]]:
    """For calls from phones, by caller: who is on the way, and until when to say so."""
    return {
        call.caller_id: (call.taken_by, epoch_ms(call.taken_at + _ON_THE_WAY_FOR))
        for call in on_the_console(tournament, now)
        if call.from_phone and call.taken_by and call.taken_at
    }


def at_the_table(table: Table, now: datetime) -> Call | None:
    """Until it is taken, and then until play goes on."""
    newest = first(_newest(table, now - _ON_THE_WAY_FOR))
    return newest if newest and (not newest.taken_by or newest.revision == table.revision) else None


def call(context: Context, table: Table) -> Details:
    return {"call": _from_table(context, table).pk}


def call_from_phone(context: Context, *, entry: int | None) -> Details:
    """Anyone with the code can claim any name, so the whole room has a limit too."""
    tournament = context.tournament
    context.require_unfinished()
    if not tournament.players_may_call:
        raise Refusal("Calls from phones are turned off. Raise a hand instead.")
    if entry is None and not tournament.head_count:
        raise Refusal("Find your seat first, so that the director knows where to come.")
    caller = None if entry is None else entries.find(tournament, entry)
    phoned = log(tournament).filter(from_phone=True)
    if phoned.filter(Q(taken_by="") | Q(at__gt=context.now - _BETWEEN_CALLS), caller=caller):
        whose = "your call" if caller else "just been called"
        raise Refusal(f"The director has {whose}. Give them a moment.")
    most = _MOST_IN_A_BURST + seats.tables(tournament).count()
    if phoned.filter(Q(taken_by="") | Q(at__gt=context.now - _BURST)).count() >= most:
        raise Refusal("The director has had many calls just now. Raise a hand instead.")
    if table := caller and seats.tables(tournament).filter(seats__entry=caller).first():
        row = _from_table(context, table)
    else:
        row = Call(tournament=tournament, at=context.now)
    row.from_phone, row.caller = True, caller
    row.save()
    return {"call": row.pk, "entry": entry}


def follow_callers(tournament: Tournament) -> None:
    """After players have changed seats, a call that is waiting goes to its caller's new table."""
    for row in log(tournament).filter(taken_by="").exclude(caller=None):
        table = seats.tables(tournament).filter(seats__entry=row.caller_id).first()
        if table and table != row.table:
            # A table has one call at a time. The console finds the caller all the same.
            row.table = None if table.calls.filter(taken_by="").exists() else table
            row.hand, row.revision = None, table.revision
            row.save()


def take(context: Context, *, call: int) -> Details:
    row = _find(context, call)
    if row.taken_by:
        raise Refusal(f"The {row.taken_by} has already taken that call.")
    row.taken_by, row.taken_at = context.role, context.now
    row.save()
    return {"call": call, "table": row.table and row.table.number}


def undo_take(context: Context, command: Command) -> None:
    row = _find(context, command.details["call"])
    if row.table and row.table.calls.filter(taken_by="").exists():
        raise Refusal("That table has called again since.")
    row.taken_by = ""
    row.save()


def note_ruling(
    context: Context, *, call: int, ruling: str, note: int | None = None, was: str = ""
) -> Details:
    """Add a note to the call, or correct a `note`, whose text the sender saw as `was`."""
    row = _find(context, call)
    if note is None:
        if not row.notes.filter(text=ruling).exists():
            row.notes.create(text=ruling, role=context.role)
    elif (earlier := row.notes.filter(pk=note).first()) is None:
        raise Refusal(f"That call has no note {note}.")
    elif earlier.text not in (was, ruling):
        raise Refusal(f"Somebody has just corrected that note, to “{earlier.text}”")
    else:
        earlier.text = ruling
        earlier.save()
    row.taken_by = row.taken_by or context.role
    row.save()
    return {"call": call, "table": row.table and row.table.number, "corrected": bool(note)}


def _unanswered(since: datetime) -> Q:
    noted = Exists(Note.objects.filter(call=OuterRef("pk")))
    return Q(taken_by="") | Q(~noted, taken_at__gt=since)


@prepared
def _in_the_room(tournament: Tournament, since: datetime) -> QuerySet[Call]:
    return log(tournament).filter(_unanswered(since))


@prepared
def _newest(table: Table, since: datetime) -> QuerySet[Call]:
    return Call.objects.filter(_unanswered(since), table=table).reverse()[:1]


def _find(context: Context, call: int) -> Call:
    if row := log(context.tournament).filter(pk=call).first():
        return row
    raise Refusal(f"This tournament has no call {call}.")


def _from_table(context: Context, table: Table) -> Call:
    waiting = table.calls.filter(taken_by="")
    # A caller who has been moved away no longer speaks for this table.
    gone = waiting.exclude(caller=None).exclude(caller__in=table.seats.values("entry"))
    gone.update(table=None)
    if waiting.exists():
        raise Refusal("The director has been called already.")
    standing = None
    if row := stored_hands.find_open(table):
        hand = stored_hands.load(row)
        standing = {
            "number": row.number,
            "street": STREETS[hand.street],
            "players": len(hand.live),
            "pot": hand.pot,
            "bet": hand.level,
            "seat": None if hand.turn is None else row.seats[hand.turn],
        }
    return table.calls.create(
        tournament=context.tournament, at=context.now, hand=standing, revision=table.revision
    )
