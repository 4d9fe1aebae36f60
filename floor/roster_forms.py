"""The preview of a list of players."""

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from players import entries
from poker.files.rosters import clean_name, one_line
from tournaments.fields import KeyedForm, refusal_as_error

MOST_ROWS = entries.MAX_ENTRIES + 200


class ConfirmForm(KeyedForm):
    override = forms.BooleanField(required=False, label="Enter them even if entries are closed")


class CandidateForm(forms.Form):
    enter = forms.BooleanField(required=False)
    name = forms.CharField(required=False)
    same = forms.BooleanField(required=False)
    # What the preview said, carried along so that it can be shown again.
    about = forms.JSONField(required=False, widget=forms.HiddenInput)

    def clean_name(self) -> str:
        with refusal_as_error():
            name = clean_name(self.cleaned_data["name"]) if self.cleaned_data["enter"] else ""
        if self.cleaned_data["enter"] and not name:
            raise ValidationError("Type a name, or untick this row.")
        return name

    @property
    def notes(self) -> dict[str, str]:
        about = self.cleaned_data.get("about") if self.is_bound else self.initial["about"]
        return {key: str(text) for key, text in about.items()} if isinstance(about, dict) else {}

    @property
    def person(self) -> tuple[str, str]:
        like = self.cleaned_data["same"] and self.notes.get("like")
        email = self.notes.get("email", "")
        try:
            validate_email(email)
        except ValidationError:
            email = ""
        return one_line(like)[:60] if like else self.cleaned_data["name"], email[:254]


Candidates = forms.formset_factory(
    CandidateForm, extra=0, max_num=MOST_ROWS, absolute_max=MOST_ROWS
)
