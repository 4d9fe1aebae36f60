"""The form for a league's name, scoring, nights and previous season."""

import re
from decimal import Decimal
from typing import Any

from django import forms
from django.db.models import Q

from common.edit_form import KeyedForm
from common.fields import ChipsField, IdsField, LineField, refusal_as_error
from poker.amounts import parse_amount
from poker.event import points
from poker.refusal import Refusal
from tournaments.models import League, Tournament

_MOST_POINTS = 1_000_000


class LeagueForm(KeyedForm):
    """Edits a league, which may be an unsaved instance."""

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
    attendance = forms.CharField(required=False, label="For attending")
    best = ChipsField(
        required=False,
        max_value=1_000,
        label="Results that count",
        help_text="Each player's best. Leave blank to count them all.",
    )
    follows = forms.ModelChoiceField(
        League.objects.none(),
        required=False,
        label="The season before this one",
        empty_label="None",
        help_text="A copy of one of that season's nights then joins this one.",
    )
    nights = IdsField()
    counted = IdsField()  # the nights that were in the league when the page was rendered

    together = [("formula", "table")]

    def __init__(self, data: Any, league: League) -> None:
        typed = {"table": " ".join(map(_typed, league.table)), "follows": league.follows_id}
        typed |= {
            n: _typed(getattr(league, n)) for n in ("knockout", "attendance") if getattr(league, n)
        }
        super().__init__(
            data, initial={n: getattr(league, n) for n in ("name", "formula", "best")} | typed
        )
        self.league, self.others = league, League.objects.exclude(pk=league.pk or 0)
        self.fields["key"].required = False  # Pages of earlier releases send none.
        followed = self.others.exclude(follows=None).values("follows")
        later = [season.pk for season in league.later_seasons]
        self.earlier = self.others.exclude(pk__in=followed).exclude(pk__in=later)
        self.fields["follows"].queryset = self.earlier  # type: ignore[attr-defined]

        free = Tournament.objects.filter(Q(league=None) | Q(league=league.pk or 0))
        shown = free.only("name", "league", "created_at", "started_at", "time_zone")
        self.listed = list(shown.filter(head_count__isnull=True).order_by("-created_at", "-pk"))
        self.members = {night.pk for night in self.listed if night.league_id}
        self.ticked = self.members

    @property
    def settings(self) -> dict[str, Any]:
        names = ("name", "formula", "table", "knockout", "attendance", "best", "follows")
        return {name: self.cleaned_data[name] for name in names}

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        taken = {other.casefold() for other in self.others.values_list("name", flat=True)}
        if name != self.league.name and name.casefold() in taken:
            raise forms.ValidationError(
                f"There is already a league called {name}. Add the year, or choose another name."
            )
        return name

    def clean(self) -> None:
        """Apply only the ticks that the sender changed, so a night that has joined since stays."""
        sent = set(self.cleaned_data.get("nights", ()))
        shown = self.members
        if "counted" in self.data:
            shown = set(self.cleaned_data.get("counted", ()))
        listed = {night.pk for night in self.listed}
        self.ticked = ((self.members - (shown - sent)) | (sent - shown)) & listed
        gone = Tournament.objects.filter(pk__in=sent - shown - listed).exclude(league=None)
        for night, league in gone.order_by("pk").values_list("name", "league__name"):
            self.add_error(None, f"{night} counts in {league} now. Save again to go on without it.")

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
