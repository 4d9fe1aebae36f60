"""Forms for importing a list of players, and past tournaments."""

import re
from collections.abc import Iterable
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from common.forms.base_form import Form, FormSet
from common.forms.edit_form import KeyedForm
from common.forms.fields import IdsField, refusal_as_error
from floor.entries.registration import Person
from players import entries
from poker.files.names import clean_name, one_line
from screens.host.forms.importing.grids import GridForm
from screens.host.forms.importing.uploads import encoding_field
from screens.host.forms.settings import SettingsForm
from tournaments import house
from tournaments.models import League
from tournaments.models.jobs import ImportOptions

MOST_ROWS = entries.MAX_ENTRIES + 200
TELEPHONE = re.compile(r"\+?[\d ()‑.-]{9,}")


class ConfirmForm(KeyedForm):
    override = forms.BooleanField(required=False, label="Enter them even if entries are closed")


class TickedForm(Form):
    """The regulars who were ticked beside a pasted list."""

    players = IdsField()
    last_time = IdsField()

    @property
    def ids(self) -> list[int]:
        return [pk for ids in self.cleaned_data.values() for pk in ids] if self.is_valid() else []


class PlayerGridForm(GridForm):
    roles = {
        "name": "Name",
        "first": "First name",
        "last": "Last name",
        "nickname": "Nickname",
        "email": "Email",
        "coming": "Answer",
    }


class PreviewRow(Form):
    """One row of a preview of names. `same` accepts the player whom the preview suggested."""

    name = forms.CharField(required=False)
    same = forms.BooleanField(required=False)
    # The preview's notes on this row, posted back so that they can be shown again.
    about = forms.JSONField(required=False, widget=forms.HiddenInput)

    @property
    def notes(self) -> dict[str, str]:
        about = self.cleaned_data.get("about") if self.is_bound else self.initial["about"]
        return {key: str(text) for key, text in about.items()} if isinstance(about, dict) else {}

    @property
    def accepted_name(self) -> str:
        return one_line(self.notes.get("like", ""))[:60] if self.cleaned_data["same"] else ""

    @property
    def chosen_name(self) -> str:
        return self.accepted_name or self.cleaned_data["name"]

    @property
    def email(self) -> str:
        email = self.notes.get("email", "")
        try:
            validate_email(email)
        except ValidationError:
            return ""
        return email[:254]


class CandidateForm(PreviewRow):
    """One row of the preview of imported players."""

    enter = forms.BooleanField(required=False)

    field_order = ["enter"]  # The name is checked only if this is ticked.

    def clean_name(self) -> str:
        with refusal_as_error():
            name = clean_name(self.cleaned_data["name"]) if self.cleaned_data["enter"] else ""
        if self.cleaned_data["enter"] and not name:
            raise ValidationError("Type a name, or untick this row.")
        if TELEPHONE.fullmatch(name):
            raise ValidationError("This is a telephone number. Type a name, or untick this row.")
        return name

    @property
    def person(self) -> Person:
        name = self.chosen_name
        is_namesake = not self.accepted_name and name == self.notes.get("taken")
        return Person(name, self.email, is_namesake, self.notes.get("answer", ""))


class PreviewRows(FormSet):
    @property
    def questions(self) -> int:
        return sum(bool(row.notes.get("doubt")) for row in self)


CandidateFormSet = forms.formset_factory(
    CandidateForm, PreviewRows, extra=0, max_num=MOST_ROWS, absolute_max=MOST_ROWS
)


def people_in(rows: Iterable[CandidateForm]) -> list[Person]:
    return [row.person for row in rows if row.cleaned_data.get("enter")]


class _MultipleFileInput(forms.FileInput):
    allow_multiple_selected = True


class _FilesField(forms.Field):
    """Accepts an empty file too, so that the job reports it along with the others."""

    widget = _MultipleFileInput(attrs={"accept": ".tdt"})


class TournamentImportForm(Form):
    saves = _FilesField(
        label="Saved tournaments (.tdt)", error_messages={"required": "Choose some files."}
    )
    league = forms.ChoiceField(required=False, label="Count them in")
    currency, locale, time_zone = (
        SettingsForm.base_fields[n] for n in ("currency", "locale", "time_zone")
    )
    encoding = encoding_field()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        leagues = {str(league.pk): league.name for league in League.objects.all()}
        choices = {"named": "The league that each file names", "": "No league"} | leagues
        self.fields["league"].choices = choices  # type: ignore[attr-defined]

    @property
    def options(self) -> ImportOptions:
        data = self.cleaned_data
        league = int(data["league"]) if data["league"].isdecimal() else data["league"] or None
        return {
            "currency": data["currency"],
            "locale": data["locale"] or house.current().locale,
            "time_zone": data["time_zone"],
            "league": league,
            "encoding": data["encoding"] or None,
        }
