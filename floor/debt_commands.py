"""The commands that pay or write off an earlier night's debt, and choose what a night carries over.

Paying changes two nights, so each gets a row in its own journal, under its own lock.
"""

from collections.abc import Callable
from functools import partial
from typing import TypedDict

from django import forms
from django.utils.translation import gettext, gettext_noop

from common import money
from common.forms.base_form import Form
from common.tokens import new_secret
from floor import undo
from players.debts import carrying, handing_over, open_debts
from players.models import DebtPayment, OpenDebt
from players.money import cash_box, ledger
from players.money.payment_commands import undo_payments
from poker.event.settling import BOX, HOST, Transfer
from poker.refusal import Refusal
from tournaments.access.roles import DIRECTOR
from tournaments.commands import journal
from tournaments.commands.context import Context
from tournaments.commands.details import Details
from tournaments.commands.journal import Origin
from tournaments.commands.registry import DIRECTOR_ONLY, FLOOR, command
from tournaments.commands.wording import Wording
from tournaments.models import Command, Tournament

Method = DebtPayment.Method

_CHANGED = "That debt has just been settled, or has changed. Look again."
_DIRECTORS_ONLY = "Only the director can write off a debt, or undo that."

# By method: the sentence for a debt to the host, to another player, and from the host.
_SENTENCES: dict[str, tuple[str, str, str]] = {
    Method.CASH: (
        gettext_noop("%(debtor)s pays an earlier night’s %(amount)s in cash"),
        gettext_noop(
            "%(debtor)s pays an earlier night’s %(amount)s in cash. "
            "It is for %(creditor)s, unless they have had it"
        ),
        gettext_noop("%(creditor)s is paid an earlier night’s %(amount)s from the box"),
    ),
    Method.TRANSFER: (
        gettext_noop("%(debtor)s pays the host an earlier night’s %(amount)s"),
        gettext_noop(
            "%(debtor)s pays the host an earlier night’s %(amount)s. "
            "It is for %(creditor)s, unless they have had it"
        ),
        gettext_noop("The host pays %(creditor)s an earlier night’s %(amount)s"),
    ),
    Method.ALREADY: (
        gettext_noop("%(debtor)s had already paid an earlier night’s %(amount)s"),
        gettext_noop("%(debtor)s has paid %(creditor)s an earlier night’s %(amount)s"),
        gettext_noop("%(creditor)s had already been paid an earlier night’s %(amount)s"),
    ),
    Method.WRITTEN_OFF: (
        gettext_noop("%(debtor)s’s debt of %(amount)s is written off"),
        gettext_noop("%(debtor)s’s debt of %(amount)s to %(creditor)s is written off"),
        gettext_noop("The %(amount)s owed to %(creditor)s is written off"),
    ),
}
_LATER = (
    "%(debtor)s’s debt of %(amount)s is marked as paid at another night",
    "%(debtor)s’s debt of %(amount)s to %(creditor)s is marked as paid at another night",
    "The %(amount)s owed to %(creditor)s is marked as paid at another night",
)


class SettledDebt(TypedDict):
    debtor: int | None  # an entry of the night that the debt is from, or None for the host
    creditor: int | None
    amount: int
    currency: str
    method: str


def describe(details: SettledDebt, say: Wording, *, is_later: bool = False) -> str:
    debtor, creditor, method = details["debtor"], details["creditor"], details["method"]
    is_paid_later = is_later and method != Method.WRITTEN_OFF
    to_host, to_player, from_host = _LATER if is_paid_later else _SENTENCES[method]
    style = money.Currency(details["currency"], say.command.tournament.locale)
    return gettext((to_player if creditor else to_host) if debtor else from_host) % {
        "debtor": say.name(debtor) or gettext("Somebody"),  # The debt's night has been deleted.
        "creditor": say.name(creditor) or gettext("Somebody"),
        "amount": money.written(details["amount"], style),
    }


