"""Write payments to the database. players/money/cash_box.py reads them."""

from collections.abc import Iterable

from players import entries
from players.models import Entry, Payment
from players.money import cash_box
from poker.event.settling import Party, Transfer
from tournaments.commands.context import Context


def record(
    context: Context, transfers: Iterable[Transfer], *, settles: bool = False
) -> list[Payment]:
    """Save these payments, and open the cash box if it is closed.

    `settles` marks them as lines of the final list of who pays whom.
    """
    context.tournament.keeps_cash_box = True
    return _save(context, transfers, settles=settles)


def collect_all(context: Context, account: Party) -> list[Payment]:
    """Record that everyone has paid what they owe into this account."""
    debts = cash_box.unpaid(context.tournament)
    return record(context, [Transfer(player, account, debt) for player, debt in debts.items()])


def close_if_unused(context: Context, *, opened_by: int) -> bool:
    """Close the box that the command with this number opened, and return whether it did.

    It stays open if anything has been paid or bought since, because without the box a purchase
    that is still owed would count as paid.
    """
    tournament = context.tournament
    payments = cash_box.payments(tournament)
    later = (payments, entries.purchases(tournament))
    if any(rows.filter(sequence__gt=opened_by).exists() for rows in later):
        return False
    payments.filter(sequence=opened_by).delete()
    tournament.keeps_cash_box = False
    return True


def refund(context: Context, player: int, amount: int) -> dict[Party, int]:
    """Give a player up to this amount back, and return how much came out of each account.

    It comes from the accounts that they paid into, the latest first. A closed box stays closed.
    """
    theirs = cash_box.purchase_payments(context.tournament, player)
    held = cash_box.holdings(theirs)
    parts: dict[Party, int] = {}
    for account in dict.fromkeys(theirs.reverse().values_list("to_account", flat=True)):
        if (part := min(amount, held[account])) > 0:
            parts[account] = part
            amount -= part
    _save(context, [Transfer(account, player, part) for account, part in parts.items()])
    return parts


def _save(
    context: Context, transfers: Iterable[Transfer], *, settles: bool = False
) -> list[Payment]:
    tournament = context.tournament
    rows = Entry.objects.filter(tournament=tournament).order_by("pk").values_list("player", "pk")
    latest_entry: dict[Party, int] = dict(rows)
    return Payment.objects.bulk_create(
        Payment(
            tournament=tournament,
            payer_id=latest_entry.get(payer),
            payee_id=latest_entry.get(payee),
            from_account="" if payer in latest_entry else str(payer),
            to_account="" if payee in latest_entry else str(payee),
            amount=amount,
            settles=settles,
            sequence=tournament.sequence,
        )
        for payer, payee, amount in transfers
    )
