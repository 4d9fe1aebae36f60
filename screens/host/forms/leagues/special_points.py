"""The forms for a league's multipliers, adjustments and guests."""

from typing import Any

from django import forms

from common.dates import written_date
from common.forms.base_form import Form
from common.forms.edit_form import KeyedForm
from common.forms.fields import LineField, refusal_as_error
from players import roster
from players.leagues import special_points
from players.models import Adjustment, Player
from poker.amounts import parse_decimal
from poker.event.points import POINT
from poker.figures import figure
from screens.host.forms.leagues.seasons import parse_points
from tournaments.models import League, Tournament

_MOST_TIMES = 100


class _NightField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Any) -> str:
        return f"{obj.name}, {written_date(obj.day)}"


class _PlayerField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def __init__(self, label: str) -> None:
        super().__init__(Player.objects.none(), label=label, empty_label="Choose a player")

    def label_from_instance(self, obj: Any) -> str:
        return str(obj.name)


class MultiplierForm(Form):
    night = _NightField(Tournament.objects.none(), empty_label="Choose a night")
    times = forms.CharField(
        label="Multiply its points by",
        widget=forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off"}),
    )

    def __init__(self, data: Any, league: League) -> None:
        super().__init__(data)
        self.fields[
            "times"
        ].help_text = (
            f"Such as 2 for double points, or {figure(0.5)}. A copy of the night has no multiplier."
        )
        nights = league.tournaments.only(
            "name", "league", "created_at", "started_at", "planned_date", "time_zone"
        )
        self.fields["night"].queryset = nights.order_by("-created_at", "-pk")  # type: ignore[attr-defined]

    def clean_times(self) -> int:
        with refusal_as_error():
            times = parse_decimal(self.cleaned_data["times"].strip("xX×* "))
        if not 1 <= times * POINT <= _MOST_TIMES * POINT:
            raise forms.ValidationError(f"Type a figure above 0, and up to {_MOST_TIMES}.")
        return round(times * POINT)


class AdjustmentForm(KeyedForm):
    player = _PlayerField("Player")
    # A phone's keypad for numbers has no minus sign.
    direction = forms.ChoiceField(
        choices={"add": "Add", "subtract": "Take away"}, initial="add", widget=forms.RadioSelect
    )
    points = forms.CharField(
        widget=forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off"})
    )
    reason = LineField(
        max_length=100, help_text="Such as: Hosted in March. Anyone with the link can read it."
    )

    def __init__(self, data: Any, league: League) -> None:
        super().__init__(data)
        self.fields["player"].queryset = roster.everyone().filter(erased=False)  # type: ignore[attr-defined]
        # Two people may be recording the same thing, so the second is asked to look first.
        made = Adjustment.objects.filter(league=league).count()
        self.basis = {"The number of adjustments": str(made)}

    def clean_points(self) -> int:
        text = self.cleaned_data["points"]
        points = parse_points(text[1:] if text[0] in "+-−–" else text)
        if not points:
            raise forms.ValidationError("Type how many points to add or take away.")
        is_minus = text[0] in "-−–" or self.cleaned_data.get("direction") == "subtract"
        return -points if is_minus else points


class NonScorerForm(Form):
    guest = _PlayerField("Guest")

    def __init__(self, data: Any, league: League) -> None:
        super().__init__(data)
        players = roster.everyone().filter(erased=False)
        if not self.is_bound:  # A second tap on the button is not an error.
            players = players.exclude(pk__in=special_points.non_scorers(league).values("pk"))
        self.fields["guest"].queryset = players  # type: ignore[attr-defined]
