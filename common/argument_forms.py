"""Forms for the arguments that several commands share. Each command's own is beside it."""

from django import forms

from common.base_form import Form


class EntryForm(Form):
    entry = forms.IntegerField()


class TwoEntriesForm(EntryForm):
    other = forms.IntegerField()


class TableForm(Form):
    table = forms.IntegerField()


class BreachForm(EntryForm):
    rule = forms.IntegerField()
