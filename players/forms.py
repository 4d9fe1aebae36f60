"""Forms for the roster."""

from django import forms

from poker.files.rosters import clean_name
from tournaments.fields import refusal_as_error


class NamedForm(forms.Form):
    name = forms.CharField()

    def clean_name(self) -> str:
        with refusal_as_error():
            name = clean_name(self.cleaned_data["name"])
        self.fields["name"].validate(name)
        return name
