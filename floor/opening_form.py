"""The form for a new tournament."""

import re
from typing import Any

from django import forms

from floor.forms import NamesField
from players.entries import MAX_ENTRIES
from poker.event.offers import Sale
from poker.event.schedules import (
    PRESETS,
    Antes,
    Period,
    levels_before_a_break,
    preset_schedule,
    usual_antes,
)
from poker.hand.structures import Game
from tournaments.fields import (
    IdsField,
)
from tournaments.forms import SettingsForm
from tournaments.founding import Settings
from tournaments.models import ANTE_CHOICES, Template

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
# These are chosen on a page of their own, named by the key, once the tournament exists.
NEXT_STEPS = {
    "design": ("Design for me", "from my chips and hours"),
    "import-levels": ("Bring my own", "pasted, or from a file"),
}


class NewTournamentForm(SettingsForm):
    names = NamesField(
        label="Players",
        required=False,
        help_text="One name on each line; more can join later. For a clock with no names, "
        "type just how many are playing.",
    )
    players = IdsField()
    rebuys = forms.ChoiceField(
        required=False,
        choices={"": "No rebuys", "break": "Until the first break", "always": "All night"},
    )
    antes = forms.ChoiceField(
        required=False, choices={"": "As the blinds have them"} | ANTE_CHOICES
    )

    betting = forms.ChoiceField(
        required=False, choices={key: title for key, (title, _, _) in _BETTING.items()}
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._saved = {f"saved-{t.pk}": t for t in Template.objects.filter(is_whole=False)}
        self.structures = {
            **{key: (plan.title, f"{plan.minutes}-minute levels") for key, plan in PRESETS.items()},
            **{
                k: (t.name, f"{t.content['settings']['starting_stack']:,} chips")
                for k, t in self._saved.items()
            },
            **NEXT_STEPS,
        }
        self.fields["preset"] = forms.ChoiceField(
            label="Blind levels", initial="standard", choices={key: key for key in self.structures}
        )

    @property
    def _template(self) -> Template | None:
        return self._saved.get(self.cleaned_data["preset"])

    def clean_names(self) -> list[str]:
        names: list[str] = self.cleaned_data["names"]
        counted = re.fullmatch(r"(\d+)(?: players?)?", names[0]) if len(names) == 1 else None
        self.heads = int(counted[1]) if counted else 0
        if counted and not 2 <= self.heads <= MAX_ENTRIES:
            raise forms.ValidationError(f"A tournament has from 2 to {MAX_ENTRIES:,} players.")
        return [] if counted else names

    def clean(self) -> None:
        super().clean()
        if "names" in self.cleaned_data and self.heads and self.cleaned_data.get("players"):
            self.add_error("names", "Choose names or a head count, and not both.")

    def clean_betting(self) -> str:
        return self.cleaned_data["betting"] or Game.NO_LIMIT

    @property
    def settings(self) -> Settings:
        settings, rebuys = super().settings, self.cleaned_data["rebuys"]
        if self._template:
            settings["starting_stack"] = self._template.content["settings"]["starting_stack"]
        if rebuys:
            first_break = levels_before_a_break(self.schedule)
            until = {"until": first_break} if rebuys == "break" else {}
            settings["offers"] = {Sale.REBUY: {"offered": True, **until}}
        return settings

    @property
    def game(self) -> Game:
        if self._template:
            return Game(self._template.content["settings"]["game"])
        return _BETTING[self.cleaned_data["betting"]][1]

    @property
    def ante_kind(self) -> Antes:
        if self._template:
            return Antes(self._template.content["settings"]["antes"])
        return Antes(self.cleaned_data["antes"] or usual_antes(self.cleaned_data["preset"]))

    @property
    def schedule(self) -> list[Period]:
        data = self.cleaned_data
        if self._template:
            return self._template.schedule
        return preset_schedule(
            data["preset"] if data["preset"] in PRESETS else "standard",
            stack=data["starting_stack"],
            antes=self.ante_kind,
            limits=_BETTING[data["betting"]][2],
        )
