"""The room itself: tables with their names and sizes, blocked seats and locked players."""

from players import entries
from poker.refusal import Refusal
from tables import seats
from tournaments.context import Context
from tournaments.journal import Details, followed_by
from tournaments.models import Command

_MOST_TABLES = 1_000


def add_table(context: Context) -> Details:
    context.require_unfinished()
    number = seats.tables(context.tournament).count() + 1
    if number > _MOST_TABLES:
        raise Refusal(f"A tournament has at most {_MOST_TABLES:,} tables.")
    return {"table": seats.table_row(context.tournament, number).number}


def edit_table(context: Context, *, table: int, name: str, seats: int) -> Details:
    return _edit(context, table, name, size=seats)


def undo_edit(context: Context, command: Command) -> None:
    details = command.details
    if followed_by(command, "edit_table", details__table=details["table"]):
        raise Refusal("That table has been changed again since. Undo the later change first.")
    _edit(context, details["table"], *details["before"])


def set_lock(context: Context, *, entry: int, locked: bool) -> Details:
    context.require_unfinished()
    player = entries.find(context.tournament, entry)
    seat = seats.occupied(context.tournament).filter(entry=player)
    if not seat.filter(locked=not locked).update(locked=locked):
        state = ("is already locked" if locked else "is not locked") if seat else "has no seat"
        raise Refusal(f"{player.name} {state}.")
    return {"entry": entry, "locked": locked}


def undo_lock(context: Context, command: Command) -> None:
    set_lock(context, entry=command.details["entry"], locked=not command.details["locked"])


def set_block(context: Context, *, table: int, seat: int, blocked: bool) -> Details:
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


def undo_block(context: Context, command: Command) -> None:
    details = command.details
    set_block(context, table=details["table"], seat=details["seat"], blocked=not details["blocked"])


def _edit(context: Context, number: int, name: str, size: int) -> Details:
    context.require_unfinished()
    table = seats.find_table(context.tournament, number)
    details: Details = {"table": number, "before": [table.name, table.size]}
    table.name, table.size = name, size
    if size - sum(seat <= size for seat in table.blocked) < 2:
        raise Refusal("A table needs two seats that can be used. Unblock one first.")
    table.save(update_fields=["name", "size"])
    if beyond := table.seats.filter(number__gt=size).first():
        if context.tournament.started_at:
            raise Refusal(f"{beyond.entry.name} sits in seat {beyond.number}. Move them first.")
        seats.draw(context)
        details["redrawn"] = True
    return details
