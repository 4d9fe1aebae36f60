"""A dealer's report of a breach of conduct."""

from players import reports
from tables import hands, seats
from tables.models import Hand, HandAction, Table
from tournaments.journal import Context, Details


def unreported(hand: Hand) -> HandAction | None:
    """The latest action in this hand whose ruling was also a breach."""
    return hand.actions.exclude(breach=None).last()


def report(context: Context, table: Table, *, entry: int, rule: int) -> Details:
    context.require_running()
    offender = seats.seated_entry(table, entry)
    hand = hands.dealt(table).first()
    if hand and entry in hand.entries:
        hand.actions.filter(player=hand.entries.index(entry), breach=rule).update(breach=None)
    return reports.report(context, offender, rule=rule, table=table.number)
