"""The form with which a TV or a table's screen reports that it is on."""

from django import forms

from common.forms.base_form import Form


class PresenceForm(Form):
    key = forms.SlugField(max_length=20)
    sound = forms.BooleanField(required=False)
    tested = forms.IntegerField(required=False, min_value=0, max_value=2**53)
    opened = forms.IntegerField(required=False)
    gone = forms.BooleanField(required=False)
