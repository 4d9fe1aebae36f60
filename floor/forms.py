"""The arguments of each command, checked alike for a tap and for JSON, and the opening form."""

from typing import Any

from django import forms

from poker.event.schedules import PRESETS, Antes, Period, preset_schedule, usual_antes
from poker.files.rosters import clean_name, parse_names
from poker.hand.cards import Card, parse_cards
from poker.hand.state import Verb
from tournaments.fields import ChipsField, refusal_as_error
from tournaments.forms import SettingsForm
from tournaments.models import ANTE_CHOICES

_A_DAY = 24 * 60 * 60


class NamesField(forms.CharField):
    widget = forms.Textarea(attrs={"rows": 6, "autocapitalize": "words", "spellcheck": "false"})

    def clean(self, value: Any) -> list[str]:
        with refusal_as_error():
            names = parse_names(super().clean(value))
        self.validate(names)
        return names


class CardsField(forms.CharField):
    def clean(self, value: Any) -> tuple[Card, ...]:
        with refusal_as_error():
            return parse_cards(super().clean(value))


class NameForm(forms.Form):
    name = forms.CharField()

    def clean_name(self) -> str:
        with refusal_as_error():
            name = clean_name(self.cleaned_data["name"])
        self.fields["name"].validate(name)
        return name


class NamesForm(forms.Form):
    names = NamesField(error_messages={"required": "Type a name first."})


class EntryForm(forms.Form):
    entry = forms.IntegerField()


class TableForm(forms.Form):
    table = forms.IntegerField()


class MoveForm(EntryForm, TableForm):
    seat = forms.IntegerField(required=False)


class PenaltyForm(EntryForm):
    rule = forms.IntegerField()


class TimeForm(forms.Form):
    seconds = forms.IntegerField(min_value=-_A_DAY, max_value=_A_DAY)


class UndoForm(forms.Form):
    command = forms.IntegerField()


class RevisionForm(forms.Form):
    revision = forms.IntegerField()


class DealForm(forms.Form):
    button = forms.IntegerField(required=False)


class ActionForm(forms.Form):
    verb = forms.ChoiceField(choices=[(verb.value, verb.value) for verb in Verb])
    player = forms.IntegerField(required=False, min_value=0, max_value=9)
    amount = ChipsField(required=False, min_value=0)
    cards = CardsField(required=False, max_length=40)


class StackForm(EntryForm):
    chips = ChipsField(min_value=0)


class NewTournamentForm(SettingsForm):
    names = NamesField(
        label="Players", required=False, help_text="One a line. More can join later."
    )
    preset = forms.ChoiceField(
        label="Blinds",
        initial="standard",
        choices=[(key, preset.title) for key, preset in PRESETS.items()],
    )
    antes = forms.ChoiceField(
        required=False, choices={"": "As the blinds have them"} | ANTE_CHOICES
    )

    @property
    def ante_kind(self) -> Antes:
        return Antes(self.cleaned_data["antes"] or usual_antes(self.cleaned_data["preset"]))

    @property
    def schedule(self) -> list[Period]:
        data = self.cleaned_data
        return preset_schedule(data["preset"], stack=data["starting_stack"], antes=self.ante_kind)