def undo_settling(context: Context, command: Command, details: SettledDebt) -> None:
    """Open the debt again, unless its night has been deleted."""
    tournament = context.tournament
    row = DebtPayment.objects.get(night=tournament, sequence=command.sequence)
    if row.origin_id is None or row.origin_id == tournament.pk:
        row.delete()
    else:
        _lock(row.origin_id)
        DebtPayment.objects.filter(pk=row.pk).update(night=None)
        _run_at(context, row.origin_id, "undo", partial(undo.undo, command=row.origin_sequence))
    if open_debts.taken(tournament)[BOX] < 0:
        raise Refusal("That cash has since been paid out of the box. Undo that first.")


class DebtForm(Form):
    debt = forms.IntegerField(min_value=0, max_value=2**53)


class DebtPaymentForm(DebtForm):
    method = forms.TypedChoiceField(
        required=False,
        choices=[choice for choice in Method.choices if choice[0] != Method.WRITTEN_OFF],
        empty_value=Method.CASH.value,
    )


@command("pay_debt", form=DebtPaymentForm, undo=undo_settling, describe=describe, roles=FLOOR)
def pay_debt(context: Context, *, debt: int, method: str) -> SettledDebt:
    """Record that an earlier night's debt is paid. A debt that changes gets a new id."""
    return _settle(context, debt, method)


@command(
    "write_off",
    form=DebtForm,
    undo=undo_settling,
    describe=describe,
    roles=DIRECTOR_ONLY,
    wrong_role=_DIRECTORS_ONLY,
)
def write_off(context: Context, *, debt: int) -> SettledDebt:
    return _settle(context, debt, Method.WRITTEN_OFF.value)


def describe_had_it_all(details: SettledDebt, say: Wording) -> str:
    name = say.name(details["creditor"]) or gettext("Somebody")
    style = money.Currency(details["currency"], say.command.tournament.locale)
    amount = money.written(details["amount"], style)
    sentence = gettext("%(name)s has had it all, so an earlier night’s %(amount)s is the host’s")
    return sentence % {"name": name, "amount": amount}


@command("had_it_all", form=DebtForm, undo=undo_settling, describe=describe_had_it_all, roles=FLOOR)
def had_it_all(context: Context, *, debt: int) -> SettledDebt:
    """Record that the player whom a debt is for was paid in full, so that it is the host's."""
    return _settle(context, debt, Method.ALREADY.value, in_full=True)


def _settle(context: Context, pk: int, method: str, *, in_full: bool = False) -> SettledDebt:
    tournament = context.tournament
    shown = next((debt for debt in open_debts.shown_at(tournament) if debt.pk == pk), None)
    if shown is None:
        raise Refusal(_CHANGED)
    _lock(shown.origin)
    debt = OpenDebt.objects.filter(pk=pk).first()  # It may have gone before the lock was taken.
    if debt is None:
        raise Refusal(_CHANGED)
    if method == Method.CASH and (reason := why_not_in_cash(tournament, shown)):
        raise Refusal(reason)
    if in_full and not (shown.is_held or (debt.payer_id and debt.payee_id)):
        raise Refusal("That is not one player’s debt to another.")
    row = DebtPayment(
        origin_id=debt.origin_id,
        night=tournament,
        sequence=tournament.sequence,
        origin_sequence=tournament.sequence,
        payer_id=debt.payer_id,
        payee_id=debt.payee_id,
        account=debt.account,
        amount=debt.amount,
        is_paid_out=debt.payer_id is None,
        currency=shown.currency,
        method=method,
    )
    if debt.origin_id == tournament.pk:
        row.save()
    else:
        _run_at(
            context,
            debt.origin_id,
            "settled_later",
            partial(settled_later, row=row, in_full=in_full),
        )
    return _details(row)


