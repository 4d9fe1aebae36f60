"""The arguments of each command, checked alike for a tap and for JSON, and the opening form."""

import re
from typing import Any

from django import forms

from floor.counting import EVENTS
from players.entries import MAX_ENTRIES
from poker.event.balancing import Step
from poker.event.schedules import PRESETS, Antes, Period, preset_schedule, usual_antes
from poker.files.rosters import clean_name, one_line, parse_names
from poker.hand.structures import Game
from tournaments.fields import ChipsField, SanctionField, refusal_as_error
from tournaments.forms import SettingsForm
from tournaments.models import ANTE_CHOICES, Tournament
from tournaments.presenting import SCENES, SOUNDS

_A_DAY = 24 * 60 * 60


class LineField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")


class NamesField(forms.CharField):
    widget = forms.Textarea(attrs={"rows": 6, "autocapitalize": "words", "spellcheck": "false"})

    def clean(self, value: Any) -> list[str]:
        with refusal_as_error():
            names = parse_names(super().clean(value))
        self.validate(names)
        return names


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


class RebuyForm(EntryForm):
    rebuys = forms.IntegerField(required=False)


class TableForm(forms.Form):
    table = forms.IntegerField()


class MoveForm(EntryForm, TableForm):
    seat = forms.IntegerField(required=False)


class SwapForm(EntryForm):
    other = forms.IntegerField()


class SeatForm(TableForm):
    seat = forms.IntegerField()


class EditTableForm(TableForm):
    name = LineField(required=False, max_length=20)
    seats = forms.IntegerField(min_value=2, max_value=10)


class BalanceForm(forms.Form):
    step = forms.ChoiceField(choices={step.value: step.value for step in Step})
    table = forms.IntegerField(required=False)
    entry = forms.IntegerField(required=False)
    seat = forms.IntegerField(required=False)


class RoundForm(forms.Form):
    after = forms.IntegerField(required=False)


class BreachForm(EntryForm):
    rule = forms.IntegerField()


class PenaltyForm(BreachForm):
    penalty = SanctionField()
    note = LineField(required=False, max_length=300)
    chips = ChipsField(required=False, min_value=0)


class MissedHandForm(forms.Form):
    penalty = forms.IntegerField()
    left = forms.IntegerField(required=False)


class ReasonForm(forms.Form):
    penalty = forms.IntegerField()
    reason = LineField(max_length=300, error_messages={"required": "Give a reason first."})


class PenaltyChangeForm(ReasonForm):
    by = forms.IntegerField(min_value=-24 * 60, max_value=24 * 60)


class CallForm(forms.Form):
    call = forms.IntegerField()


class RulingForm(CallForm):
    ruling = LineField(max_length=500)


class TimeForm(forms.Form):
    seconds = forms.IntegerField(min_value=-_A_DAY, max_value=_A_DAY)


class UndoForm(forms.Form):
    command = forms.IntegerField()


class ReportForm(forms.Form):
    report = forms.IntegerField()


class CountForm(forms.Form):
    event = forms.ChoiceField(choices={event: event for event in EVENTS})
    live = forms.IntegerField(required=False)


class SceneForm(forms.Form):
    scene = forms.ChoiceField(choices=SCENES)


class AnnouncementForm(forms.Form):
    text = LineField(
        max_length=140,
        error_messages={
            "required": "Type the announcement first.",
            "max_length": "An announcement has at most 140 characters.",
        },
    )


class SoundForm(forms.Form):
    sound = forms.ChoiceField(choices=SOUNDS)


class ThemeForm(forms.Form):
    theme = forms.ChoiceField(choices=Tournament.Theme.choices)


class PresenceForm(forms.Form):
    key = forms.SlugField(max_length=20)
    sound = forms.BooleanField(required=False)
    tested = forms.IntegerField(required=False, min_value=0, max_value=2**53)
    gone = forms.BooleanField(required=False)


class CallerForm(forms.Form):
    entry = forms.IntegerField(required=False)


# A key, its title, the game, and its limits as multiples of the big blind.
_BETTING = {
    "no_limit": ("No limit", Game.NO_LIMIT, ()),
    "pot_limit": ("Pot limit", Game.POT_LIMIT, ()),
    "fixed_limit": ("Fixed limit, like 5/10", Game.FIXED_LIMIT, (1, 2)),
    "fixed_limit_3": ("Fixed limit, like 5/10/20", Game.FIXED_LIMIT, (1, 2, 4)),
    "spread_limit": ("Spread limit, like 1-5", Game.SPREAD_LIMIT, (1, 5)),
    "spread_limit_3": ("Spread limit, like 1-5-10", Game.SPREAD_LIMIT, (1, 5, 10)),
    "spread_limit_4": ("Spread limit, like 1-5-10-10", Game.SPREAD_LIMIT, (1, 5, 10, 10)),
}


class NewTournamentForm(SettingsForm):
    names = NamesField(
        label="Players",
        required=False,
        help_text="One name on each line; more can join later. For a clock with no names, "
        "type just how many are playing.",
    )
    preset = forms.ChoiceField(
        label="Blinds",
        initial="standard",
        choices=[(key, preset.title) for key, preset in PRESETS.items()],
    )
    antes = forms.ChoiceField(
        required=False, choices={"": "As the blinds have them"} | ANTE_CHOICES
    )

    betting = forms.ChoiceField(
        required=False, choices={key: title for key, (title, _, _) in _BETTING.items()}
    )

    def clean_names(self) -> list[str]:
        names: list[str] = self.cleaned_data["names"]
        counted = re.fullmatch(r"(\d+)(?: players?)?", names[0]) if len(names) == 1 else None
        self.heads = int(counted[1]) if counted else 0
        if counted and not 2 <= self.heads <= MAX_ENTRIES:
            raise forms.ValidationError(f"A tournament has from 2 to {MAX_ENTRIES:,} players.")
        return [] if counted else names

    def clean_betting(self) -> str:
        return self.cleaned_data["betting"] or Game.NO_LIMIT

    @property
    def game(self) -> Game:
        return _BETTING[self.cleaned_data["betting"]][1]

    @property
    def ante_kind(self) -> Antes:
        return Antes(self.cleaned_data["antes"] or usual_antes(self.cleaned_data["preset"]))

    @property
    def schedule(self) -> list[Period]:
        data = self.cleaned_data
        return preset_schedule(
            data["preset"],
            stack=data["starting_stack"],
            antes=self.ante_kind,
            limits=_BETTING[data["betting"]][2],
        )
