"""A dealer's report of a breach of conduct."""

from django.db.models import QuerySet

from common.compiled_queries import first, prepared
from players import breach_reports
from tables import seats
from tables.hands import stored_hands
from tables.models import Hand, HandAction, Table
from tournaments.context import Context
from tournaments.journal import Details


def unreported(hand: Hand) -> HandAction | None:
    """The latest action in this hand whose ruling was also a breach."""
    return first(_breaches(hand))


@prepared
def _breaches(hand: Hand) -> QuerySet[HandAction]:
    return HandAction.objects.filter(hand=hand).exclude(breach=None).reverse()


def report(context: Context, table: Table, *, entry: int, rule: int) -> Details:
    context.require_running()
    offender = seats.seated_entry(table, entry)
    hand = stored_hands.latest(table)
    if hand and entry in hand.entries:
        hand.actions.filter(player=hand.entries.index(entry), breach=rule).update(breach=None)
    return breach_reports.report(context, offender, rule=rule, table=table.number)
