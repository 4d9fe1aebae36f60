"""Forms for a tournament's settings, its levels, and signing in."""

import zoneinfo
from decimal import Decimal
from functools import cache
from typing import Any

import tzlocal
from babel import default_locale
from babel.core import get_global
from babel.numbers import get_currency_name, get_territory_currencies
from django import forms
from django.contrib.auth import authenticate

from poker.event.schedules import Period
from poker.files.rosters import one_line
from poker.refusal import Refusal
from tournaments import levels, money
from tournaments.access import DIRECTOR
from tournaments.fields import ChipsField, KeyedForm
from tournaments.founding import Settings
from tournaments.models import ANTE_CHOICES, Tournament


@cache
def _currencies() -> list[tuple[str, str]]:
    territories = get_global("territory_currencies")
    codes = {code for territory in territories for code in get_territory_currencies(territory)}
    return [(code, f"{code} · {get_currency_name(code, locale='en')}") for code in sorted(codes)]


@cache
def _time_zones() -> list[tuple[str, str]]:
    names = sorted(zoneinfo.available_timezones() - {"localtime", "Factory"})
    return [(name, name.replace("_", " ")) for name in names]


def local_defaults() -> dict[str, Any]:
    """What a first tournament starts from: this computer's time zone, and the money used there."""
    try:
        zone = tzlocal.get_localzone_name() or "UTC"
    except (LookupError, ValueError, OSError):
        zone = "UTC"
    canonical = get_global("zone_aliases").get(zone, zone)
    spoken_in = (default_locale() or "").partition("_")[2]
    territory = get_global("zone_territories").get(canonical) or spoken_in
    return {"time_zone": zone, "currency": [*get_territory_currencies(territory), "USD"][0]}


def settings_as_typed(tournament: Tournament) -> dict[str, Any]:
    values = {name: getattr(tournament, name) for name in Settings.__annotations__}
    return values | {"buy_in": money.to_major(tournament.buy_in, tournament.currency)}


class SettingsForm(KeyedForm):
    name = forms.CharField(max_length=80, initial="Poker night")
    buy_in = forms.DecimalField(
        label="Buy-in",
        initial=20,
        min_value=Decimal(0),
        max_value=Decimal(10**9),
        widget=forms.TextInput(attrs={"inputmode": "decimal"}),
        error_messages={"invalid": "Enter an amount, such as 20 or 12.50."},
    )
    currency = forms.ChoiceField(choices=_currencies)
    time_zone = forms.ChoiceField(choices=_time_zones)
    starting_stack = ChipsField(initial=10_000, max_value=10**9)
    table_size = forms.IntegerField(label="Seats a table", initial=9, min_value=2, max_value=10)

    def clean_name(self) -> str:
        if name := one_line(self.cleaned_data["name"]):
            return name
        raise forms.ValidationError("Give the tournament a name.")

    def clean(self) -> None:
        data = self.cleaned_data
        if "buy_in" in data and "currency" in data:
            try:
                data["buy_in"] = money.to_minor(data["buy_in"], data["currency"])
            except Refusal as refusal:
                self.add_error("buy_in", str(refusal))

    @property
    def settings(self) -> Settings:
        data = self.cleaned_data
        return Settings(
            name=data["name"],
            buy_in=data["buy_in"],
            currency=data["currency"],
            time_zone=data["time_zone"],
            starting_stack=data["starting_stack"],
            table_size=data["table_size"],
        )


class ScheduleForm(KeyedForm):
    antes = forms.ChoiceField(choices=ANTE_CHOICES)


class LevelForm(forms.Form):
    id = forms.IntegerField(required=False, widget=forms.HiddenInput)
    is_break = forms.BooleanField(required=False, widget=forms.HiddenInput)
    small_blind = ChipsField(required=False)
    big_blind = ChipsField(required=False)
    ante = ChipsField(required=False, min_value=0)
    minutes = ChipsField(max_value=24 * 60)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.empty_permitted = False  # A row that was added and left blank is a mistake.
        for field in self.visible_fields():
            field.field.widget.attrs["aria-label"] = field.label

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("is_break"):
            return
        for name in ("small_blind", "big_blind"):
            if name not in self.errors and not data.get(name):
                self.add_error(name, f"Enter the {name.replace('_', ' ')}.")
        if data.get("small_blind", 0) > data.get("big_blind", float("inf")):
            self.add_error("big_blind", "The big blind cannot be less than the small blind.")

    @property
    def row(self) -> levels.Row:
        data = self.cleaned_data
        blinds = () if data["is_break"] else (data["small_blind"], data["big_blind"], data["ante"])
        return levels.Row(data["id"], Period(data["minutes"], *(n or 0 for n in blinds)))


LevelFormSet = forms.formset_factory(
    LevelForm, extra=0, max_num=levels.MAX_LEVELS, absolute_max=levels.MAX_LEVELS, validate_max=True
)


class SignInForm(forms.Form):
    password = forms.CharField(
        strip=False, widget=forms.PasswordInput(attrs={"autocomplete": "current-password"})
    )

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        self.user = authenticate(username=DIRECTOR, password=password)
        if self.user is None:
            raise forms.ValidationError("That is not the director's password.")
        return password
