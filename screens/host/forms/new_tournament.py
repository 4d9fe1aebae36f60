"""The form for a new tournament."""

from functools import partial
from typing import Any, cast
from zoneinfo import ZoneInfo

from django import forms

from common.forms.fields import ChipsField, IdsField, NamesField, refusal_as_error
from floor.entries import head_count, name_lists
from floor.planning import game_choices, payable_blinds
from floor.planning.game_choices import Format
from poker.event.offers import UNTIL_BREAK, Sale, StoredTerms
from poker.event.schedules import (
    PRESETS,
    WORLD_SERIES,
    Antes,
    Period,
    preset_schedule,
    usual_antes,
    with_antes,
    with_limits,
)
from poker.figures import figure
from poker.files.names import parse_names
from poker.hand.structures import Game
from poker.hand.variants import HOLDEM
from screens.host.forms.house import ScopeField
from screens.host.forms.importing.imports import TickedForm
from screens.host.forms.planned_night import PlanFields
from screens.host.forms.settings import SettingsForm
from tournaments import house, locality
from tournaments.creation import Settings
from tournaments.models import ANTE_CHOICES, LOCALE_CHOICES, Template

_USUAL_STACK = 10_000

# Each choice has a label, a game, and its limits as multiples of the big blind.
_BETTING = {
    "no_limit": ("No limit", Game.NO_LIMIT, ()),
    "pot_limit": ("Pot limit", Game.POT_LIMIT, ()),
    "fixed_limit": ("Fixed limit, like 5/10", Game.FIXED_LIMIT, (1, 2)),
    "fixed_limit_3": ("Fixed limit, like 5/10/20", Game.FIXED_LIMIT, (1, 2, 4)),
    "spread_limit": ("Spread limit, like 1-5", Game.SPREAD_LIMIT, (1, 5)),
    "spread_limit_3": ("Spread limit, like 1-5-10", Game.SPREAD_LIMIT, (1, 5, 10)),
    "spread_limit_4": ("Spread limit, like 1-5-10-10", Game.SPREAD_LIMIT, (1, 5, 10, 10)),
}
_USUAL_BETTING = ("no_limit", "pot_limit", "fixed_limit")
# These choices lead to another page once the tournament exists. Each key is a URL name.
NEXT_STEPS = {
    "design": ("Design the levels", "from my chips and hours"),
    "import-levels": ("Import levels", "pasted, or from a file"),
}


