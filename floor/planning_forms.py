"""Forms for designing a structure, and for the commands of a break."""

from django import forms

from common.base_form import Form
from common.fields import ByEntryField, ChipsField, IdsField


class ReplanForm(Form):
    finish_by = forms.TimeField(error_messages={"invalid": "Enter a time, such as 23:00."})
    seen = forms.CharField(required=False)


class TickForm(Form):
    task = forms.CharField(max_length=20)
    done = forms.BooleanField(required=False)


class RaceForm(Form):
    table = forms.IntegerField()
    old = ChipsField()
    new = ChipsField()
    spares = ByEntryField()
    winners = IdsField()
    rescued = ChipsField(required=False, min_value=0, max_value=10)
