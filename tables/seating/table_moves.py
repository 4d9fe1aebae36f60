"""Let a table say who its next big blind is, when balancing needs that player to move."""

from django import forms
from django.utils.translation import gettext

from common.forms.argument_forms import EntryForm
from players import placings
from poker.event.balancing import Proposal, Step
from poker.refusal import Refusal
from tables import seats
from tables.models import Table
from tables.seating import proposals
from tournaments.commands.context import Context
from tournaments.commands.registry import TABLE, command
from tournaments.models import Tournament
from tournaments.read_cache import cached


@cached
def asked(tournament: Tournament) -> Proposal | None:
    """Return the move that a table can answer for. Every other step is left to the director."""
    if tournament.status != Tournament.Status.RUNNING or tournament.agreed:
        return None
    proposal = proposals.current(tournament, seats.room(tournament))
    if proposal is None or proposal.step is not Step.MOVE:
        return None
    # Whether a player buys back in can change what is needed.
    return None if placings.deciding(tournament) else proposal


def asked_of(tournament: Tournament, table: Table) -> Proposal | None:
    """Return that move if it is this table that gives up a player."""
    move = asked(tournament)
    return move if move and move.table and move.table.number == table.number else None


class TableMoveForm(EntryForm):
    to = forms.IntegerField()
    seat = forms.IntegerField()


@command(
    "balance",
    form=TableMoveForm,
    undo=proposals.undo_balance,
    describe=proposals.describe_balance,
    roles=TABLE,
    checks_revision=False,
)
def balance(
    context: Context, table: Table, *, entry: int, to: int, seat: int
) -> proposals.Balancing:
    """`to` and `seat` are what the screen showed. A table cannot choose them."""
    move = asked_of(context.tournament, table)
    if not (move and move.to):
        raise Refusal(gettext("Nobody needs to move from this table at the moment."))
    if (move.to.number, move.seat) != (to, seat):
        raise Refusal(gettext("The tables have changed since that was proposed. Look again."))
    if table.number in seats.busy_tables(context.tournament):
        raise Refusal(
            gettext("Finish the hand, and record anyone who has no chips, before the move.")
        )
    return proposals.balance(
        context, step=Step.MOVE, table=table.number, entry=entry, seat=seat, to=to
    )
