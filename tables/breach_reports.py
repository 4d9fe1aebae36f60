"""Report a breach of conduct to the director, from a dealer's screen."""

from typing import TypedDict

from django.db.models import QuerySet

from common.compiled_queries import first, prepared
from common.forms.argument_forms import BreachForm
from players import breach_reports
from tables import seats
from tables.hands import stored_hands
from tables.models import Hand, HandAction, Table
from tournaments.commands.context import Context
from tournaments.commands.registry import TABLE, Final, command


def unreported(hand: Hand) -> HandAction | None:
    """Return the hand's latest action that broke a rule and has not been reported."""
    return first(_breaches(hand))


@prepared
def _breaches(hand: Hand) -> QuerySet[HandAction]:
    return HandAction.objects.filter(hand=hand).exclude(breach=None).reverse()


class Breach(TypedDict):
    entry: int
    rule: int  # its number


@command(
    "report",
    form=BreachForm,
    undo=Final("The report has been seen. Dismiss it on the Floor tab."),
    describe="{name} is reported to the director under rule {rule}",
    roles=TABLE,
    checks_revision=False,
)
def report(context: Context, table: Table, *, entry: int, rule: int) -> Breach:
    context.require_running()
    offender = seats.seated_entry(table, entry)
    hand = stored_hands.latest(table)
    if hand and entry in hand.entries:
        hand.actions.filter(player=hand.entries.index(entry), breach=rule).update(breach=None)
    breach_reports.add_report(context, offender, rule=rule, table=table.number)
    return {"entry": entry, "rule": rule}
