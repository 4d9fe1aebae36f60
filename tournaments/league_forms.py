"""A league's name and its scoring."""

import re
from decimal import Decimal
from typing import Any

from django import forms

from poker.amounts import parse_amount
from poker.event import points
from poker.refusal import Refusal
from tournaments.complaints import Form
from tournaments.fields import ChipsField, LineField, refusal_as_error
from tournaments.models import League

_MOST_POINTS = 1_000_000


class LeagueForm(Form):
    name = LineField(max_length=80, help_text="Such as: Thursday league, 2027.")
    formula = forms.ChoiceField(
        label="Points for a finish", choices=points.FORMULAS, widget=forms.RadioSelect
    )
    table = forms.CharField(
        required=False,
        max_length=5_000,
        label="Points from first place down",
        help_text="Such as 25 18 15 12 10. Later places get none.",
    )
    knockout = forms.CharField(required=False, label="For a knockout")
    attendance = forms.CharField(required=False, label="For coming")
    best = ChipsField(
        required=False,
        max_value=1_000,
        label="Results that count",
        help_text="Each player's best. Blank counts them all.",
    )

    def __init__(self, data: Any, league: League) -> None:
        typed = {"table": " ".join(map(_typed, league.table))}
        typed |= {
            n: _typed(getattr(league, n)) for n in ("knockout", "attendance") if getattr(league, n)
        }
        super().__init__(
            data, initial={n: getattr(league, n) for n in ("name", "formula", "best")} | typed
        )

    def clean_table(self) -> list[int]:
        text = self.cleaned_data["table"]
        parts = re.split(r"[\s/;]+|,(?!\d)" if re.search(r"[\s/;]", text) else ",", text)
        table = [_points(part) for part in parts if part]
        if self.cleaned_data.get("formula") == "table" and not table:
            raise forms.ValidationError("List the points for each place.")
        if table != sorted(table, reverse=True):
            raise forms.ValidationError("A worse place cannot score more. Begin with first place.")
        return table

    def clean_knockout(self) -> int:
        return _points(self.cleaned_data["knockout"] or "0")

    def clean_attendance(self) -> int:
        return _points(self.cleaned_data["attendance"] or "0")


def _typed(thousandths: int) -> str:
    return f"{Decimal(thousandths) / points.POINT:f}"


def _points(text: str) -> int:
    with refusal_as_error():
        amount = parse_amount(text, decimal_mark=".")
        if amount > _MOST_POINTS:
            raise Refusal(f"The most is {_MOST_POINTS:,} points.")
        return round(amount * points.POINT)
