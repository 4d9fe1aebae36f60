"""Change the room's layout: tables with their names and sizes, blocked seats and locked players."""

from typing import TypedDict

from django import forms

from common.forms.argument_forms import EntryForm, TableForm
from common.forms.fields import LineField
from players import entries
from poker.figures import figure
from poker.refusal import Refusal
from tables import seats
from tournaments.commands.context import Context
from tournaments.commands.details import AboutTable, SideEffects
from tournaments.commands.journal import followed_by
from tournaments.commands.registry import FLOOR, Clash, Final, command
from tournaments.models import Command

_MOST_TABLES = 1_000


@command(
    "add_table",
    undo=Final("An empty table does no harm: it is used only when it is needed."),
    describe="{Table} is added",
    roles=FLOOR,
    public=True,
    clashes=(Clash(("add_table",)),),
)
def add_table(context: Context) -> AboutTable:
    context.require_unfinished()
    number = seats.tables(context.tournament).count() + 1
    if number > _MOST_TABLES:
        raise Refusal(f"A tournament has at most {figure(_MOST_TABLES)} tables.")
    return {"table": seats.table_row(context.tournament, number).number}


class EditTableForm(TableForm):
    name = LineField(required=False, max_length=20)
    seats = forms.IntegerField(min_value=2, max_value=10)


class TableEdit(SideEffects):
    table: int
    before: tuple[str, int]  # its name and its size


def undo_edit(context: Context, command: Command, details: TableEdit) -> None:
    if followed_by(command, "edit_table", details__table=details["table"]):
        raise Refusal("That table has been changed again since. Undo the later change first.")
    _edit(context, details["table"], *details["before"])


@command(
    "edit_table",
    form=EditTableForm,
    undo=undo_edit,
    describe="{Table} is changed",
    roles=FLOOR,
    public=True,
    clashes=(Clash(("edit_table",), same="table"),),
)
def edit_table(context: Context, *, table: int, name: str, seats: int) -> TableEdit:
    return _edit(context, table, name, size=seats)


def _edit(context: Context, number: int, name: str, size: int) -> TableEdit:
    context.require_unfinished()
    table = seats.find_table(context.tournament, number)
    details: TableEdit = {"table": number, "before": (table.name, table.size)}
    table.name, table.size = name, size
    if size - sum(seat <= size for seat in table.blocked) < 2:
        raise Refusal("A table needs two seats that can be used. Unblock one first.")
    table.save(update_fields=["name", "size"])
    if beyond := table.seats.filter(number__gt=size).first():
        if context.tournament.started_at:
            raise Refusal(f"{beyond.entry.name} sits in seat {beyond.number}. Move them first.")
        details["redrawn"] = seats.fit_the_room(context)
    return details


class LockChange(TypedDict):
    entry: int
    locked: bool


def undo_lock(context: Context, command: Command, details: LockChange) -> None:
    _set_lock(context, details["entry"], locked=not details["locked"])


@command(
    "lock",
    form=EntryForm,
    undo=undo_lock,
    describe="{name} is locked to the seat",
    roles=FLOOR,
    public=True,
)
def lock(context: Context, *, entry: int) -> LockChange:
    """Keep a player in their seat through draws and balancing."""
    return _set_lock(context, entry, locked=True)


@command(
    "unlock",
    form=EntryForm,
    undo=undo_lock,
    describe="{name} may be moved again",
    roles=FLOOR,
    public=True,
)
def unlock(context: Context, *, entry: int) -> LockChange:
    return _set_lock(context, entry, locked=False)


def _set_lock(context: Context, entry: int, *, locked: bool) -> LockChange:
    context.require_unfinished()
    player = entries.find(context.tournament, entry)
    seat = seats.occupied(context.tournament).filter(entry=player)
    if seat.filter(locked=not locked).update(locked=locked):
        return {"entry": entry, "locked": locked}
    if not seat.exists():
        raise Refusal(f"{player.name} has no seat.")
    if locked:
        raise Refusal(f"{player.name} is already locked.")
    raise Refusal(f"{player.name} is not locked.")


class SeatForm(TableForm):
    seat = forms.IntegerField()


class BlockChange(TypedDict):
    table: int
    seat: int
    blocked: bool


def undo_block(context: Context, command: Command, details: BlockChange) -> None:
    _set_block(context, details["table"], details["seat"], blocked=not details["blocked"])


@command(
    "block",
    form=SeatForm,
    undo=undo_block,
    describe="Seat {seat} at {table} is blocked",
    roles=FLOOR,
    public=True,
)
def block(context: Context, *, table: int, seat: int) -> BlockChange:
    """Keep a seat empty."""
    return _set_block(context, table, seat, blocked=True)


@command(
    "unblock",
    form=SeatForm,
    undo=undo_block,
    describe="Seat {seat} at {table} is open again",
    roles=FLOOR,
    public=True,
)
def unblock(context: Context, *, table: int, seat: int) -> BlockChange:
    return _set_block(context, table, seat, blocked=False)


def _set_block(context: Context, table: int, seat: int, *, blocked: bool) -> BlockChange:
    context.require_unfinished()
    row, layout = seats.find_table(context.tournament, table), seats.room(context.tournament)[table]
    if blocked and seat not in layout.free:
        raise Refusal(f"Seat {seat} is not free. If somebody sits there, move them first.")
    if blocked and len(layout.usable) <= 2:
        raise Refusal("A table needs two seats that can be used.")
    if not blocked and seat not in layout.blocked:
        raise Refusal(f"Seat {seat} is not blocked.")
    row.blocked = sorted(layout.blocked ^ {seat})
    row.save(update_fields=["blocked"])
    return {"table": table, "seat": seat, "blocked": blocked}
