"""The commands that record payments: by one player, by several or all, and when settling up."""

from collections.abc import Mapping
from typing import NotRequired, TypedDict

from django import forms

from common import money
from common.forms.argument_forms import EntryForm
from common.forms.base_form import Form
from common.forms.fields import ByEntryField
from players import entries
from players.models import Entry
from players.money import cash_box, ledger
from players.money.debts import Debt
from poker.event.settling import BOX, HOST, Transfer
from poker.refusal import Refusal
from poker.words import capitalised, counted
from tournaments.commands.context import Context
from tournaments.commands.details import Details
from tournaments.commands.journal import in_effect
from tournaments.commands.registry import FLOOR, command
from tournaments.commands.wording import MOST_NAMED, Wording
from tournaments.models import Command

ACCOUNTS = {"cash": BOX, "transfer": HOST}  # where each payment method puts the money
_METHOD_LABELS = {"cash": "in cash", "transfer": "by transfer"}
_ACCOUNT_LABELS = {BOX: "the box", HOST: "the host"}


def undo_payments(context: Context, command: Command, details: Details) -> None:
    """Delete the payments that a command recorded."""
    tournament = context.tournament
    payments = cash_box.payments(tournament).filter(sequence=command.sequence)
    payers = Entry.objects.filter(
        tournament=tournament, player__in=payments.values("payer__player")
    )
    their_entries = set(payers.values_list("pk", flat=True))
    for later in in_effect(tournament).filter(kind="owe", sequence__gt=command.sequence):
        debt = later.details_as(Debt)
        if debt["entry"] in their_entries:
            raise Refusal("Some of that has since been marked as not paid. Undo that first.")
    payments.delete()


class PaymentForm(EntryForm):
    owes = forms.IntegerField(required=False)
    method = forms.TypedChoiceField(required=False, choices=_METHOD_LABELS, empty_value="cash")
    amount = forms.CharField(required=False)  # It stays as typed until its currency is known.


class PlayerPayment(TypedDict):
    entry: int
    method: str
    amount: int
    refund: bool  # The money went to the player.
    after_the_end: NotRequired[bool]  # Money that goes to a player then counts as winnings.


def describe_payment(details: PlayerPayment, say: Wording) -> str:
    name, amount = say.name(details["entry"]), say.money(details["amount"])
    method = _METHOD_LABELS[details["method"]]
    if details["refund"]:
        return f"{name} is paid {amount} {method}"
    return f"{name} pays {amount} {method}"


@command(
    "pay",
    form=PaymentForm,
    undo=undo_payments,
    describe=describe_payment,
    roles=FLOOR,
    public=True,
    takes_cash=True,
)
def pay(
    context: Context, *, entry: int, method: str, amount: str = "", owes: int | None = None
) -> PlayerPayment:
    """Record a payment by a player, or to one who is owed money. By default it is for the balance.

    `owes` is the debt that the sender's page showed, so that two people cannot both record this.
    """
    tournament = context.tournament
    payer = entries.find_any(tournament, entry)
    debt = -cash_box.balances(tournament)[payer.player_id]
    if owes not in (None, debt):
        raise Refusal(f"What {payer.name} owes has just changed. Look again.")
    if not debt and not amount:
        raise Refusal(f"{payer.name} owes nothing.")
    paid = money.parse(amount, tournament) if amount else abs(debt)
    if not paid:
        raise Refusal("Enter an amount above nothing.")

    player, account = payer.player_id, ACCOUNTS[method]
    transfer = Transfer(account, player, paid) if debt < 0 else Transfer(player, account, paid)
    is_on_the_list = cash_box.Line(transfer, paid_by=None) in cash_box.settlement(tournament)
    ledger.record(context, [transfer], settles=is_on_the_list)
    details: PlayerPayment = {"entry": entry, "method": method, "amount": paid, "refund": debt < 0}
    if tournament.finished_at:
        details["after_the_end"] = True
    return details


class PayAllForm(Form):
    method = forms.TypedChoiceField(required=False, choices=_METHOD_LABELS, empty_value="cash")
    total = forms.IntegerField(required=False, min_value=0, max_value=10**18)


class GroupPayment(TypedDict):
    method: str
    amount: int
    players: int  # how many paid


