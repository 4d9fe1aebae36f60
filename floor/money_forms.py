"""The arguments of commands on money. An amount stays as typed until its currency is known."""

from django import forms

from common.base_form import Form
from common.fields import ByEntryField, ChipsField, IdsField
from players.money.payment_commands import ACCOUNTS
from poker.event.deals import TITLES


class SaleForm(Form):
    entry = forms.IntegerField()
    override = forms.BooleanField(required=False)


class WithdrawalForm(SaleForm):
    refund = forms.BooleanField(required=False)


class RebuyForm(SaleForm):
    rebuys = forms.IntegerField(required=False)


class AddOnForm(SaleForm):
    add_ons = forms.IntegerField(required=False)


class ReEntryForm(SaleForm):
    chips = ChipsField(required=False, min_value=0)


class ChipCountForm(Form):
    stacks = ByEntryField()
    override = forms.BooleanField(required=False)


class BubbleForm(Form):
    amount = forms.CharField(required=False)
    paid = forms.IntegerField(required=False)


class ProposalForm(Form):
    stacks = ByEntryField()
    left = forms.CharField(required=False)
    note = forms.CharField(required=False)


class DealForm(ProposalForm):
    method = forms.ChoiceField(choices=TITLES)
    shares = ByEntryField()
    among = IdsField()
    total = forms.IntegerField(required=False)
    prizes = forms.CharField(required=False)


class MethodForm(Form):
    method = forms.ChoiceField(required=False, choices={method: method for method in ACCOUNTS})

    def clean_method(self) -> str:
        return self.cleaned_data["method"] or "cash"


class PayAllForm(MethodForm):
    total = forms.IntegerField(required=False, min_value=0, max_value=10**18)


class DebtForm(Form):
    entry = forms.IntegerField()
    owes = forms.IntegerField(required=False)


class CreditForm(DebtForm):
    last_payment = forms.BooleanField(required=False)


class PaymentForm(MethodForm, DebtForm):
    amount = forms.CharField(required=False)


class SettlementForm(Form):
    payer = forms.CharField()
    payee = forms.CharField()
    amount = forms.IntegerField()
