"""Move a player, swap two, or move a whole table."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import QuerySet

from common.compiled_queries import prepared
from players import entries
from players.models import Entry
from poker.event import balancing
from poker.event.clock import epoch_ms
from poker.event.seating import Chair, Layout
from poker.refusal import Refusal
from poker.words import capitalised
from tables import calls, seats
from tables.json_types import VacatedSeat
from tables.models import Seat
from tournaments.context import Context
from tournaments.journal import Details
from tournaments.models import Command, Tournament
from tournaments.read_cache import once

KINDS = ("move", "swap", "break_table", "balance")
# These can change somebody's seat along the way.
_SEATING_ASIDE = ("undo", "correct_bust", "rebuy", "rebuy_at_table", "reopen_hand")
_NEWS_FOR = timedelta(minutes=2)


class Moved(NamedTuple):
    at: datetime
    tables: set[int]  # from and to
    command: int
    to_final_table: bool
    was_asked_for: bool  # just then, so that whoever asked was told of it

    @property
    def until(self) -> datetime:
        """It is news."""
        return self.at + _NEWS_FOR


def move(context: Context, *, entry: int, table: int, seat: int | None = None) -> Details:
    context.require_unfinished()
    entries.require_live(entries.find(context.tournament, entry))
    target = seats.room(context.tournament).get(table)
    if target is None or (context.tournament.started_at and not target.taken):
        raise Refusal(_not_in_play(table, target))
    if not target.free:
        raise Refusal(f"{capitalised(target.label)} is full.")
    if seat is not None and seat not in target.free:
        free = ", ".join(map(str, target.free))
        raise Refusal(f"Seat {seat} at {target.label} is not free. These are: {free}.")
    chair = Chair(table, seat or context.rng.choice(target.free))
    return {"entry": entry} | reseat(context, {entry: chair}, keep_locks=True)


def swap(context: Context, *, entry: int, other: int) -> Details:
    context.require_unfinished()
    first, second = (seats.chair_of(entries.find(context.tournament, e)) for e in (entry, other))
    if first is None or second is None or entry == other:
        raise Refusal("A swap takes two players who both have a seat.")
    moved = reseat(context, {entry: second, other: first}, keep_locks=True)
    return {"entry": entry, "other": other} | moved


def break_table(context: Context, *, table: int) -> Details:
    context.require_unfinished()
    room = seats.room(context.tournament)
    broken = room.pop(table, None)
    if broken is None or not broken.taken:
        raise Refusal(_not_in_play(table, broken))
    chairs = balancing.break_up(broken, list(room.values()), context.rng)
    return {"table": table} | reseat(context, chairs)


def reseat(context: Context, chairs: Mapping[int, Chair], *, keep_locks: bool = False) -> Details:
    """Everyone gets up before anyone sits down. Stacks and penalties go with the entry."""
    tournament = context.tournament
    origins = {entry: seats.unseat(entries.find(tournament, entry)) for entry in chairs}
    for entry, chair in chairs.items():
        origin = origins[entry]
        seats.sit(tournament, entry, chair, locked=keep_locks and bool(origin and origin[2]))
    calls.follow_callers(tournament)
    return {
        "moves": [[entry, origins[entry], chair] for entry, chair in chairs.items()],
        "closed": [table.number for table in seats.room(tournament).values() if not table.taken],
    }


def undo_moves(context: Context, command: Command) -> None:
    context.require_unfinished()
    tournament, moves = context.tournament, command.details["moves"]
    was_in_play = {number for number, table in seats.room(tournament).items() if table.taken}
    names = {}
    for entry, _, destination in moves:
        player = entries.find(tournament, entry)
        names[entry] = player.name
        if seats.chair_of(player) != Chair(*destination):
            raise Refusal(f"{player.name} has left that seat since. Undo that first.")
        seats.unseat(player)
    returned = _back_since(command)
    left = {player: seats.unseat(player) for player in returned}
    room = seats.room(tournament)
    for entry, (table, seat, locked) in ((entry, origin) for entry, origin, _ in moves if origin):
        is_open = table in was_in_play or table in command.details["closed"]
        if seat not in room[table].free or not is_open:
            raise Refusal(f"{names[entry]}'s old seat is gone. Move them to a free one instead.")
        seats.sit(tournament, entry, Chair(table, seat), locked=locked)
    context.moved_back += [[entry, to, origin] for entry, origin, to in moves if origin]
    for player, chair in returned.items():
        seated = seats.seat(context, player, back_to=chair)
        context.moved_back.append([player.pk, left[player], seated])
    calls.follow_callers(tournament)


def tables_between(command: Command) -> set[int]:
    """The tables that a move took players from, or brought them to."""
    pairs = [(origin[0], to[0]) for _, origin, to in command.details["moves"] if origin]
    return {table for pair in pairs if pair[0] != pair[1] for table in pair}


def table_at(tournament: Tournament, entry: Entry, sequence: int) -> int | None:
    """Where they sat at the time of that command."""
    later = tournament.commands.filter(kind__in=(*KINDS, *_SEATING_ASIDE), sequence__gt=sequence)
    for details in later.order_by("sequence").values_list("details", flat=True):
        for mover, origin, _ in _changes_of_seat(details):
            if mover == entry.pk:
                return int(origin[0]) if origin else None
    chair = seats.chair_of(entry)
    return chair.table if chair else None


@once
def recent(tournament: Tournament, now: datetime, span: timedelta = _NEWS_FOR) -> dict[int, Moved]:
    """By entry, the moves that the room should still be told of."""
    return {
        entry: Moved(
            at,
            {chair[0] for chair in chairs if chair},
            sequence,
            to_final_table="final" in details,
            was_asked_for="moves" in details and "waited" not in details,
        )
        for sequence, at, details in sorted(_between(tournament, now - span, now + _NEWS_FOR))
        for entry, *chairs in _changes_of_seat(details)
    }


def news(tournament: Tournament, moved: Mapping[int, Moved]) -> list[Details]:
    """Where each now sits, and until when it is news."""
    where = whereabouts(tournament, list(moved))
    return [where[e] | {"until": epoch_ms(move.until)} for e, move in moved.items() if e in where]


def whereabouts(tournament: Tournament, wanted: Sequence[int]) -> dict[int, Details]:
    rows = _sitting(tournament, list(wanted)) if wanted else []
    return {
        entry: {"name": name, "table": table_name or f"table {table}", "seat": seat}
        for entry, name, table, table_name, seat in rows
    }


def _changes_of_seat(details: Details) -> list[Any]:
    return [each for key in ("moves", "moved_back", "displaced") for each in details.get(key, ())]


def _back_since(move: Command) -> dict[Entry, VacatedSeat]:
    """Those who were out at the time of a move, and whose table had gone when they came back.

    They belong with the tables as they were, so undoing the move gives them these old chairs.
    """
    tournament, touched, chairs = (
        move.tournament,
        tables_between(move),
        seats.chairs(move.tournament),
    )
    later = tournament.commands.filter(kind__in=_SEATING_ASIDE, sequence__gt=move.sequence)
    rows = later.filter(undone=False).order_by("sequence").values_list("details", flat=True)
    moved = {entry for entry, *_ in move.details["moves"]}
    return {
        entries.find(tournament, entry): old
        for details in rows
        for entry, old, new in details.get("displaced", ())
        if old[0] in touched and entry not in moved and new and chairs.get(entry) == Chair(*new)
    }


def _not_in_play(number: int, table: Layout | None) -> str:
    return f"{capitalised(table.label) if table else f'Table {number}'} is not in play."


@prepared
def _between(
    tournament: Tournament, start: datetime, end: datetime
) -> QuerySet[Command, tuple[int, datetime, Details]]:
    kinds = (*KINDS, *_SEATING_ASIDE)
    moved = Command.objects.filter(tournament=tournament, kind__in=kinds, undone=False)
    # Asked to order them, SQLite would read the whole journal in order.
    return moved.filter(at__gte=start, at__lte=end).values_list("sequence", "at", "details")


@prepared
def _sitting(
    tournament: Tournament, wanted: list[int]
) -> QuerySet[Seat, tuple[int, str, int, str, int]]:
    rows = seats.occupied(tournament).filter(entry__pk__in=wanted)
    return rows.values_list(
        "entry", "entry__player__name", "table__number", "table__name", "number"
    )