def describe_group_payment(details: GroupPayment, say: Wording) -> str:
    amount, method = say.money(details["amount"]), _METHOD_LABELS[details["method"]]
    players = counted(details["players"], "player")
    return f"{amount} is paid {method}, by {players}"


@command(
    "pay_all",
    form=PayAllForm,
    undo=undo_payments,
    describe=describe_group_payment,
    roles=FLOOR,
    public=True,
)
def pay_all(context: Context, *, method: str, total: int | None = None) -> GroupPayment:
    """Record that everyone, including the winners, has paid for what they bought.

    `total` is the amount that the sender's page showed.
    """
    payments = ledger.collect_all(context, ACCOUNTS[method])
    if not payments:
        raise Refusal("Nobody owes anything.")
    amount = sum(payment.amount for payment in payments)
    if total is not None and total != amount:
        now, then = (money.written(n, context.tournament) for n in (amount, total))
        raise Refusal(f"What is still to be paid has changed from {then} to {now}. Look again.")
    return {"method": method, "amount": amount, "players": len(payments)}


class PayManyForm(Form):
    owes = ByEntryField()
    method = forms.TypedChoiceField(required=False, choices=_METHOD_LABELS, empty_value="cash")


class ListedPayments(TypedDict):
    entries: list[int]
    method: str
    amount: int


def describe_listed_payments(details: ListedPayments, say: Wording) -> str:
    amount, method = say.money(details["amount"]), _METHOD_LABELS[details["method"]]
    payers = details["entries"]
    who = counted(len(payers), "player") if len(payers) > MOST_NAMED else say.names(payers)
    return f"{amount} is paid {method}, by {who}"


@command(
    "pay_many",
    form=PayManyForm,
    undo=undo_payments,
    describe=describe_listed_payments,
    roles=FLOOR,
)
def pay_many(context: Context, *, owes: Mapping[int, str], method: str) -> ListedPayments:
    """Record that these players have paid their debts.

    `owes` has each entry's debt as the sender's list showed it, in the minor unit.
    """
    tournament = context.tournament
    if tournament.finished_at:
        raise Refusal("The tournament is over. Tick the payments off under Who pays whom.")
    if not owes:
        raise Refusal("Tick those who have paid.")
    balances, transfers = cash_box.balances(tournament), []
    for entry, shown in owes.items():
        payer = entries.find_any(tournament, entry)
        debt = -balances.pop(payer.player_id, 0)  # Two entries of one player share one debt.
        if shown != str(debt):
            raise Refusal(f"What {payer.name} owes has just changed. Look again.")
        if debt <= 0:
            raise Refusal(f"{payer.name} owes nothing.")
        transfers.append(Transfer(payer.player_id, ACCOUNTS[method], debt))
    ledger.record(context, transfers)
    amount = sum(transfer.amount for transfer in transfers)
    return {"entries": list(owes), "method": method, "amount": amount}


class SettlementForm(Form):
    payer = forms.CharField()  # a player's id, or an account
    payee = forms.CharField()
    amount = forms.IntegerField()


class Settlement(TypedDict):
    entry: int | None  # the payer, or None for an account
    other: int | None  # the payee, or None for an account
    amount: int
    accounts: tuple[str, str]  # the payer's and the payee's, each empty for a player


def describe_settlement(details: Settlement, say: Wording) -> str:
    entry, other, amount = details["entry"], details["other"], say.money(details["amount"])
    from_account, to_account = details["accounts"]
    payer = say.name(entry) if entry else capitalised(_ACCOUNT_LABELS[from_account])
    payee = say.name(other) if other else _ACCOUNT_LABELS[to_account]
    return f"{payer} pays {payee} {amount}"


@command(
    "settle",
    form=SettlementForm,
    undo=undo_payments,
    describe=describe_settlement,
    roles=FLOOR,
    takes_cash=True,
)
def settle(context: Context, *, payer: str, payee: str, amount: int) -> Settlement:
    """Tick off one line of the final list of who pays whom."""
    asked = (payer, payee, amount)
    for transfer, paid_by in cash_box.settlement(context.tournament):
        if not paid_by and (str(transfer.payer), str(transfer.payee), transfer.amount) == asked:
            (payment,) = ledger.record(context, [transfer], settles=True)
            return {
                "entry": payment.payer_id,
                "other": payment.payee_id,
                "amount": amount,
                "accounts": (payment.from_account, payment.to_account),
            }
    raise Refusal("That is no longer on the list. Look again.")
