"""The form that saves a tournament as a template."""

import json
from typing import Any

from django import forms

from common.forms.edit_form import EditForm
from common.forms.fields import LineField
from common.tokens import digest
from floor.planning import formats
from tournaments.models import Template, Tournament


def version(template: Template) -> str:
    return digest(json.dumps(template.content, sort_keys=True))[:16]


class TemplateForm(EditForm):
    name = LineField(max_length=80, help_text="It replaces any other of this name.")
    what = forms.ChoiceField(
        label="Save",
        choices={"whole": "The whole plan", "structure": "Only the levels and the stack"},
    )
    as_played = forms.BooleanField(
        required=False,
        label="Save the levels as they are now",
        help_text="They have been re-planned, or edited in play. Unticked, they are as planned.",
    )

    uncompared = ("name", "what", "as_played")

    def __init__(self, data: Any, tournament: Tournament) -> None:
        super().__init__(data, initial={"name": tournament.name})
        self._tournament = tournament
        self.rows = {_row(t.name, t.is_whole): version(t) for t in Template.objects.all()}
        planned = formats.capture(tournament, whole=False)
        if planned == formats.capture(tournament, whole=False, as_played=True):
            del self.fields["as_played"]

    def clean(self) -> None:
        if self.errors:
            return
        row = _row(self.cleaned_data["name"], self.choices["whole"])
        ours = version(Template(content=formats.capture(self._tournament, **self.choices)))
        if self.rows.get(row, ours) != ours and self.is_stale(row):
            self.add_error(
                "name",
                "Somebody has saved a template of this name since you opened this page. "
                "Save again to replace it, or choose another name.",
            )

    @property
    def choices(self) -> dict[str, bool]:
        data = self.cleaned_data
        return {"whole": data["what"] == "whole", "as_played": data.get("as_played", False)}


def _row(name: str, is_whole: bool) -> str:
    return f"{is_whole} {name}"
