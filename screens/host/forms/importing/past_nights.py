"""Forms for a night whose results were recorded elsewhere."""

import unicodedata
from collections.abc import Sequence
from typing import Any

from babel import numbers
from django import forms

from common import money
from common.forms.fields import ChipsField, MoneyField, PastDayField, PlaceField
from players import entries
from poker.event.places import closed_up
from poker.files.results import ORDER, ResultLine, reverse
from records.importing.past_nights import STACK, Finisher
from screens.host.forms.importing.grids import GridForm
from screens.host.forms.importing.imports import CandidateForm, PreviewRows
from screens.host.forms.importing.uploads import UploadForm
from screens.host.forms.settings import SettingsForm, usual_settings
from tournaments import locality

# Each row posts up to seven fields, which must stay within DATA_UPLOAD_MAX_NUMBER_FIELDS.
MOST_FINISHERS = 1_400


class ResultGridForm(GridForm):
    roles = {
        "place": "Place",
        "name": "Name",
        "first": "First name",
        "last": "Last name",
        "prize": "Prize",
        "knockouts": "Knockouts",
    }


class ResultsUploadForm(UploadForm):
    def __init__(self, data: Any = None, files: Any = None) -> None:
        super().__init__(data, files, auto_id="night_%s")
        pasted = self.fields["pasted"]
        pasted.label = "Paste the results, or type the names"
        pasted.help_text = "One player on each line, with the winner first."
        pasted.widget.attrs |= {"rows": 6, "autocapitalize": "words"}


class PastNightForm(SettingsForm):
    confirmed = forms.CharField(required=False)  # see `past_nights.Question`

    def __init__(self, data: Any, league: str | None = None) -> None:
        super().__init__(data, initial=usual_settings() | {"league": league})
        if league:
            self.initial.pop("name", None)  # The last night's name may not suit this league.
        for name, value in (("starting_stack", STACK), ("table_size", 10)):
            self.initial[name], self.fields[name].disabled = value, True
        self.fields["day"] = PastDayField(self.initial["time_zone"])
        for name in ("locale", "time_zone"):
            self.fields[name].disabled = True

    @property
    def style(self) -> money.Currency:
        sent = self.data.get("currency")
        currency = sent if sent in dict(locality.currencies()) else self.initial["currency"]
        return money.Currency(currency, self.initial["locale"] or "en")

    def afresh(self) -> "PastNightForm":
        """Return the form with what was typed and no errors, for a post that is not a save."""
        form = PastNightForm(None)
        form.initial.update({f.name: f.value() for f in self if not f.field.disabled})
        return form

    def figures(self, line: ResultLine) -> dict[str, Any]:
        """Return a row's initial figures. The prize is text, so that nothing is rounded."""
        figure = f"{line.prize:.2f}" if line.prize % 1 and not line.prize * 100 % 1 else line.prize
        prize = str(figure or "").replace(".", numbers.get_decimal_symbol(self.style.locale))
        return {"place": line.place or None, "prize": prize, "knockouts": line.knockouts or None}

    def other_money(self, lines: Sequence[ResultLine]) -> str:
        """Return a currency sign in these lines that is not the form's, if there is one."""
        ours = numbers.get_currency_symbol(self.style.currency, "en")
        signs = (c for line in lines for c in line.source if unicodedata.category(c) == "Sc")
        return next((sign for sign in signs if sign not in ours), "")


class FinisherForm(CandidateForm):
    place = PlaceField(required=False, max_value=entries.MAX_ENTRIES)
    prize = MoneyField(required=False)
    knockouts = ChipsField(required=False, min_value=0, max_value=entries.MAX_ENTRIES)

    def __init__(self, *args: Any, style: money.Style, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        prize: Any = self.fields["prize"]
        prize.style = style

    def clean_place(self) -> int:
        if self.cleaned_data["enter"] and not self.cleaned_data["place"]:
            raise forms.ValidationError("Give a place, or untick this row.")
        return self.cleaned_data["place"] or 0

    @property
    def finisher(self) -> Finisher:
        data, person = self.cleaned_data, self.person
        figures = data["place"], data["prize"] or 0, data["knockouts"] or 0
        return Finisher(person.name, *figures, person.is_namesake)


class FinisherRows(PreviewRows):
    """Each method that changes the places returns the initial values of a new formset."""

    @property
    def winners(self) -> list[str]:
        first = (row for row in self._typed() if row["enter"] and row["place"] == 1)
        return [row["name"] for row in first if row["name"]]

    def backwards(self) -> list[dict[str, Any]]:
        """Put the last player first. That answers any question about the order."""
        rows = self._typed()
        places = reverse([(row["enter"] and row["place"]) or 0 for row in rows])
        for row, place in zip(rows, places, strict=True):
            row["place"] = place or None
            if row["about"].get("doubt", "").endswith(ORDER):
                row["about"]["doubt"] = ""
        return sorted(rows, key=lambda row: (not row["place"], row["place"] or 0))

    def moved_up(self) -> list[dict[str, Any]] | None:
        """Close the gaps that unticked rows leave. Return None if there are none, or others too."""
        rows = self._typed()
        listed = {n: row["place"] for n, row in enumerate(rows) if row["place"]}
        ticked = {n: place for n, place in listed.items() if rows[n]["enter"]}
        whole = closed_up(ticked)
        if len(ticked) < 2 or whole == ticked or closed_up(listed) != listed:
            return None
        return [row | {"place": whole.get(n)} for n, row in enumerate(rows)]

    def _typed(self) -> list[dict[str, Any]]:
        typed = []
        for row in self:
            row.errors  # noqa: B018 (this cleans the row, so that it has its notes)
            values = {field.name: field.value() for field in row}
            place = row.cleaned_data.get("place") if row.is_bound else values["place"]
            typed.append(values | {"place": place or None, "about": row.notes})
        return typed


FinisherFormSet = forms.formset_factory(
    FinisherForm, FinisherRows, extra=0, max_num=MOST_FINISHERS, absolute_max=MOST_FINISHERS
)
