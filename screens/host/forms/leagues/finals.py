"""The forms that start a league's final, and change its share of the season's pot."""

from collections import Counter
from typing import Any, NamedTuple, cast
from zoneinfo import ZoneInfo

from django import forms
from django.http import QueryDict
from django.utils import timezone

from common import money
from common.forms.base_form import Form
from common.forms.edit_form import EditForm, KeyedForm
from common.forms.fields import ChipsField, LineField, MoneyField, refusal_as_error
from common.tokens import digest
from floor.entries.extra_chips import MOST_CHIPS
from floor.planning import finals
from floor.planning.finals import Finalist
from players import entries
from players.leagues import final_draw, finalists, season_pot
from players.leagues.final_draw import LEFT_OUT, PLAYS
from players.leagues.league_table import Row
from poker.event import chips, final_stacks
from poker.figures import figure
from poker.words import ordinal
from screens.host.forms.planned_night import PlanFields
from tournaments import house
from tournaments.models import League, Template, Tournament
from tournaments.models.json_types import FinalDraw, FinalRules

_USUAL_RESERVES, _MOST_RESERVES = 3, 20
_LONGEST_NAME = 80


class Line(NamedTuple):
    row: Row
    part: forms.BoundField
    stack: forms.BoundField
    is_tied: bool


class SelectionForm(Form):
    """The rules from which the list of players and stacks is worked out."""

    places = ChipsField(label="Players", max_value=entries.MAX_ENTRIES)
    reserves = ChipsField(label="Reserves", min_value=0, max_value=_MOST_RESERVES)
    rule = forms.ChoiceField(
        label="Starting stacks", choices=final_stacks.RULES, widget=forms.RadioSelect
    )
    most = ChipsField(label="The leader’s stack", max_value=MOST_CHIPS)
    least = ChipsField(label="The smallest stack", max_value=MOST_CHIPS)

    def clean(self) -> None:
        data = self.cleaned_data
        if not self.errors and data["rule"] != "equal" and data["least"] > data["most"]:
            self.add_error("least", "That is more than the leader’s stack.")


