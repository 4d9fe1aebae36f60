"""Forms for rebuys and other sales, bounties, fees and prizes."""

import re
from decimal import Decimal
from typing import Any

from django import forms

from common import money
from common.edit_form import KeyedForm
from common.fields import ChipsField, MoneyField, refusal_as_error
from common.percent_fields import PercentField
from poker.amounts import parse_amount
from poker.event.offers import ENTRIES, EXTRAS, Sale
from poker.refusal import Refusal
from poker.words import listed
from tournaments import levels
from tournaments.models import Tournament
from tournaments.models.json_types import Ladder

_MOST_PRIZES = 500
_TERMS = ("price", "chips", "limit", "until")
_HOUSE_RULES = (
    *("rebuy_fee", "add_on_fee", "fees_to_charity"),
    *("season_cut", "season_amount", "early_bonus", "early_until"),
)


class MoneyForm(KeyedForm):
    bounty = MoneyField(required=False, help_text="Out of each entry and rebuy.")
    fee = MoneyField(required=False, label="House fee", help_text="Out of each entry.")
    added = MoneyField(required=False, label="Added money")
    guarantee = MoneyField(required=False, label="Guaranteed pool")

    # The rest are the house rules, which are folded away until one is used.
    fees_to_charity = forms.BooleanField(required=False, label="The fees go to a charity")
    season_cut = PercentField(
        required=False, min_value=0, max_value=50, decimal_places=2, label="Per cent of the pool"
    )
    season_amount = MoneyField(required=False, label="Out of each entry")
    early_bonus = ChipsField(required=False, min_value=0, max_value=10**9, label="Bonus chips")
    early_until = forms.TimeField(
        required=False,
        label="For arriving before",
        widget=forms.TimeInput(attrs={"type": "time"}),
        error_messages={"invalid": "Enter a time, such as 19:30."},
    )

    def __init__(self, data: Any, tournament: Tournament) -> None:
        super().__init__(data)
        self._own = [name for name in self.fields if name != "key"]
        self.initial = {name: getattr(tournament, name) or None for name in self._own}
        self.initial["season_cut"] = f"{tournament.season_cut:g}" if tournament.season_cut else None
        for sale in EXTRAS:
            self._add_offer(sale, tournament)
        for field in self.fields.values():
            if isinstance(field, MoneyField):
                field.style = tournament

    def _add_offer(self, sale: Sale, tournament: Tournament) -> None:
        most = "Most players in all" if sale is Sale.LATE_ENTRY else "Most for each player"
        fields = {
            "offered": forms.BooleanField(required=False, label=sale.plural.capitalize()),
            "price": MoneyField(required=False, label="Price"),
            "chips": ChipsField(required=False, max_value=10**9, label="Chips"),
            "limit": ChipsField(required=False, max_value=2_000, label=most),
            "until": ChipsField(required=False, max_value=levels.MAX_LEVELS, label="Last level"),
        }
        if sale not in ENTRIES:
            fields["fee"] = MoneyField(required=False, label=f"Fee on each {sale.noun}")
        blanks = (money.as_typed(tournament.buy_in, tournament), tournament.starting_stack)
        for term, blank in zip(_TERMS, (*blanks, "No limit", "All night"), strict=True):
            fields[term].widget.attrs["placeholder"] = blank
        terms = tournament.offers.get(sale, {}) | {"offered": tournament.offer(sale).offered}
        if terms.get("until_break"):
            fields["until"].help_text = "It follows the first break, unless you type another level."
        self.fields |= {f"{sale}_{term}": field for term, field in fields.items()}
        self.initial = {**self.initial, **{f"{sale}_{term}": n for term, n in terms.items()}}

    def clean_season_cut(self) -> float:
        return float(self.cleaned_data["season_cut"] or 0)

    def clean_early_until(self) -> str:
        until = self.cleaned_data["early_until"]
        return f"{until:%H:%M}" if until else ""

    @property
    def has_house_rules(self) -> bool:
        return any(self[name].value() or self[name].errors for name in _HOUSE_RULES)

    @property
    def sections(self) -> list[tuple[forms.BoundField, list[forms.BoundField]]]:
        return [(self[f"{s}_offered"], [self[f"{s}_{term}"] for term in _TERMS]) for s in EXTRAS]

    @property
    def settings(self) -> dict[str, Any]:
        data = self.cleaned_data
        offers = {
            sale.value: {
                term: data[f"{sale}_{term}"]
                for term in ("offered", *_TERMS, "fee")
                if data.get(f"{sale}_{term}") is not None
            }
            for sale in EXTRAS
        }
        return {name: 0 if data[name] is None else data[name] for name in self._own} | {
            "offers": offers
        }


