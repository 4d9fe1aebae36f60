"""The form that changes the prizes: the shares, and each place's fixed amount and words."""

import re
from decimal import Decimal
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

from django import forms

from common import money
from common.forms.edit_form import KeyedForm
from common.forms.fields import LineField, MoneyField, refusal_as_error
from poker.amounts import parse_amount
from poker.event import fixed_prizes
from poker.figures import as_typed, figure
from poker.refusal import Refusal
from poker.words import listed, ordinal, stopped
from tournaments.models import Tournament
from tournaments.models.json_types import Ladder

_MOST_PRIZES = 500
_PLACES = range(1, 31)  # those that can have a fixed amount or words
_PLACES_IN_SIGHT = 5
_LONGEST_WORDS = 60
_T = TypeVar("_T")


class _Row(NamedTuple):
    place: int
    fixed: forms.BoundField
    words: forms.BoundField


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
            "percents": " ".join(as_typed(Decimal(share) / 100) for share in percents),
            "amounts": "\n".join(money.as_typed(prize, tournament) for prize in prizes),
            "note": tournament.note,
        }
        fixed, words = tournament.ladder.get("fixed", []), tournament.ladder.get("words", [])
        self.initial |= {f"fixed_{place}": n or None for place, n in enumerate(fixed, start=1)}
        self.initial |= {f"words_{place}": text for place, text in enumerate(words, start=1)}
        for place in _PLACES:
            self._add_place(place)

    def _add_place(self, place: int) -> None:
        fixed = MoneyField(required=False, label=f"The fixed amount for {ordinal(place)}")
        fixed.style = self._style
        words = LineField(
            required=False, max_length=_LONGEST_WORDS, label=f"What else {ordinal(place)} wins"
        )
        self.fields |= {f"fixed_{place}": fixed, f"words_{place}": words}

    @property
    def top_places(self) -> list[_Row]:
        return self._rows()[:_PLACES_IN_SIGHT]

    @property
    def lower_places(self) -> list[_Row]:
        return self._rows()[_PLACES_IN_SIGHT:]

    @property
    def last_place_used(self) -> int:
        used = (row.place for row in self._rows() if row.fixed.value() or row.words.value())
        return max(used, default=0)

    def _rows(self) -> list[_Row]:
        return [_Row(place, self[f"fixed_{place}"], self[f"words_{place}"]) for place in _PLACES]

    def clean(self) -> None:
        fixed = self._fixed()
        places = [place for place, amount in enumerate(fixed, start=1) if amount]
        for better, worse in pairwise(places):
            if fixed[worse - 1] > fixed[better - 1]:
                error = stopped(f"{ordinal(worse)} cannot win more than {ordinal(better)}")
                self.add_error(f"fixed_{worse}", error)
        above = fixed_prizes.sharing(fixed, len(fixed))
        if (percents := self.cleaned_data.get("percents")) and len(percents) < len(above):
            self.add_error(
                "percents",
                f"That leaves nothing for {ordinal(above[len(percents)] + 1)}, although "
                f"{ordinal(len(fixed))} has a fixed prize. Give {len(above)} percentages or more.",
            )

    def _fixed(self) -> list[int]:
        if self.cleaned_data.get("way") == "amounts":  # Those already say what each place wins.
            return []
        return _trimmed([self.cleaned_data.get(f"fixed_{place}") or 0 for place in _PLACES])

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
                raise Refusal(f"Those add up to {figure(sum(typed))}, and not to 100.")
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
        if fixed := self._fixed():
            ladder["fixed"] = fixed
        if words := _trimmed([self.cleaned_data[f"words_{place}"] for place in _PLACES]):
            ladder["words"] = words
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


def _trimmed(values: list[_T]) -> list[_T]:
    """The values down to the last that is not blank."""
    return values[: max((place for place, value in enumerate(values, 1) if value), default=0)]