class FinalForm(PlanFields, EditForm):
    """Everything about a final. Each player has a field for their part, and one for their stack.

    Hidden fields say which standings and rules the list was worked out from. If those have changed,
    it is worked out again and `is_redrawn`, and the host must see it before the final is created.
    """

    name = LineField(max_length=_LONGEST_NAME)
    buy_in = MoneyField(label="Buy-in", required=False)
    from_pot = MoneyField(label="Paid out of the pot")
    scores_points = forms.BooleanField(label="The final scores points too", required=False)
    parts_from = forms.CharField(widget=forms.HiddenInput, required=False)
    stacks_from = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(
        self, data: QueryDict | None, league: League, plan: Template, currency: str
    ) -> None:
        home, planned = house.current(), plan.content["settings"]
        self.league, self.zone = league, ZoneInfo(home.time_zone)
        self.style = money.Currency(currency, home.locale)
        self.chips = chips.in_use(plan.schedule, home.chips)
        self.candidates = finalists.candidates(league)
        self.qualified = sum(row.is_qualified for row in self.candidates)
        stack = planned["starting_stack"]
        usual: dict[str, Any] = {
            "places": max(min(planned["table_size"], self.qualified), 1),
            "reserves": _USUAL_RESERVES,
            "rule": "points",
            "most": stack,
            "least": final_stacks.payable(stack // 4, self.chips),
        }
        self.selection = SelectionForm(data or usual, label_suffix="")
        self.rules = self.selection.cleaned_data if self.selection.is_valid() else usual
        self.tied = finalists.tied_across(self.candidates, self.rules["places"])
        self.by_rules = final_draw.parts(self.candidates, cast(FinalRules, self.rules), self.chips)

        parts, stacks = self._parts(), self._stacks()
        self.is_redrawn = False
        if data and self.selection.is_valid():
            data = data.copy()
            for values, source in ((parts, "parts_from"), (stacks, "stacks_from")):
                if data.get(source) != values[source]:
                    self.is_redrawn = True
                    data.update(values)
        pot, last = season_pot.held(league, currency), plan.content.get("occasion")
        initial = {
            "name": f"{league.name[: _LONGEST_NAME - len(' final')]} final",
            "planned_date": timezone.localdate(timezone=self.zone).isoformat(),
            "planned_time": last and last["time"],
            "venue": last and last["venue"],
            "guests_may_reply": last and last["guests_may_reply"],
            "from_pot": pot,
        }
        super().__init__(data, initial=initial | parts | stacks)
        self.basis = {"The season’s pot": money.written(pot, self.style)}
        self._add_fields(has_a_pot=bool(pot))
        self.uncompared = list(self.fields)

    def _add_fields(self, *, has_a_pot: bool) -> None:
        for field in self.fields.values():
            if isinstance(field, MoneyField):
                field.style = self.style
        self.fields["buy_in"].widget.attrs["placeholder"] = "Free"
        self.fields["from_pot"].required = has_a_pot
        turns = range(1, self.rules["reserves"] + len(self.tied) + 2)
        choices = [
            (PLAYS, "Plays"),
            *((str(turn), f"{ordinal(turn)} reserve") for turn in turns),
            (LEFT_OUT, "Not invited"),
        ]
        for row in self.candidates:
            self.fields[f"part-{row.player}"] = forms.ChoiceField(
                choices=[("", "Choose"), *choices] if row in self.tied else choices,
                widget=forms.Select(attrs={"aria-label": f"{row.name}: invitation"}),
                error_messages={"required": "Choose whether they play."},
            )
            stack = ChipsField(required=False, max_value=MOST_CHIPS)
            stack.widget.attrs["aria-label"] = f"{row.name}: starting stack"
            self.fields[f"stack-{row.player}"] = stack

    def _source(self, *rules: str) -> str:
        standings = [(r.player, r.rank, r.points, r.is_qualified) for r in self.candidates]
        return digest(repr((standings, [self.rules[name] for name in rules])))

    def _parts(self) -> dict[str, Any]:
        return {"parts_from": self._source("places", "reserves")} | {
            f"part-{player}": each.part for player, each in self.by_rules.items()
        }

    def _stacks(self) -> dict[str, Any]:
        return {"stacks_from": self._source("places", "rule", "most", "least")} | {
            f"stack-{player}": figure(each.stack) for player, each in self.by_rules.items()
        }

    @property
    def draw(self) -> FinalDraw:
        return {
            "rules": cast(FinalRules, self.rules),
            "chips": [chip.value for chip in self.chips],
            "by_rules": final_draw.stored(self.by_rules),
            "chosen": [
                (player, str(turn) if turn else PLAYS, stack)
                for player, stack, turn in self.finalists
            ],
        }

    @property
    def tied_names(self) -> list[str]:
        return [row.name for row in self.tied]

    @property
    def lines(self) -> tuple[list[Line], list[Line]]:
        """The lines that are shown at once, and those of the players who are not invited."""
        ranks = Counter(row.rank for row in self.candidates)
        shown, others = list[Line](), list[Line]()
        for row in self.candidates:
            part, stack = self[f"part-{row.player}"], self[f"stack-{row.player}"]
            is_out = part.value() == LEFT_OUT and not stack.errors and row not in self.tied
            (others if is_out else shown).append(Line(row, part, stack, ranks[row.rank] > 1))
        return shown, others

    def clean_from_pot(self) -> int:
        amount: int = self.cleaned_data["from_pot"] or 0
        with refusal_as_error():
            finals.require_in_the_pot(self.league, amount, self.style)
        return amount

    def clean(self) -> None:
        self.check_the_start(self.zone)
        self.finalists: list[Finalist] = []
        for row in self.candidates:
            part = self.cleaned_data.get(f"part-{row.player}", LEFT_OUT)
            if part != LEFT_OUT and (stack := self._stack_of(row)):
                turn = 0 if part == PLAYS else int(part)
                if turn and any(other.turn == turn for other in self.finalists):
                    taken = f"Somebody else is the {ordinal(turn)} reserve."
                    self.add_error(f"part-{row.player}", taken)
                self.finalists.append(Finalist(row.player, stack, turn))
        if not self.errors and sum(not each.turn for each in self.finalists) < 2:
            raise forms.ValidationError("A final needs two players or more.")

    def _stack_of(self, row: Row) -> int | None:
        name = f"stack-{row.player}"
        stack: int | None = self.cleaned_data.get(name)
        if stack and not chips.can_pay(stack, self.chips):
            near = final_stacks.payable(stack, self.chips)
            self.add_error(name, f"Your chips cannot make {figure(stack)}. Try {figure(near)}.")
        elif not stack and name not in self.errors:
            self.add_error(name, "This is blank. Give them a stack.")
        return stack


class PayoutForm(KeyedForm):
    from_pot = MoneyField(label="Paid out of the pot")

    def __init__(self, data: QueryDict | None, league: League, final: Tournament) -> None:
        super().__init__(data, initial={"from_pot": final.from_pot})
        self.fields["from_pot"].style = final  # type: ignore[attr-defined]
        pot = season_pot.held(league, final.currency)
        self.basis = {"The season’s pot": money.written(pot, final)}
