"""Call the director from a table or a phone, take the call, and note the ruling."""

from datetime import datetime, timedelta
from typing import NotRequired, TypedDict

from django import forms
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext, gettext_noop

from common.compiled_queries import first, prepared
from common.forms.base_form import Form
from common.forms.fields import LineField
from players import entries
from poker.event.clock import epoch_ms
from poker.hand.state import STREETS
from poker.refusal import Refusal
from tables import seats
from tables.hands import stored_hands
from tables.json_types import HandSummary
from tables.models import Call, Hand, Note, Table
from tournaments.commands.context import Context
from tournaments.commands.registry import FLOOR, PLAYERS, TABLE, Final, command
from tournaments.commands.wording import Wording
from tournaments.models import Command, Tournament
from tournaments.read_cache import cached

_ON_THE_WAY_FOR = timedelta(minutes=3)
_BETWEEN_CALLS = timedelta(minutes=2)  # from one player
_BURST = timedelta(minutes=10)
_MOST_IN_A_BURST = 5  # from all phones, and one more for each table
_TAKE_IT_INSTEAD = Final("Take the call instead.")


def log(tournament: Tournament) -> QuerySet[Call]:
    return Call.objects.filter(tournament=tournament).select_related("table", "caller__player")


@cached
def on_the_console(tournament: Tournament, now: datetime) -> list[Call]:
    """Return the calls that are waiting, or were taken lately and have no note yet."""
    return _in_the_room(tournament, now - _ON_THE_WAY_FOR)


def where_now(tournament: Tournament, call: Call) -> str:
    """Say where to go to answer a call. The caller may have moved since making it."""
    room = seats.room(tournament)
    if call.caller_id and (chair := seats.chairs(tournament).get(call.caller_id)):
        return call.source_at(room[chair.table].label)
    if call.table and not call.from_phone and not room[call.table.number].taken:
        return f"{call.source} (since broken)"
    return call.source


def answered(tournament: Tournament, now: datetime) -> dict[int | None, tuple[str, int]]:
    """Return who is on the way to each player who phoned, and until when to show that."""
    return {
        call.caller_id: (call.taken_by, epoch_ms(call.taken_at + _ON_THE_WAY_FOR))
        for call in on_the_console(tournament, now)
        if call.from_phone and call.taken_by and call.taken_at
    }


def at_the_table(table: Table, now: datetime) -> Call | None:
    """Return the call that the dealer's screen shows: until it is taken and play has gone on."""
    newest = first(_newest(table, now - _ON_THE_WAY_FOR))
    return newest if newest and (not newest.taken_by or newest.revision == table.revision) else None


def follow_callers(tournament: Tournament) -> None:
    """Move each waiting call to its caller's new table, after players have changed seats."""
    for row in log(tournament).filter(taken_by="").exclude(caller=None):
        table = seats.tables(tournament).filter(seats__entry=row.caller_id).first()
        if table and table != row.table:
            # A table can have only one waiting call. The console can find the caller without it.
            row.table = None if table.calls.filter(taken_by="").exists() else table
            row.hand, row.revision = None, table.revision
            row.save()


class CallMade(TypedDict):
    call: int


@command(
    "call_director",
    undo=_TAKE_IT_INSTEAD,
    describe=gettext_noop("{Table} calls the director"),
    roles=TABLE,
    checks_revision=False,
)
def call_director(context: Context, table: Table) -> CallMade:
    return {"call": _from_table(context, table).pk}


class CallerForm(Form):
    entry = forms.IntegerField(required=False)


class PhoneCall(CallMade):
    entry: int | None  # None in a tournament that has a head count and no names


def describe_phone_call(details: PhoneCall, say: Wording) -> str:
    if details["entry"]:
        return gettext("%(name)s calls the director") % {"name": say.name(details["entry"])}
    return gettext("A player calls the director")


