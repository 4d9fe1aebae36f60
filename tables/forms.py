"""What a dealer's screen sends."""

from django import forms

from common.base_form import Form
from common.fields import CardsField, ChipsField
from poker.hand.state import Manner, Verb


class RevisionForm(Form):
    revision = forms.IntegerField()


class DealForm(Form):
    button = forms.IntegerField(required=False)
    old_blinds = forms.BooleanField(required=False)


class ActionForm(Form):
    verb = forms.ChoiceField(choices={verb.value: verb.value for verb in Verb})
    player = forms.IntegerField(required=False, min_value=0, max_value=9)
    amount = ChipsField(required=False, min_value=0)
    cards = CardsField(most=5)
    manner = forms.ChoiceField(required=False, choices={m.value: m.value for m in Manner})
    breach = forms.IntegerField(required=False, min_value=1, max_value=999)


class StackForm(Form):
    entry = forms.IntegerField()
    chips = ChipsField(min_value=0)
    had = forms.IntegerField(required=False)
