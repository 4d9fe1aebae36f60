"""Forms for correcting results."""

from collections.abc import Iterable, Sequence
from typing import Any

from django import forms

from common import money, tokens
from common.forms.base_form import Form, FormSet
from common.forms.edit_form import KeyedForm
from common.forms.fields import (
    ChipsField,
    IdsField,
    LineField,
    MoneyField,
    PastDayField,
    PlaceField,
    refusal_as_error,
)
from players.entries import MAX_ENTRIES
from players.models import Result
from players.results.result_versions import Outcomes
from poker.files.names import clean_name
from records.importing.past_nights import Finisher
from tournaments.models import Tournament


class OutcomeForm(Form):
    entry = forms.IntegerField(widget=forms.HiddenInput)
    place = PlaceField(max_value=MAX_ENTRIES)
    prize = MoneyField(required=False)

    def __init__(self, *args: Any, style: money.Style, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["prize"].style = style  # type: ignore[attr-defined]


OutcomeFormSet = forms.formset_factory(
    OutcomeForm, FormSet, extra=0, max_num=MAX_ENTRIES, absolute_max=MAX_ENTRIES
)


class CorrectionForm(KeyedForm):
    version = forms.IntegerField(widget=forms.HiddenInput)
    asked = forms.CharField(required=False, widget=forms.HiddenInput)  # see `ask`
    figures = forms.CharField(required=False, widget=forms.HiddenInput)  # see `Question`
    reason = LineField(
        max_length=300,
        help_text="It is shown with the results.",
        error_messages={"required": "Say why the results are changing."},
    )
    handed_over = forms.ChoiceField(
        required=False, choices={answer: answer for answer in ("no", "box", "all")}
    )

    def __init__(self, data: Any, initial: dict[str, Any], players: dict[int, str]) -> None:
        super().__init__(data, initial=initial)
        choices = [("", "Choose a player"), *players.items()]
        for name, label in (("first", "Swap the place of"), ("second", "With that of")):
            self.fields[name] = forms.TypedChoiceField(
                required=False, coerce=int, choices=choices, label=label
            )

    def clean(self) -> None:
        first, second = self.cleaned_data.get("first"), self.cleaned_data.get("second")
        if second and first in ("", second):
            self.add_error("first", "Choose two different players to swap.")

    def ask(self, typed: Outcomes, about: Iterable[int]) -> str:
        """Return the value of `asked`: a digest of the places, and the entries asked about."""
        return " ".join([_places_digest(typed), *map(str, about)])

    def knockers(self, typed: Outcomes) -> dict[int, list[int]]:
        """Return who was ticked for each knockout, unless the places have changed since."""
        digest, _, about = self.cleaned_data["asked"].partition(" ")
        ids, boxes = IdsField(), forms.CheckboxSelectMultiple()
        try:
            return {
                entry: ids.clean(boxes.value_from_datadict(self.data, self.files, f"by-{entry}"))
                for entry in ids.clean(about.split() if digest == _places_digest(typed) else [])
            }
        except forms.ValidationError:
            return {}

    def swapped(self, typed: dict[int, tuple[int, int]]) -> dict[int, tuple[int, int]]:
        """Swap the two chosen players' places. Their prizes are worked out again later."""
        a, b = self.cleaned_data["first"], self.cleaned_data["second"]
        if a not in typed or b not in typed:
            return typed
        return typed | {a: (typed[b][0], typed[a][1]), b: (typed[a][0], typed[b][1])}


class PastNightCorrectionForm(KeyedForm):
    version = forms.IntegerField(widget=forms.HiddenInput)
    name = forms.CharField(required=False)
    place = PlaceField(required=False, max_value=MAX_ENTRIES)
    prize = MoneyField(required=False)
    confirmed = forms.CharField(required=False)  # see `past_nights.Question`

    def __init__(
        self, data: Any, tournament: Tournament, version: int, results: Sequence[Result]
    ) -> None:
        initial = {"version": version, "day": tournament.day, "place": len(results) + 1}
        super().__init__(data, initial=initial)
        self.fields["day"] = PastDayField(tournament.time_zone)
        self.fields["prize"].style = tournament  # type: ignore[attr-defined]
        self.names = {result.entry_id: f"knockouts-{result.entry_id}" for result in results}
        for result in results:
            self.fields[self.names[result.entry_id]] = ChipsField(
                label=result.entry.name,
                initial=result.knockouts or None,
                required=False,
                min_value=0,
                max_value=MAX_ENTRIES,
            )

    @property
    def counts(self) -> list[list[forms.BoundField]]:
        """The fields for knockouts, two to a row."""
        fields = [self[name] for name in self.names.values()]
        return [fields[at : at + 2] for at in range(0, len(fields), 2)]

    def clean_name(self) -> str:
        with refusal_as_error():
            return clean_name(self.cleaned_data["name"])

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("name") and data.get("place", 0) is None:
            self.add_error("place", "Give their place.")
        if data.get("prize") and data.get("name") == "":
            self.add_error("name", "Type the name of the player who won this prize.")

    @property
    def arguments(self) -> dict[str, Any]:
        data = self.cleaned_data
        forgotten = data["name"] and Finisher(data["name"], data["place"], data["prize"] or 0)
        return {
            "version": data["version"],
            "day": data["day"],
            "knockouts": {entry: data[name] or 0 for entry, name in self.names.items()},
            "forgotten": forgotten or None,
            "confirmed": data["confirmed"],
        }


def _places_digest(typed: Outcomes) -> str:
    return tokens.digest(repr(sorted((entry, place) for entry, (place, _) in typed.items())))
