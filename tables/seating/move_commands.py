"""Move a player, swap two players, or break a table."""

from collections.abc import Mapping

from django import forms
from django.utils.translation import gettext

from common.forms.argument_forms import EntryForm, TableForm, TwoEntriesForm
from players import entries
from players.models import Entry
from poker.event import balancing
from poker.event.seating import Chair, Layout
from poker.refusal import Refusal
from poker.words import capitalised
from tables import calls, seats
from tables.hands import missed_hands
from tables.seating import moves
from tables.seating.moves import Reseating
from tournaments.commands.context import Context
from tournaments.commands.details import SideEffects, VacatedSeat
from tournaments.commands.registry import FLOOR, Clash, command
from tournaments.commands.wording import Wording
from tournaments.models import Command


def undo_moves(context: Context, command: Command, details: Reseating) -> None:
    context.require_unfinished()
    tournament = context.tournament
    was_in_play = {number for number, table in seats.room(tournament).items() if table.taken}
    names = {}
    for entry, _, destination in details["moves"]:
        player = entries.find(tournament, entry)
        names[entry] = player.name
        if seats.chair_of(player) != Chair(*destination):
            raise Refusal(
                gettext("%(name)s has left that seat since. Undo that first.")
                % {"name": player.name}
            )
        seats.unseat(player)
    displaced = _displaced_since(command, details)
    left = {player: seats.unseat(player) for player in displaced}
    room = seats.room(tournament)
    for entry, origin, destination in details["moves"]:
        if origin is None:
            continue
        table, seat, locked = origin
        is_open = table in was_in_play or table in details["closed"]
        if seat not in room[table].free or not is_open:
            raise Refusal(
                gettext("%(name)s's old seat is gone. Move them to a free one instead.")
                % {"name": names[entry]}
            )
        seats.sit(tournament, entry, Chair(table, seat), locked=locked)
        context.moved_back.append((entry, destination, origin))
    for player, chair in displaced.items():
        seated = seats.seat(context, player, back_to=chair)
        context.moved_back.append((player.pk, left[player], seated))
    calls.follow_callers(tournament)


class MoveForm(EntryForm, TableForm):
    seat = forms.IntegerField(required=False)


class PlayerMoved(Reseating):
    entry: int


def describe_move(details: Reseating, say: Wording) -> str:
    entry, _, destination = details["moves"][0]
    return f"{say.name(entry)} moves to {say.chair(destination)}"


@command(
    "move",
    form=MoveForm,
    undo=undo_moves,
    describe=describe_move,
    roles=FLOOR,
    public=True,
    clashes=(Clash(moves.KINDS, same="player"),),
)
def move(context: Context, *, entry: int, table: int, seat: int | None = None) -> PlayerMoved:
    """Move a player to a seat, or to a random free seat at the table."""
    context.require_unfinished()
    entries.require_live(entries.find(context.tournament, entry))
    target = seats.room(context.tournament).get(table)
    if target is None or (context.tournament.started_at and not target.taken):
        raise _not_in_play(table, target)
    if not target.free:
        raise Refusal(f"{capitalised(target.label)} is full.")
    if seat is not None and seat not in target.free:
        free = ", ".join(map(str, target.free))
        raise Refusal(f"Seat {seat} at {target.label} is not free. These are: {free}.")
    chair = Chair(table, seat or context.rng.choice(target.free))
    return {"entry": entry, **reseat(context, {entry: chair}, keep_locks=True)}


class SeatsSwapped(Reseating):
    entry: int
    other: int


@command(
    "swap",
    form=TwoEntriesForm,
    undo=undo_moves,
    describe="{name} and {other_name} swap seats",
    roles=FLOOR,
    public=True,
    clashes=(Clash(moves.KINDS, same="player"),),
)
def swap(context: Context, *, entry: int, other: int) -> SeatsSwapped:
    context.require_unfinished()
    first, second = (seats.chair_of(entries.find(context.tournament, e)) for e in (entry, other))
    if first is None or second is None or entry == other:
        raise Refusal("A swap takes two players who both have a seat.")
    moved = reseat(context, {entry: second, other: first}, keep_locks=True)
    return {"entry": entry, "other": other, **moved}


class TableBroken(Reseating):
    table: int


@command(
    "break_table",
    form=TableForm,
    undo=undo_moves,
    describe="{Table} is broken",
    roles=FLOOR,
    public=True,
    clashes=(Clash(moves.KINDS),),
)
def break_table(context: Context, *, table: int) -> TableBroken:
    """Move everyone at a table to the free seats at the others."""
    context.require_unfinished()
    room = seats.room(context.tournament)
    broken = room.pop(table, None)
    if broken is None or not broken.taken:
        raise _not_in_play(table, broken)
    chairs = balancing.break_up(broken, list(room.values()), context.rng)
    return {"table": table, **reseat(context, chairs)}


def reseat(context: Context, chairs: Mapping[int, Chair], *, keep_locks: bool = False) -> Reseating:
    """Move each entry to its new chair. All get up before any sits down, so that they can swap."""
    tournament = context.tournament
    origins = {entry: seats.unseat(entries.find(tournament, entry)) for entry in chairs}
    for entry, chair in chairs.items():
        origin = origins[entry]
        seats.sit(tournament, entry, chair, locked=keep_locks and bool(origin and origin[2]))
    leaving = {entry: origin[0] for entry, origin in origins.items() if origin}
    missed_hands.forget_stacks(tournament, leaving, context.now)
    calls.follow_callers(tournament)
    return {
        "moves": [(entry, origins[entry], chair) for entry, chair in chairs.items()],
        "closed": [table.number for table in seats.room(tournament).values() if not table.taken],
    }


def _displaced_since(move: Command, details: Reseating) -> dict[Entry, VacatedSeat]:
    """Return the old seats of players who were out during a move, and came back to a new seat.

    The move had taken their seat or broken their table, so undoing it gives them the old seat back.
    """
    tournament = move.tournament
    touched, chairs = moves.tables_between(details), seats.chairs(tournament)
    later = tournament.commands.filter(kind__in=moves.RESEATING_KINDS, sequence__gt=move.sequence)
    rows = [row.details_as(SideEffects) for row in later.filter(undone=False).order_by("sequence")]
    moved = {entry for entry, _, _ in details["moves"]}
    return {
        entries.find(tournament, entry): old
        for row in rows
        for entry, old, new in row.get("displaced", [])
        if old[0] in touched and entry not in moved and new and chairs.get(entry) == Chair(*new)
    }


def _not_in_play(number: int, table: Layout | None) -> Refusal:
    if table is None:
        return Refusal(f"Table {number} is not in play.")
    return Refusal(f"{capitalised(table.label)} is not in play.")
