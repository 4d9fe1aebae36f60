"""The form on a player's page."""

from django import forms

from players.forms import NamedForm
from tournaments.edits import EditForm


class PlayerForm(NamedForm, EditForm):
    email = forms.EmailField(required=False, label="Email, for results")
