"""Forms for the arguments that several commands share. Each command's own is beside it."""

from django import forms

from common.forms.base_form import Form
from common.forms.fields import refusal_as_error
from poker.files.names import clean_name


class EntryForm(Form):
    entry = forms.IntegerField()


class TwoEntriesForm(EntryForm):
    other = forms.IntegerField()


class TableForm(Form):
    table = forms.IntegerField()


class BreachForm(EntryForm):
    rule = forms.IntegerField()


class NamedForm(Form):
    name = forms.CharField()

    def clean_name(self) -> str:
        with refusal_as_error():
            name = clean_name(self.cleaned_data["name"])
        self.fields["name"].validate(name)
        return name
