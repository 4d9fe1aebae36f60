"""Take a player who never came off the list, and deal with what they have paid."""

from floor.entries import registration
from players.models import Entry
from players.money import cash_box, payment_commands
from tournaments.context import Context
from tournaments.journal import Details, in_effect
from tournaments.models import Command, Tournament


def withdraw(
    context: Context, *, entry: int, override: bool = False, refund: bool = False
) -> Details:
    """With `refund`, their money goes back the way that it came. Without, it is owed to them."""
    tournament = context.tournament
    details = registration.withdraw(context, entry=entry, override=override)
    no_show = Entry.objects.get(pk=entry)
    player = no_show.player_id
    owed = cash_box.balances(tournament)[player]
    if payment_commands.is_untracked(tournament) or (
        not owed and _missed_the_box(tournament, no_show)
    ):
        return details
    repaid = payment_commands.refund(context, player, owed) if refund else {}
    return details | {"repaid": repaid, "owed": owed - sum(repaid.values())}


def undo(context: Context, command: Command) -> Details:
    """A refund that this did not record is not taken back, so they may owe their buy-in again."""
    tournament, entry = context.tournament, Entry.objects.get(pk=command.details["entry"])
    registration.undo_withdrawal(context, command)
    payment_commands.undo_payments(context, command)
    debt = -cash_box.balances(tournament)[entry.player_id] if tournament.keeps_cash_box else 0
    return {"now_owing": [[entry.pk, debt]]} if debt > 0 else {}


def _missed_the_box(tournament: Tournament, entry: Entry) -> bool:
    """Whether they entered after it was put away, when nobody was marking payments."""
    if tournament.keeps_cash_box:
        return False
    entered = entry.purchases.earliest("pk").sequence
    return not in_effect(tournament).filter(kind="close_cash_box", sequence__gt=entered).exists()
