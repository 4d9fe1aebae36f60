"""The form for designing a blind structure."""

import re
from decimal import Decimal
from typing import Any

from django import forms

from common.forms.edit_form import KeyedForm
from common.forms.fields import ChipsField, refusal_as_error
from players.entries import MAX_ENTRIES
from poker.amounts import parse_amount
from poker.figures import figure
from poker.refusal import Refusal
from screens.host.forms.house import ScopeField
from tournaments.models import ANTE_CHOICES

_HOURS, _MINUTES, _FIGURE = r"h(?:ours?|rs?)?\.?", r"m(?:in(?:ute)?s?)?\.?", r"\d*[.,]?\d+"
_LENGTHS = (
    rf"(?P<hours>{_FIGURE}) ?(?:{_HOURS})?",
    rf"(?P<minutes>{_FIGURE}) ?{_MINUTES}",
    rf"(?P<hours>{_FIGURE}) ?{_HOURS},? ?(?:and )?(?P<minutes>\d+) ?(?:{_MINUTES})?",
    rf"(?P<hours>\d+) ?: ?(?P<minutes>\d+) ?(?:{_HOURS})?",
)


class DesignForm(KeyedForm):
    players = ChipsField(min_value=2, max_value=MAX_ENTRIES)
    rebuys = ChipsField(
        label="Rebuys you expect", required=False, min_value=0, max_value=5 * MAX_ENTRIES
    )
    hours = forms.CharField(label="Hours to play", initial="4", max_length=30)
    stack = ChipsField(
        label="Starting stack",
        required=False,
        max_value=10**9,
        help_text="Leave blank for a suggestion.",
    )
    antes = forms.ChoiceField(choices=ANTE_CHOICES)

    def __init__(self, *args: Any, has_own_chips: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["hours"].help_text = f"Such as 4, {figure(3.5)} or 2h 30m."
        self.fields["scope"] = ScopeField(for_the_house=not has_own_chips)
        self.fields["scope"].label = "Use these chips for"

    def clean_hours(self) -> int:
        """Return the length in minutes."""
        typed = " ".join(self.cleaned_data["hours"].lower().split())
        found = next(filter(None, (re.fullmatch(length, typed) for length in _LENGTHS)), None)
        if found is None:
            raise forms.ValidationError("Enter a length, such as 4, 3:30 or 2h 30m.")
        with refusal_as_error():
            hours, minutes = (
                parse_amount(found.groupdict().get(part, "0"), decimal_mark=".")
                for part in ("hours", "minutes")
            )
            total = 60 * hours + minutes
            if not Decimal(30) <= total <= 24 * 60:
                raise Refusal("Plan for between half an hour and 24 hours.")
        return int(total)
