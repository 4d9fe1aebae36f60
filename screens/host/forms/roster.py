"""The form on a player's page."""

from django import forms

from common.forms.argument_forms import NamedForm
from common.forms.edit_form import EditForm


class PlayerForm(NamedForm, EditForm):
    email = forms.EmailField(required=False, label="Email, for results")