def why_not_in_cash(tournament: Tournament, debt: open_debts.Debt) -> str:
    """Say why a debt cannot go through this night's box. Return "" if it can."""
    if debt.currency != tournament.currency:
        return f"That debt is in {debt.currency}, and this night’s box holds {tournament.currency}."
    if debt.payer is None and debt.amount > open_debts.taken(tournament)[BOX]:
        return (
            "That money is not in this night’s box, so it would come out of this night’s prizes. "
            "The host must pay it instead."
        )
    return ""


def undo_settled_later(context: Context, command: Command, details: SettledDebt) -> None:
    """The other night's undo calls this. It works alone only if that night has been deleted."""
    tournament = context.tournament
    row = DebtPayment.objects.get(origin=tournament, origin_sequence=command.sequence)
    if row.night:
        raise Refusal(f"That was recorded at {row.night.name}. Undo it in that night’s log.")
    if row.method == Method.WRITTEN_OFF and context.role != DIRECTOR:
        raise Refusal(_DIRECTORS_ONLY)
    row.delete()
    if any(amount < 0 for amount in carrying.held(tournament).values()):
        raise Refusal("That money has since been handed over or written off. Undo that first.")
    undo_payments(context, command, details)


@command(
    "settled_later",
    form=None,
    undo=undo_settled_later,
    describe=partial(describe, is_later=True),
    roles=FLOOR,
)
def settled_later(context: Context, *, row: DebtPayment, in_full: bool) -> SettledDebt:
    """Record a payment at the night that the debt is from, and tick off its line there.

    With `in_full`, it was the host who paid the creditor, so the debtor goes on owing.
    """
    if in_full and row.payer and row.payee:
        row.amount = handing_over.pay_in_full(context, row.payee.player_id)
        row.payer, row.account, row.is_paid_out = None, HOST, True
    elif row.account != OpenDebt.HELD and row.method != Method.WRITTEN_OFF:
        payer, payee = (side.player_id if side else row.account for side in (row.payer, row.payee))
        transfer = Transfer(payer, payee, row.amount)
        if cash_box.Line(transfer, paid_by=None) not in cash_box.settlement(context.tournament):
            raise Refusal(_CHANGED)
        ledger.record(context, [transfer], settles=True)
    row.origin_sequence = context.tournament.sequence
    row.save()
    return _details(row)


def _details(row: DebtPayment) -> SettledDebt:
    return {
        "debtor": row.payer_id,
        "creditor": row.payee_id,
        "amount": row.amount,
        "currency": row.currency,
        "method": row.method,
    }


def _lock(origin: int) -> None:
    """Lock the debt's night. This holds one night's lock already, so waiting could deadlock."""
    free = Tournament.objects.select_for_update(skip_locked=True, no_key=True)
    if not free.filter(pk=origin).values_list("pk"):
        raise Refusal("Somebody is changing that debt’s night at this moment. Try again.")


def _run_at(context: Context, night: int, kind: str, perform: Callable[[Context], Details]) -> None:
    origin = Origin(new_secret(), context.role, clock=lambda: context.now)
    journal.run(night, kind, perform, origin=origin, request=None)


class CarryForm(Form):
    carries = forms.ChoiceField(choices=Tournament.Carries)


class CarryChange(TypedDict):
    before: str
    after: str


def undo_carry_over(context: Context, command: Command, details: CarryChange) -> None:
    if journal.followed_by(command, "carry_over"):
        raise Refusal("That has been changed again since. Undo the later change first.")
    context.tournament.carries = details["before"]


@command(
    "carry_over",
    form=CarryForm,
    undo=undo_carry_over,
    describe=lambda details, say: str(Tournament.Carries(details["after"]).label),
    roles=DIRECTOR_ONLY,
)
def carry_over(context: Context, *, carries: str) -> CarryChange:
    """Choose which of this night's unsettled payments later nights show."""
    tournament = context.tournament
    if not carrying.may_carry(tournament):
        raise Refusal(
            "Only a finished night whose payments were tracked here can carry debts over."
        )
    if carries == tournament.carries:
        raise Refusal("Somebody has just chosen that.")
    before, tournament.carries = tournament.carries, carries
    return {"before": before, "after": carries}
