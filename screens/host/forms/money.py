"""Forms for rebuys and other sales, bounties and fees."""

from typing import Any

from django import forms

from common import money
from common.forms.edit_form import KeyedForm
from common.forms.fields import ChipsField, MoneyField
from common.forms.percent_fields import PercentField
from poker.event import chips, final_stacks
from poker.event.offers import ENTRIES, EXTRAS, Sale
from poker.figures import as_typed, figure
from tournaments import levels
from tournaments.models import Tournament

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
        self._chips = chips.in_use(tournament.schedule, tournament.chips)
        self._own = [name for name in self.fields if name != "key"]
        self.initial = {name: getattr(tournament, name) or None for name in self._own}
        self.initial["season_cut"] = (
            as_typed(tournament.season_cut) if tournament.season_cut else None
        )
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

    def clean_early_bonus(self) -> int | None:
        bonus: int | None = self.cleaned_data["early_bonus"]
        if bonus and bonus != self.initial["early_bonus"] and not chips.can_pay(bonus, self._chips):
            near = final_stacks.payable(bonus, self._chips)
            raise forms.ValidationError(
                f"Your chips cannot make {figure(bonus)}. Try {figure(near)}, "
                "or list a smaller chip among your chips first."
            )
        return bonus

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