class NewTournamentForm(SettingsForm, PlanFields):
    names = forms.CharField(
        label="Players",
        widget=NamesField.widget,
        required=False,
        help_text="One name on each line; more can join later. For a clock with no names, "
        "type just how many are playing.",
    )
    players = IdsField()
    reply = forms.ChoiceField(
        label="The people above",
        required=False,
        choices={"none": "Have not answered yet", "yes": "Have said yes"},
    )
    rebuys = forms.ChoiceField(
        required=False,
        choices={"": "No rebuys", "break": "Until the first break", "always": "All night"},
    )
    antes = forms.ChoiceField(
        required=False, choices={"": "As the blinds have them"} | ANTE_CHOICES
    )
    variant = forms.ChoiceField(label="Game", required=False, choices=game_choices.CHOICES)
    betting = forms.ChoiceField(
        required=False,
        choices={
            "": "No limit, or pot limit in Omaha",
            **{key: _BETTING[key][0] for key in _USUAL_BETTING},
            "Rare": {key: row[0] for key, row in _BETTING.items() if key not in _USUAL_BETTING},
        },
    )
    # If it is left blank, the stack depends on which levels are chosen.
    starting_stack = ChipsField(required=False, max_value=10**9)
    scope = ScopeField(for_the_house=True)

    def __init__(self, data: Any, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self._payable = partial(payable_blinds.round_up, chip_set=house.current().chips)
        for name in house.LOCALITY:
            self.fields[name].show_hidden_initial = True
        self.fields["starting_stack"].widget.attrs["placeholder"] = f"{figure(_USUAL_STACK)}"
        self._saved = {f"saved-{t.pk}": t for t in Template.objects.filter(is_whole=False)}
        if self._saved:
            self.fields["starting_stack"].help_text = "Leave blank to use the saved levels' stack."
            betting: Any = self.fields["betting"]
            betting.choices = [
                ("", "As usual, or as the saved levels have it"),
                *betting.choices[1:],
            ]
            variant: Any = self.fields["variant"]
            variant.choices = [("", "Hold'em, or as the saved levels have it"), *variant.choices]
        structures = {
            **{key: (plan.title, f"{plan.minutes}-minute levels") for key, plan in PRESETS.items()},
            **{
                k: (t.name, f"{figure(t.content['settings']['starting_stack'])} chips")
                for k, t in self._saved.items()
            },
            **NEXT_STEPS,
        }
        self.fields["preset"] = forms.ChoiceField(
            label="Blind levels", initial="standard", choices={key: key for key in structures}
        )
        self.rare_structures = {key: structures.pop(key) for key in ("import-levels", WORLD_SERIES)}
        self.usual_structures = structures

    @property
    def _template(self) -> Template | None:
        return self._saved.get(self.cleaned_data["preset"])

    @property
    def locality(self) -> str:
        """Summarise the time zone and money, such as "Europe/Berlin time · EUR · 1.234,50"."""
        zone, currency, locale = (str(self[name].value() or "") for name in house.LOCALITY)
        figures = LOCALE_CHOICES.get(locale or "en", "").partition(" · ")[0]
        return f"{locality.zone_name(zone)} time · {currency} · {figures}"

    @property
    def for_the_house(self) -> dict[str, Any]:
        """Return the settings to save for the house: only those that were changed on this page.

        The others may be out of date, since the house can change while the page is open.
        """
        changed = [name for name in house.LOCALITY if name in self.changed_data and self[name].data]
        return {name: self.cleaned_data[name] for name in changed if self.cleaned_data["scope"]}

    def clean_names(self) -> list[str]:
        """Return the names of a clean list. Any other text is kept in `to_preview`."""
        text, ticked = self.cleaned_data["names"], TickedForm(self.data).ids
        self.to_preview = text if name_lists.needs_a_preview(text, ticked) else ""
        with refusal_as_error():
            names = [] if self.to_preview else parse_names(text)
            self.heads = head_count.from_names(names)
        return [] if self.heads else names

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        if "names" in data and self.heads and data.get("players"):
            self.add_error("names", "Choose names or a head count, and not both.")
        if "time_zone" in data:
            self.check_the_start(ZoneInfo(data["time_zone"]))
        if not self.errors and not data["starting_stack"]:
            saved = self._template and self._template.content["settings"]["starting_stack"]
            data["starting_stack"] = saved or _USUAL_STACK

    @property
    def settings(self) -> Settings:
        settings, rebuys = super().settings, self.cleaned_data["rebuys"]
        if rebuys:
            until: StoredTerms = {UNTIL_BREAK: True} if rebuys == "break" else {}
            settings["offers"] = {Sale.REBUY: {"offered": True, **until}}
        if offers := self.with_the_limit(settings.get("offers", {})):
            settings["offers"] = offers
        return cast(Settings, {**settings, **self.plan, "variant": self.format.variant})

    @property
    def guests_reply(self) -> str | None:
        """Return the reply of the players who are named. Without a date they are not guests."""
        data = self.cleaned_data
        return (data["reply"] or "none") if data["planned_date"] else None

    @property
    def shows_the_plan(self) -> bool:
        return any(self[name].value() for name in PlanFields.base_fields)

    @property
    def format(self) -> Format:
        """Return the game, the betting and the levels."""
        data = self.cleaned_data
        variant = self._template.variant if self._template else HOLDEM.key
        levels = Format(variant, self._game, self._schedule)
        if not data["variant"]:
            return levels
        return game_choices.chosen(data["variant"], levels, keeps_betting=bool(data["betting"]))

    @property
    def _game(self) -> Game:
        if betting := self.cleaned_data["betting"]:
            return _BETTING[betting][1]
        return Game(self._template.content["settings"]["game"]) if self._template else Game.NO_LIMIT

    @property
    def ante_kind(self) -> Antes:
        saved = self._template and self._template.content["settings"]["antes"]
        return Antes(
            self.cleaned_data["antes"] or saved or usual_antes(self.cleaned_data["preset"])
        )

    @property
    def _schedule(self) -> list[Period]:
        """Return the levels. The antes and betting chosen here override those of saved levels."""
        data = self.cleaned_data
        limits = _BETTING[data["betting"] or "no_limit"][2]
        if not self._template:
            return preset_schedule(
                data["preset"] if data["preset"] in PRESETS else "standard",
                stack=data["starting_stack"],
                antes=self.ante_kind,
                limits=limits,
                payable=self._payable,
            )
        schedule = self._template.schedule
        has_antes = any(period.ante for period in schedule)
        is_as_saved = has_antes and self.ante_kind == self._template.content["settings"]["antes"]
        if data["antes"] and not is_as_saved:
            schedule = with_antes(schedule, self.ante_kind, self._payable)
        return with_limits(schedule, limits) if data["betting"] else schedule
