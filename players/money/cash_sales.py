"""Count a sale at the console as paid in cash, on a night whose cash box the door started.

That host never chose to tick off payments, so a sale that they say no more about is not a debt.
"""

from collections.abc import Callable
from typing import cast

from django.db.models import Q

from players import entries
from players.models import Entry
from players.money import cash_box, ledger
from poker.event.offers import Sale
from poker.event.settling import BOX, Transfer
from poker.refusal import Refusal
from tournaments.commands.context import Context
from tournaments.commands.details import Details, SideEffects
from tournaments.commands.journal import in_effect
from tournaments.models import Command, Tournament

KINDS = ("rebuy", "re_enter", "add_on", "enter", "enter_many")

Perform = Callable[[Context], Details]


def taking_cash(perform: Perform) -> Perform:
    """Wrap a sale so that it is paid for, less anything that the buyer paid in advance."""

    def sell(context: Context) -> Details:
        tournament, details = context.tournament, perform(context)
        if not tournament.keeps_cash_box or not _door_started_the_box(tournament):
            return details
        # Names that are typed before the start may belong to people who have yet to come.
        sold = entries.purchases(tournament).filter(sequence=tournament.sequence)
        rows = sold.exclude(kind=Sale.BUY_IN).order_by("pk")
        balances, paid, transfers = cash_box.balances(tournament), [], []
        for entry, player, price in rows.values_list("entry", "entry__player", "amount"):
            if (amount := min(price, -balances[player])) > 0:
                paid.append((entry, amount))
                transfers.append(Transfer(player, BOX, amount))
        ledger.record(context, transfers)
        return {**details, "paid_cash": paid} if paid else details

    return sell


def take_back(context: Context, command: Command) -> SideEffects:
    """Delete the payments that came with a sale which is being undone."""
    paid = command.details_as(SideEffects).get("paid_cash")
    if not paid:
        return {}
    payments = cash_box.payments(context.tournament)
    theirs = payments.filter(sequence=command.sequence)
    later = payments.filter(sequence__gt=command.sequence)
    if given_back := later.filter(payee__player__in=theirs.values("payer__player")).first():
        name = cast(Entry, given_back.payee).name
        raise Refusal(
            f"{name}'s payment has since been refunded or marked as not paid. Undo that first."
        )
    theirs.delete()
    return {"cash_back": sum(amount for _, amount in paid)}


def _door_started_the_box(tournament: Tournament) -> bool:
    """The box outlasts an undo of the check-in that started it, if others have come in since."""
    opened = tournament.commands.filter(details__has_key="others_paid").order_by("sequence").last()
    if opened is None:
        return False
    restarts = Q(kind="open_cash_box")
    if opened.undone:
        restarts |= Q(kind="pay_all") | Q(details__opens_the_box=True)
    return not in_effect(tournament).filter(restarts, sequence__gt=opened.sequence).exists()
