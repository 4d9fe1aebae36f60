"""The form on a player's page."""

from django import forms

from common.edit_form import EditForm
from common.fields import NamedForm


class PlayerForm(NamedForm, EditForm):
    email = forms.EmailField(required=False, label="Email, for results")
