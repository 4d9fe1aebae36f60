"""The form for a league's name, scoring, nights and previous season."""

import re
from decimal import Decimal
from typing import Any

from django import forms
from django.db.models import Q

from common import money
from common.forms.base_form import Form
from common.forms.edit_form import KeyedForm
from common.forms.fields import ChipsField, IdsField, LineField, refusal_as_error
from players import entries
from players.leagues import seasons
from poker.amounts import closed_up, parse_decimal
from poker.event import formulas, points
from poker.figures import as_typed, figure, marks
from poker.refusal import Refusal
from tournaments import house
from tournaments.models import Final, League, Tournament

_MOST_POINTS = 1_000_000
_USUAL_PLAYERS, _USUAL_BUY_IN = 9, 20
_MOST_PREVIEWED = 1_000


class FormulaForm(Form):
    """A formula of the host's own, and the night to try it on."""

    expression = forms.CharField(
        required=False,
        label="Your formula",
        max_length=formulas.LONGEST,
        widget=forms.Textarea(
            attrs={
                "rows": 2,
                "autocapitalize": "none",
                "autocorrect": "off",
                "spellcheck": "false",
                "placeholder": "10 * sqrt(players / place)",
            }
        ),
    )
    sample_players = ChipsField(required=False, max_value=_MOST_PREVIEWED, label="Players to try")
    sample_buy_in = forms.CharField(
        required=False,
        label="Buy-in to try",
        widget=forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off"}),
    )

    def clean_expression(self) -> str:
        return " ".join(self.cleaned_data["expression"].split())

    def clean_sample_buy_in(self) -> float:
        text = self.cleaned_data["sample_buy_in"] or str(_USUAL_BUY_IN)
        with refusal_as_error():
            bare = money.without_its_unit(re.sub("[$€£]", "", text), house.current())
            return float(parse_decimal(bare))

    def by_place(self) -> list[int]:
        """The sample night's points. It raises a `Refusal` if the formula has no answer."""
        formulas.require_plain_figures(self.cleaned_data["expression"])
        scoring = points.Scoring("own", expression=self.cleaned_data["expression"])
        return scoring.by_place(
            field=self.cleaned_data["sample_players"] or _USUAL_PLAYERS,
            buy_in=self.cleaned_data["sample_buy_in"],
        )


class LeagueForm(KeyedForm, FormulaForm):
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
    least_nights = ChipsField(
        required=False,
        max_value=1_000,
        label="Nights needed to qualify",
        help_text="Anyone who has played fewer is marked in the standings. Leave blank for none.",
    )
    shows_profit = forms.BooleanField(
        required=False,
        label="Show each player's profit",
        help_text="Anyone who can see the standings, or is sent the season's file, then sees it.",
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

    together = [("formula", "table", "expression")]
    uncompared = ("sample_players", "sample_buy_in")

    def __init__(self, data: Any, league: League) -> None:
        typed = {"table": " ".join(map(_typed, league.table)), "follows": league.follows_id}
        typed |= {
            n: _typed(getattr(league, n)) for n in ("knockout", "attendance") if getattr(league, n)
        }
        plain = ("name", "formula", "expression", "best", "least_nights", "shows_profit")
        initial = {n: getattr(league, n) for n in plain} | typed | _sample(league)
        super().__init__(data, initial=initial)
        self.league, self.others = league, League.objects.exclude(pk=league.pk or 0)
        self.fields["key"].required = False  # Pages of earlier releases send none.
        followed = self.others.exclude(follows=None).values("follows")
        later = [season.pk for season in league.later_seasons]
        self.earlier = self.others.exclude(pk__in=followed).exclude(pk__in=later)
        self.fields["follows"].queryset = self.earlier  # type: ignore[attr-defined]

        free = Tournament.objects.filter(Q(league=None) | Q(league=league.pk or 0))
        self.foreign_finals = Final.objects.exclude(league=league.pk or 0)
        free = free.exclude(league=None, pk__in=self.foreign_finals.values("tournament"))
        shown = free.only("name", "league", "is_final", "created_at", "started_at", "time_zone")
        self.listed = list(shown.filter(head_count__isnull=True).order_by("-created_at", "-pk"))
        self.members = {night.pk for night in self.listed if night.league_id}
        self.ticked = self.members

    @property
    def settings(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ("name", *seasons.RULES, "follows")}

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        taken = {other.casefold() for other in self.others.values_list("name", flat=True)}
        if name != self.league.name and name.casefold() in taken:
            raise forms.ValidationError(
                f"There is already a league called {name}. Add the year, or choose another name."
            )
        return name

    def clean(self) -> None:
        self._merge_ticks()
        rule = self.cleaned_data.get("formula"), self.cleaned_data.get("expression")
        # A formula that is in use already may fail on the sample, which must not stop a rename.
        is_new = rule[0] == "own" and rule != (self.league.formula, self.league.expression)
        if is_new and FormulaForm.base_fields.keys() <= self.cleaned_data.keys():
            try:
                self.by_place()
            except Refusal as refusal:
                self.add_error("expression", str(refusal))

    def _merge_ticks(self) -> None:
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
        finals = self.foreign_finals.filter(tournament__in=sent - listed, tournament__league=None)
        for night, league in finals.order_by("pk").values_list("tournament__name", "league__name"):
            self.add_error(
                None, f"{night} is the final of {league}. Save again to go on without it."
            )

    def clean_table(self) -> list[int]:
        text = closed_up(self.cleaned_data["table"])
        # Commas between digits separate the places only where nothing else does.
        is_one_figure = marks().decimal == "," and text.count(",") == 1
        has_no_commas_between = is_one_figure or re.search(r"[\s/;]", text)
        parts = re.split(r"[\s/;]+|,(?!\d)" if has_no_commas_between else r",(?!0\d\d)", text)
        table = [parse_points(part) for part in parts if part]
        if self.cleaned_data.get("formula") == "table" and not table:
            raise forms.ValidationError("List the points for each place.")
        if table != sorted(table, reverse=True):
            raise forms.ValidationError("A worse place cannot score more. Begin with first place.")
        return table

    def clean_knockout(self) -> int:
        return parse_points(self.cleaned_data["knockout"] or "0")

    def clean_attendance(self) -> int:
        return parse_points(self.cleaned_data["attendance"] or "0")


def _sample(league: League) -> dict[str, object]:
    """A night like the league's latest, to try a formula on."""
    last = seasons.last_night(league) if league.pk else None
    if last is None:
        return {"sample_players": _USUAL_PLAYERS, "sample_buy_in": _USUAL_BUY_IN}
    players = min(entries.field(last).count(), _MOST_PREVIEWED) or _USUAL_PLAYERS
    return {
        "sample_players": players,
        "sample_buy_in": as_typed(Decimal(last.buy_in) / money.unit(last)),
    }


def _typed(thousandths: int) -> str:
    return as_typed(Decimal(thousandths) / points.POINT)


def parse_points(text: str) -> int:
    with refusal_as_error():
        amount = parse_decimal(text)
        if amount > _MOST_POINTS:
            raise Refusal(f"The most is {figure(_MOST_POINTS)} points.")
        return round(amount * points.POINT)
