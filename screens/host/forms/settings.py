"""Forms for a tournament's settings."""

from typing import Any

from django import forms

from common import money
from common.forms.edit_form import KeyedForm
from common.forms.fields import ChipsField, MoneyField, refusal_as_error
from common.forms.long_menus import LongMenu
from poker.event.conduct import parse_ladder
from poker.files.names import one_line
from poker.hand.structures import Game
from poker.refusal import Refusal
from tournaments import house, locality
from tournaments.creation import Settings
from tournaments.models import LOCALE_CHOICES, League, Tournament


def usual_settings() -> dict[str, Any]:
    """Return initial values: the house's locality, and the latest night's name and buy-in."""
    usual = house.values_of(house.current(), *house.LOCALITY)
    if last := Tournament.objects.order_by("created_at", "pk").last():
        usual["name"] = last.name
        if last.currency == usual["currency"]:
            style = money.Currency(usual["currency"], usual["locale"])
            usual["buy_in"] = money.as_typed(last.buy_in, style)
    return usual


def settings_as_typed(tournament: Tournament) -> dict[str, Any]:
    values = {name: getattr(tournament, name) for name in SettingsForm.base_fields.keys() - {"key"}}
    return values | {"buy_in": money.as_typed(tournament.buy_in, tournament)}


class SettingsForm(KeyedForm):
    name = forms.CharField(max_length=80, initial="Poker night")
    buy_in = forms.CharField(label="Buy-in", initial="20", widget=MoneyField.widget)
    currency = forms.ChoiceField(choices=locality.currencies, widget=LongMenu)
    locale = forms.ChoiceField(
        label="Figures are written like", choices=LOCALE_CHOICES, required=False
    )
    time_zone = forms.ChoiceField(choices=locality.time_zones, widget=LongMenu)
    league = forms.ModelChoiceField(League.objects.all(), required=False, empty_label="No league")
    starting_stack = ChipsField(initial=10_000, max_value=10**9)
    table_size = forms.IntegerField(label="Seats per table", initial=9, min_value=2, max_value=10)

    together = [("buy_in", "currency", "locale")]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not League.objects.exists():
            del self.fields["league"]

    def clean_name(self) -> str:
        if name := one_line(self.cleaned_data["name"]):
            return name
        raise forms.ValidationError("Give the tournament a name.")

    def clean(self) -> None:
        data = self.cleaned_data
        data["locale"] = data.get("locale") or self.initial.get("locale", "en")
        if "buy_in" in data and "currency" in data:
            try:
                style = money.Currency(data["currency"], data["locale"])
                data["buy_in"] = money.parse(data["buy_in"], style)
            except Refusal as refusal:
                self.add_error("buy_in", str(refusal))

    @property
    def settings(self) -> Settings:
        data = self.cleaned_data
        return Settings(
            name=data["name"],
            buy_in=data["buy_in"],
            currency=data["currency"],
            locale=data["locale"],
            league_id=data["league"].pk if data.get("league") else None,
            time_zone=data["time_zone"],
            starting_stack=data["starting_stack"],
            table_size=data["table_size"],
        )


class OptionsForm(KeyedForm):
    """A base for forms whose fields each edit the tournament's column of the same name."""

    def __init__(self, data: Any, tournament: Tournament) -> None:
        super().__init__(data)
        self.initial = {name: getattr(tournament, name) for name in self.fields.keys() - {"key"}}

    @property
    def settings(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.fields if name != "key"}


class DealingForm(OptionsForm):
    hide_stacks = forms.BooleanField(
        required=False,
        label="Hide the stacks and the pot",
        help_text="Tournament rules keep them from the players. In pot limit the pot stays.",
    )
    seconds_to_act = forms.IntegerField(
        label="Seconds to act when the clock is called", min_value=5, max_value=300
    )
    bet_cap = forms.IntegerField(label="Bets a round", min_value=2, max_value=10)
    cap_lifts = forms.ChoiceField(label="The cap is lifted", choices=Tournament.CapLifts.choices)
    antes_count = forms.BooleanField(required=False, label="Antes count in the pot before the flop")

    def __init__(self, data: Any, tournament: Tournament) -> None:
        super().__init__(data, tournament)
        played = {period.override.game for period in tournament.schedule} | {tournament.game}
        if Game.FIXED_LIMIT not in played:
            del self.fields["bet_cap"], self.fields["cap_lifts"]
        if Game.POT_LIMIT not in played:
            del self.fields["antes_count"]


class FloorForm(OptionsForm):
    most_tables = forms.IntegerField(
        required=False,
        min_value=1,
        max_value=1_000,
        label="Most tables at once",
        help_text="When they are full, new entries wait for a seat. Leave blank for no limit.",
    )
    final_table_size = forms.IntegerField(
        required=False,
        min_value=2,
        max_value=10,
        label="Players at the final table",
        help_text="A seat is added if need be. Leave blank to merge as soon as everyone fits.",
    )
    penalties_on_wall_time = forms.BooleanField(
        required=False, label="Penalties run on through breaks and pauses"
    )
    penalty_ladder = forms.CharField(
        required=False,
        max_length=150,
        label="Penalties for a first, second, third offence…",
        help_text="Such as: warning, 15 minutes, 2 rounds. Leave blank to use each rule's penalty.",
    )

    def clean_penalty_ladder(self) -> str:
        with refusal_as_error():
            parse_ladder(self.cleaned_data["penalty_ladder"])
        return one_line(self.cleaned_data["penalty_ladder"])
