"""The command that puts a purchase on credit."""

from typing import TypedDict

from django import forms

from common.forms.argument_forms import EntryForm
from players import entries
from players.money import cash_box, ledger
from poker.event.settling import BOX
from poker.refusal import Refusal
from tournaments.commands.context import Context
from tournaments.commands.registry import FLOOR, Clash, command
from tournaments.commands.wording import Wording
from tournaments.models import Command


class DebtForm(EntryForm):
    owes = forms.IntegerField(required=False)
    last_payment = forms.BooleanField(required=False)


class Debt(TypedDict):
    entry: int
    amount: int
    opens_the_box: bool  # Nobody was tracking payments, so everything else was marked as paid.


def undo_debt(context: Context, command: Command, details: Debt) -> None:
    """Mark the purchase as paid again, or close the cash box if only this debt needed it."""
    if details["opens_the_box"] and ledger.close_if_unused(context, opened_by=command.sequence):
        return
    cash_box.payments(context.tournament).filter(sequence=command.sequence, payer=None).delete()


def describe_debt(details: Debt, say: Wording) -> str:
    name, amount = say.name(details["entry"]), say.money(details["amount"])
    if details["opens_the_box"]:
        return f"{name} has {amount} on credit. Everything else counts as paid"
    return f"{name} has {amount} on credit"


@command(
    "owe",
    form=DebtForm,
    undo=undo_debt,
    describe=describe_debt,
    roles=FLOOR,
    public=True,
    takes_cash=True,
    # Any of these can change which purchase is the latest, or how much of it has been paid.
    clashes=(
        Clash(("owe", "pay", "pay_many"), same="player"),
        Clash(("add_on", "add_on_many", "rebuy", "rebuy_at_table"), same="player"),
        Clash(("pay_all", "settle")),
    ),
)
def owe(
    context: Context, *, entry: int, owes: int | None = None, last_payment: bool = False
) -> Debt:
    """Mark a player's latest purchase as not paid.

    `owes` is the debt that the sender's page showed, so that two people cannot both record this.
    `last_payment` limits the amount to the player's last payment.
    """
    tournament = context.tournament
    debtor = entries.find_any(tournament, entry)
    opens_the_box = cash_box.is_untracked(tournament)
    if opens_the_box:
        ledger.collect_all(context, BOX)
    elif not tournament.keeps_cash_box:
        raise Refusal("The cash box has been put away. Start it again on the Money tab.")
    if owes is not None and owes != cash_box.unpaid(tournament)[debtor.player_id]:
        raise Refusal(f"What {debtor.name} owes has just changed. Look again.")

    paid = cash_box.paid_for_latest(tournament, debtor.player_id, last_payment=last_payment)
    if paid <= 0:
        raise Refusal(f"Nothing of {debtor.name}'s is marked as paid.")
    reversed_by_account = ledger.refund(context, debtor.player_id, paid)
    if not reversed_by_account:
        raise Refusal(f"{debtor.name} paid another player. Undo that under Who pays whom.")
    amount = sum(reversed_by_account.values())
    return {"entry": entry, "amount": amount, "opens_the_box": opens_the_box}
