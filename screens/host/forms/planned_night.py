"""The fields that plan a night: its date, time, place and limit on players."""

from datetime import UTC, date, datetime, time
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone

from common.dates import written_time
from common.forms.base_form import Form
from common.forms.edit_form import KeyedForm
from common.forms.fields import ChipsField, LineField
from players import entries
from poker.event.offers import Sale, StoredOffers
from tournaments.models import Tournament

_MOST_YEARS_AHEAD = 5


class PlanFields(Form):
    planned_date = forms.DateField(
        label="Date",
        required=False,
        widget=forms.DateInput(attrs={"type": "date"}),
        input_formats=["%Y-%m-%d"],
        error_messages={"invalid": "That is not a date. Write it as year-month-day."},
    )
    planned_time = forms.TimeField(
        label="Time",
        required=False,
        widget=forms.TimeInput(attrs={"type": "time"}),
        input_formats=["%H:%M"],
        error_messages={"invalid": "That is not a time, such as 19:30."},
    )
    venue = LineField(label="Place", required=False, max_length=200)
    limit = ChipsField(
        label="How many can play",
        required=False,
        min_value=1,
        max_value=entries.MAX_ENTRIES,
        widget=forms.TextInput(attrs={"inputmode": "numeric", "placeholder": "No limit"}),
    )
    guests_may_reply = forms.BooleanField(
        label="Guests may reply from their own phones", required=False
    )

    def check_the_start(self, zone: ZoneInfo, stored: date | None = None) -> None:
        """Add an error for a start that cannot be. The `stored` date may stay, even if past."""
        if "planned_date" in self.errors:
            return
        day, hour = self.cleaned_data["planned_date"], self.cleaned_data.get("planned_time")
        today = timezone.localdate(timezone=zone)
        if day is None:
            if hour is not None:
                self.add_error("planned_date", "Choose the date too, or clear the time.")
        elif day < today and day != stored:
            self.add_error("planned_date", "That day has passed. Choose today or a later day.")
        elif day.year > today.year + _MOST_YEARS_AHEAD:
            self.add_error("planned_date", "That is years away. Check the year.")
        elif hour is not None and _is_skipped(day, hour, zone):
            skipped = f"The clocks go forward on that day, so there is no {written_time(hour)}."
            self.add_error("planned_time", skipped)

    @property
    def plan(self) -> dict[str, Any]:
        """Return the values of the tournament's own columns, which are all but the limit."""
        return {name: self.cleaned_data[name] for name in PlanFields.base_fields if name != "limit"}

    def with_the_limit(self, offers: StoredOffers) -> StoredOffers:
        """The limit on players is stored as the limit of the late entries."""
        terms = offers.get(Sale.LATE_ENTRY, {}).copy()
        terms.pop("limit", None)
        if limit := self.cleaned_data["limit"]:
            terms["limit"] = limit
        return (
            offers if terms == offers.get(Sale.LATE_ENTRY, {}) else offers | {"late_entry": terms}
        )


class PlannedNightForm(PlanFields, KeyedForm):
    together = [("planned_date", "planned_time")]

    def __init__(self, data: Any, tournament: Tournament) -> None:
        day, hour = tournament.planned_date, tournament.planned_time
        initial = {  # They are written as a browser sends them back, so that they compare equal.
            "planned_date": day and day.isoformat(),
            "planned_time": hour and f"{hour:%H:%M}",
            "venue": tournament.venue,
            "limit": tournament.offer(Sale.LATE_ENTRY).limit,
            "guests_may_reply": tournament.guests_may_reply,
        }
        super().__init__(data, initial=initial)
        self._tournament = tournament
        self.basis = {"The time zone": tournament.time_zone}

    def clean(self) -> None:
        self.check_the_start(self._tournament.zone, self._tournament.planned_date)

    @property
    def settings(self) -> dict[str, Any]:
        return self.plan | {"offers": self.with_the_limit(self._tournament.offers)}


def _is_skipped(day: date, hour: time, zone: ZoneInfo) -> bool:
    moment = datetime.combine(day, hour, zone)
    return moment.astimezone(UTC).astimezone(zone).time() != hour
