"""Forms for the roster, and for correcting results."""

from typing import Any

from django import forms

from players.entries import MAX_ENTRIES
from poker.files.names import clean_name
from tournaments import money
from tournaments.complaints import Form, FormSet
from tournaments.fields import ChipsField, KeyedForm, LineField, MoneyField, refusal_as_error


class NamedForm(Form):
    name = forms.CharField()

    def clean_name(self) -> str:
        with refusal_as_error():
            name = clean_name(self.cleaned_data["name"])
        self.fields["name"].validate(name)
        return name


class PlayerForm(NamedForm):
    email = forms.EmailField(required=False, label="Email, for results")


class OutcomeForm(Form):
    entry = forms.IntegerField(widget=forms.HiddenInput)
    place = ChipsField(max_value=MAX_ENTRIES)
    prize = MoneyField(required=False)

    def __init__(self, *args: Any, style: money.Style, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["prize"].style = style  # type: ignore[attr-defined]


OutcomeFormSet = forms.formset_factory(
    OutcomeForm, FormSet, extra=0, max_num=MAX_ENTRIES, absolute_max=MAX_ENTRIES
)


class CorrectionForm(KeyedForm):
    version = forms.IntegerField(widget=forms.HiddenInput)
    reason = LineField(
        max_length=300,
        help_text="It is shown with the results.",
        error_messages={"required": "Say why the results are changing."},
    )
