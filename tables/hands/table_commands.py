"""What every command from a table begins with, and what the table's Undo button takes back."""

from django.db.models import QuerySet
from django.utils.translation import gettext

from common.compiled_queries import first, prepared
from poker.refusal import Refusal
from tables import seats
from tables.models import Table
from tournaments.commands import registry
from tournaments.commands.context import Context
from tournaments.commands.journal import in_effect
from tournaments.models import Command, Tournament


def take_table(context: Context, number: int, revision: int | None = None) -> Table:
    """Begin a command at a table, and raise its revision. Refuse a tap from an outdated screen."""
    table = seats.find_table(context.tournament, number)
    if revision not in (None, table.revision):
        raise Refusal(
            gettext("The table has moved on since that tap. Look again, and tap again if need be.")
        )
    table.revision += 1
    table.save(update_fields=["revision"])
    context.table = number
    return table


def undoable(tournament: Tournament, table: int) -> QuerySet[Command]:
    """Return the commands that the table's Undo button would take back, newest first."""
    # It passes over those that cannot be undone, such as a call for the director.
    final = [kind.name for kind in registry.every() if kind.is_at_table and kind.is_final]
    return in_effect(tournament).filter(table=table).exclude(kind__in=final)


def next_to_undo(tournament: Tournament, table: int) -> Command | None:
    if row := first(_next_to_undo(tournament, table)):
        row.tournament = tournament
    return row


@prepared
def _next_to_undo(tournament: Tournament, table: int) -> QuerySet[Command]:
    return undoable(tournament, table)[:1]


def begin_undo(context: Context, command: Command) -> Table:
    """Begin to undo a table's command. Refuse unless it is the table's latest."""
    assert command.table is not None
    context.require_running()
    if next_to_undo(context.tournament, command.table) != command:
        label = seats.find_table(context.tournament, command.table).label
        raise Refusal(
            gettext("More has happened at %(table)s since. Undo that first.") % {"table": label}
        )
    context.table_only, context.routine = command.table_only, command.routine
    return take_table(context, command.table)
