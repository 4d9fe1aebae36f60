"""Let a table count the hands that a penalised player misses, when nobody enters the hands."""

from django import forms
from django.utils.translation import gettext, gettext_noop

from common.forms.argument_forms import EntryForm
from players import penalties, penalty_commands
from poker.refusal import Refusal
from tables import seats
from tables.models import Table
from tournaments.commands.context import Context
from tournaments.commands.details import AboutEntry
from tournaments.commands.registry import TABLE, Clash, command


class TableMissedHandForm(EntryForm):
    left = forms.IntegerField()


@command(
    "miss_hand",
    form=TableMissedHandForm,
    undo=penalty_commands.undo_missed_hand,
    describe=gettext_noop("{name} has missed a hand"),
    roles=TABLE,
    clashes=(Clash(("miss_hand",), same="player", if_unnoticed=True),),
    checks_revision=False,
)
def miss_hand(context: Context, table: Table, *, entry: int, left: int) -> AboutEntry:
    """`left` is how many hands the screen showed as remaining."""
    seats.seated_entry(table, entry)
    serving = penalties.among(context.tournament, [entry], context.now).away.get(entry)
    if serving is None:
        raise Refusal(gettext("That penalty is already over."))
    return penalty_commands.miss_hand(context, penalty=serving.penalty.pk, left=left)
