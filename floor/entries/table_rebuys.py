"""Sell a rebuy from a table. On the table screen nobody takes the money, so it is on credit."""

from typing import NotRequired

from django import forms
from django.utils.translation import gettext

from common.forms.argument_forms import EntryForm
from floor.eliminations import busts
from floor.entries import rebuys
from players.money import bounties, cash_box, ledger
from poker.event.offers import Sale
from poker.event.settling import BOX
from poker.refusal import Refusal
from tables import seats
from tables.hands import following, stored_hands
from tables.models import Table
from tournaments.access import roles
from tournaments.commands.context import Context
from tournaments.commands.registry import TABLE, command
from tournaments.models import Command


class TableRebuyForm(EntryForm):
    bought = forms.IntegerField(required=False)


class TableRebuy(rebuys.ChipPurchase):
    on_credit: NotRequired[bool]
    opens_the_box: NotRequired[bool]  # The cash box was not in use, and now shows this debt.


def undo_table_rebuy(context: Context, command: Command, details: TableRebuy) -> None:
    later_payments = cash_box.payments(context.tournament).filter(sequence__gt=command.sequence)
    is_paid = details.get("on_credit") and later_payments.filter(payer=details["entry"]).exists()
    if is_paid and context.role == roles.DEALER:
        raise Refusal(
            gettext("The director has dealt with that rebuy since. Ask the director to undo it.")
        )
    rebuys.undo_purchase(context, command, details)
    if details.get("opens_the_box"):
        ledger.close_if_unused(context, opened_by=command.sequence)


@command(
    "rebuy_at_table",
    form=TableRebuyForm,
    undo=undo_table_rebuy,
    describe=rebuys.describe_rebuy,
    roles=TABLE,
    changes_places=True,
    clashes=(*rebuys.CLASHES, busts.REBOUGHT_ELSEWHERE),
)
def rebuy_at_table(
    context: Context, table: Table, *, entry: int, bought: int | None = None
) -> TableRebuy:
    """`bought` is how many rebuys the sender's page showed."""
    tournament, player = context.tournament, seats.seated_entry(table, entry)
    if following.is_followed(tournament, table, stored_hands.latest(table)):
        if player.stack:
            raise Refusal(f"{player.name} still has chips. Ask the director for the rebuy.")
        sold = rebuys.rebuy(context, entry=entry, rebuys=bought)
        return {**sold, "on_credit": False, "opens_the_box": False}
    rebuys.find_buyer(context, entry, Sale.REBUY, seen=bought, override=False)
    if player.stack and bounties.knockouts_count(tournament):
        raise Refusal(
            gettext("Say who knocked %(name)s out first. The rebuy is offered next.")
            % {"name": player.name}
        )
    on_credit = bool(tournament.offer(Sale.REBUY).price)
    opens_the_box = on_credit and not tournament.keeps_cash_box
    if opens_the_box:
        if cash_box.is_untracked(tournament):
            ledger.collect_all(context, BOX)
        tournament.keeps_cash_box = True
    sold = rebuys.rebuy(context, entry=entry)
    return {**sold, "on_credit": on_credit, "opens_the_box": opens_the_box}