class PrizesForm(KeyedForm):
    way = forms.ChoiceField(
        choices={"usual": "Automatic", "percents": "Percentages", "amounts": "Amounts"},
        widget=forms.RadioSelect,
    )
    percents = forms.CharField(
        required=False,
        label="Percentages, from first place down",
        help_text="Such as 50 30 20. They follow the pool as it grows.",
    )
    amounts = forms.CharField(
        required=False,
        label="Amounts, one on each line",
        widget=forms.Textarea(attrs={"rows": 6}),
        help_text="They must add up to the pool. If the pool changes, they keep their proportions.",
    )
    note = MoneyField(
        required=False,
        label="Round to the smallest note in the box",
        help_text="Leave blank for a round amount. Whatever is left over goes to first place.",
    )

    def __init__(self, data: Any, tournament: Tournament, prizes: list[int]) -> None:
        """`prizes` are the amounts before any bubble is paid."""
        super().__init__(data)
        self._style = self.fields["note"].style = tournament  # type: ignore[attr-defined]
        percents = tournament.ladder.get("percents", ())
        self._bubbles = tournament.ladder.get("bubbles", [])
        if self._bubbles:
            amounts = listed(money.written(amount, tournament) for amount in self._bubbles)
            self.fields["keeps_bubble"] = forms.BooleanField(
                required=False, label=f"Then pay the bubble {amounts}, off the top of these"
            )
        self.initial = {
            "keeps_bubble": True,
            "way": next((w for w in ("percents", "amounts") if w in tournament.ladder), "usual"),
            "percents": " ".join(f"{Decimal(share) / 100:f}" for share in percents),
            "amounts": "\n".join(money.as_typed(prize, tournament) for prize in prizes),
            "note": tournament.note,
        }

    def clean_percents(self) -> list[int]:
        if self.cleaned_data.get("way") != "percents":
            return []
        parts = re.split(r"[\s/;%％]+|,(?!\d)|(?<!\d),", self.cleaned_data["percents"])
        with refusal_as_error():
            # A comma between digits separates shares, unless they reach 100 only as decimals.
            typed = [
                parse_amount(n, decimal_mark=".") for part in parts for n in part.split(",") if n
            ]
            if not _makes_100(typed) and all(part.count(",") < 2 for part in parts):
                decimals = [parse_amount(p.replace(",", "."), decimal_mark=".") for p in parts if p]
                typed = decimals if _makes_100(decimals) else typed
            if not _makes_100(typed):
                raise Refusal(f"Those add up to {sum(typed)}, and not to 100.")
            return _validate_prizes([round(share * 100) for share in typed])

    def clean_amounts(self) -> list[int]:
        if self.cleaned_data.get("way") != "amounts":
            return []
        parts = re.split(r"[\n/;]", self.cleaned_data["amounts"])
        with refusal_as_error():
            return _validate_prizes(
                [money.parse(part, self._style) for part in parts if part.strip()]
            )

    @property
    def ladder(self) -> Ladder:
        ladder: Ladder = {}
        if self.cleaned_data["way"] == "percents":
            ladder["percents"] = self.cleaned_data["percents"]
        elif self.cleaned_data["way"] == "amounts":
            ladder["amounts"] = self.cleaned_data["amounts"]
        if self.cleaned_data.get("keeps_bubble"):
            ladder["bubbles"] = self._bubbles
        return ladder


def _makes_100(shares: list[Decimal]) -> bool:
    """Return whether the shares add up to 100, within 0.1 to allow for thirds.

    A share of 0 fails, because it comes from splitting a decimal such as 50,0 at its comma.
    """
    return all(shares) and abs(sum(shares, Decimal(-100))) <= Decimal("0.1")


def _validate_prizes(prizes: list[int]) -> list[int]:
    if not 0 < len(prizes) <= _MOST_PRIZES or not all(prizes):
        raise Refusal(f"List from 1 to {_MOST_PRIZES} prizes, each more than zero.")
    if prizes != sorted(prizes, reverse=True):
        raise Refusal("A worse place cannot win more. List them from first place down.")
    return prizes
