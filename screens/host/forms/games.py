"""The tournament's settings, with the choice of its game."""

from typing import Any

from django import forms

from floor.planning import game_choices
from screens.host.forms.settings import SettingsForm, settings_as_typed
from tournaments.models import Tournament


class GameSettingsForm(SettingsForm):
    variant = forms.ChoiceField(label="Game", choices=game_choices.CHOICES, required=False)

    def __init__(self, data: Any, tournament: Tournament) -> None:
        self._was = game_choices.current(tournament)
        super().__init__(data, initial=settings_as_typed(tournament) | {"variant": self._was})
        field: Any = self.fields["variant"]
        field.disabled = tournament.finished_at is not None
        if not self._was:
            field.choices = [("", "It changes from level to level"), *field.choices]
            field.help_text = "Any other choice replaces the games and labels of all the levels."

    @property
    def new_game(self) -> str:
        """Return the choice of game, or "" if it is unchanged."""
        return "" if self.cleaned_data["variant"] == self._was else self.cleaned_data["variant"]
