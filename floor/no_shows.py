"""Take a player who never came off the list, and deal with what they have paid."""

from floor import registration
from players import cashbox, paying
from players.models import Entry
from tournaments.journal import Context, Details
from tournaments.models import Command


def withdraw(
    context: Context, *, entry: int, override: bool = False, refund: bool = False
) -> Details:
    """With `refund`, their money goes back the way that it came. Without, it is owed to them."""
    tournament = context.tournament
    details = registration.withdraw(context, entry=entry, override=override)
    if paying.is_untracked(tournament):
        return details
    player = Entry.objects.get(pk=entry).player_id
    owed = cashbox.balances(tournament)[player]
    repaid = paying.refund(context, player, owed) if refund else {}
    return details | {"repaid": repaid, "owed": owed - sum(repaid.values())}


def undo(context: Context, command: Command) -> None:
    registration.undo_withdrawal(context, command)
    paying.undo_payments(context, command)
