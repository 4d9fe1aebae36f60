"""The arguments of each command, checked alike for a tap and for JSON."""

from django import forms

from common.base_form import Form
from common.fields import (
    ByEntryField,
    ChipsField,
    IdsField,
    LineField,
    NamedForm,
    NamesField,
    SanctionField,
)
from floor.entries.head_count import EVENTS
from poker.event.balancing import Step
from tournaments.models import Tournament
from tournaments.tv_commands import SCENES, SOUNDS

_A_DAY = 24 * 60 * 60


class _ArrivalForm(Form):
    namesake = forms.BooleanField(required=False)
    override = forms.BooleanField(required=False)


class NameForm(NamedForm, _ArrivalForm):
    pass


class NamesForm(_ArrivalForm):
    names = NamesField(required=False)
    players = IdsField()
    last_time = IdsField()  # more regulars, from a button of their own
    ask = forms.BooleanField(required=False)

    def clean(self) -> None:
        ticked = (*self.cleaned_data.get("players", ()), *self.cleaned_data.pop("last_time", ()))
        self.cleaned_data["players"] = list(dict.fromkeys(ticked))
        if not self.errors and not (self.cleaned_data["names"] or self.cleaned_data["players"]):
            raise forms.ValidationError("Type a name first.")


class EntryForm(Form):
    entry = forms.IntegerField()


class RenameForm(NamedForm, EntryForm):
    someone_else = forms.BooleanField(required=False)


class BustForm(EntryForm):
    by = IdsField()
    offer = forms.BooleanField(required=False)


class BustManyForm(Form):
    out = IdsField()
    stacks = ByEntryField()
    by = IdsField()
    offer = forms.BooleanField(required=False)


class KnockoutForm(Form):
    knockout = forms.IntegerField()
    by = IdsField()


class TableForm(Form):
    table = forms.IntegerField()


class MoveForm(EntryForm, TableForm):
    seat = forms.IntegerField(required=False)


class SwapForm(EntryForm):
    other = forms.IntegerField()


class WrongBustForm(SwapForm):
    ask = forms.BooleanField(required=False)
    override = forms.BooleanField(required=False)


class SeatForm(TableForm):
    seat = forms.IntegerField()


class EditTableForm(TableForm):
    name = LineField(required=False, max_length=20)
    seats = forms.IntegerField(min_value=2, max_value=10)


class BalanceForm(Form):
    step = forms.ChoiceField(choices={step.value: step.value for step in Step})
    table = forms.IntegerField(required=False)
    entry = forms.IntegerField(required=False)
    seat = forms.IntegerField(required=False)
    to = forms.IntegerField(required=False)


class RoundForm(Form):
    after = forms.IntegerField(required=False)


class BreachForm(EntryForm):
    rule = forms.IntegerField()


class PenaltyForm(BreachForm):
    penalty = SanctionField()
    note = LineField(required=False, max_length=300)
    chips = ChipsField(required=False, min_value=0)


class MissedHandForm(Form):
    penalty = forms.IntegerField()
    left = forms.IntegerField(required=False)


class ReasonForm(Form):
    penalty = forms.IntegerField()
    reason = LineField(max_length=300, error_messages={"required": "Give a reason first."})


class PenaltyChangeForm(ReasonForm):
    by = forms.IntegerField(min_value=-24 * 60, max_value=24 * 60)


class CallForm(Form):
    call = forms.IntegerField()


class RulingForm(CallForm):
    ruling = LineField(
        max_length=500,
        error_messages={
            "required": "Type the note first.",
            "max_length": "A note has at most 500 characters.",
        },
    )
    note = forms.IntegerField(required=False)
    was = LineField(required=False, max_length=500)


class PageForm(Form):
    """What a command's page showed. `conflicts.check` takes these."""

    as_of = forms.IntegerField(required=False, min_value=0, max_value=2**53)
    position = forms.IntegerField(required=False)
    anyway = forms.BooleanField(required=False)


class TimeForm(Form):
    seconds = forms.IntegerField(min_value=-_A_DAY, max_value=_A_DAY)


class UndoForm(Form):
    command = forms.IntegerField()
    with_corrections = forms.BooleanField(required=False)


class ReportForm(Form):
    report = forms.IntegerField()


class CountForm(Form):
    event = forms.ChoiceField(choices={event: event for event in EVENTS})
    live = forms.IntegerField(required=False)
    override = forms.BooleanField(required=False)


class SceneForm(Form):
    scene = forms.ChoiceField(choices=SCENES)


class AnnouncementForm(Form):
    text = LineField(
        max_length=140,
        error_messages={
            "required": "Type the announcement first.",
            "max_length": "An announcement has at most 140 characters.",
        },
    )


class SoundForm(Form):
    sound = forms.ChoiceField(choices=SOUNDS)


class ThemeForm(Form):
    theme = forms.ChoiceField(choices=Tournament.Theme.choices)


class CallerForm(Form):
    entry = forms.IntegerField(required=False)