@command(
    "call_from_phone",
    form=CallerForm,
    undo=_TAKE_IT_INSTEAD,
    describe=describe_phone_call,
    roles=PLAYERS,
)
def call_from_phone(context: Context, *, entry: int | None) -> PhoneCall:
    """Call the director as a player.

    Anyone with the code can claim any name, so calls are limited for the whole room as well as
    for each player.
    """
    tournament = context.tournament
    context.require_unfinished()
    if not tournament.players_may_call:
        raise Refusal(gettext("Calls from phones are turned off. Raise a hand instead."))
    if entry is None and not tournament.head_count:
        raise Refusal(gettext("Find your seat first, so that the director knows where to come."))
    caller = None if entry is None else entries.find(tournament, entry)
    phoned = log(tournament).filter(from_phone=True)
    if phoned.filter(Q(taken_by="") | Q(at__gt=context.now - _BETWEEN_CALLS), caller=caller):
        if caller:
            raise Refusal(gettext("The director has your call. Give them a moment."))
        raise Refusal(gettext("The director has just been called. Give them a moment."))
    most = _MOST_IN_A_BURST + seats.tables(tournament).count()
    if phoned.filter(Q(taken_by="") | Q(at__gt=context.now - _BURST)).count() >= most:
        raise Refusal(gettext("The director has had many calls just now. Raise a hand instead."))
    if table := caller and seats.tables(tournament).filter(seats__entry=caller).first():
        row = _from_table(context, table)
    else:
        row = Call(tournament=tournament, at=context.now)
    row.from_phone, row.caller = True, caller
    row.save()
    return {"call": row.pk, "entry": entry}


class CallForm(Form):
    call = forms.IntegerField()


class CallTaken(TypedDict):
    call: int
    table: int | None  # None if it came from a player who has no table


def undo_take(context: Context, command: Command, details: CallTaken) -> None:
    row = _find(context, details["call"])
    if row.table and row.table.calls.filter(taken_by="").exists():
        raise Refusal("That table has called again since.")
    row.taken_by = ""
    row.save()


def describe_take(details: CallTaken, say: Wording) -> str:
    return f"The call from {_source(details, say)} is taken"


@command("take_call", form=CallForm, undo=undo_take, describe=describe_take, roles=FLOOR)
def take_call(context: Context, *, call: int) -> CallTaken:
    row = _find(context, call)
    if row.taken_by:
        raise Refusal(f"The {row.taken_by} has already taken that call.")
    row.taken_by, row.taken_at = context.role, context.now
    row.save()
    return {"call": call, "table": row.table.number if row.table else None}


class RulingForm(CallForm):
    ruling = LineField(
        max_length=500,
        error_messages={
            "required": "Type the note first.",
            "max_length": "A note has at most 500 characters.",
        },
    )
    note = forms.IntegerField(required=False)
    was = LineField(required=False, max_length=500)


class RulingNoted(CallTaken):
    corrected: NotRequired[bool]  # It changed an earlier note.


def describe_note(details: RulingNoted, say: Wording) -> str:
    source = _source(details, say)
    if details.get("corrected"):
        return f"The call from {source} has a note corrected"
    return f"The call from {source} has its ruling noted"


@command(
    "note_ruling",
    form=RulingForm,
    undo=Final("Correct the note under More, Penalties and calls."),
    describe=describe_note,
    roles=FLOOR,
)
def note_ruling(
    context: Context, *, call: int, ruling: str, note: int | None = None, was: str = ""
) -> RulingNoted:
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
    table = row.table.number if row.table else None
    return {"call": call, "table": table, "corrected": bool(note)}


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
        raise Refusal(gettext("The director has been called already."))
    hand = stored_hands.find_open(table)
    return table.calls.create(
        tournament=context.tournament,
        at=context.now,
        hand=_summary(hand) if hand else None,
        revision=table.revision,
    )


def _summary(row: Hand) -> HandSummary:
    hand = stored_hands.load(row)
    return {
        "number": row.number,
        "street": STREETS[hand.street],
        "players": len(hand.live),
        "pot": hand.pot,
        "bet": hand.level,
        "seat": None if hand.turn is None else row.seats[hand.turn],
    }


def _source(details: CallTaken, say: Wording) -> str:
    return say.table(details["table"]) if details["table"] else "a player"
