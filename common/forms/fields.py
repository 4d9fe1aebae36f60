"""Form fields that several apps share."""

import contextlib
import re
from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone, translation
from django.utils.translation import gettext

from common import money
from poker.amounts import parse_chips, split_chips
from poker.event.conduct import Sanction, parse_sanction
from poker.figures import figure
from poker.files.names import one_line, parse_names
from poker.hand.cards import Card, parse_cards
from poker.messages import said
from poker.refusal import Refusal

MAX_CHIPS = 10**12
_ORDINAL = re.compile(r"([0-9]+)(?:st|nd|rd|th|er?|\.?[º°])", re.IGNORECASE)
_MOST_IDS = 10_000  # PostgreSQL takes 65,535 values in a query.


@contextlib.contextmanager
def refusal_as_error() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise forms.ValidationError(said(refusal, translation)) from None


class ChipsField(forms.IntegerField):
    """Chips are whole, so "10,000", "10.000" and "10k" can only mean ten thousand."""

    widget = forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off"})

    def __init__(self, *, min_value: int = 1, max_value: int = MAX_CHIPS, **kwargs: Any) -> None:
        super().__init__(min_value=min_value, max_value=max_value, **kwargs)

    def to_python(self, value: Any) -> int | None:
        if isinstance(value, str) and value.strip():
            with refusal_as_error():
                return parse_chips(value)
        return super().to_python(value)


class PlaceField(ChipsField):
    """A finishing place, which may be typed as a page shows it: 3rd, 3., 3.º or 3e."""

    def to_python(self, value: Any) -> int | None:
        found = _ORDINAL.fullmatch(value.strip()) if isinstance(value, str) else None
        return super().to_python(found[1] if found else value)


class MoneyField(forms.CharField):
    """An amount in the currency's minor unit. Its form must set `style` before using it."""

    widget = forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off"})
    style: money.Style

    def prepare_value(self, value: Any) -> Any:
        return money.as_typed(value, self.style) if isinstance(value, int) else value

    def clean(self, value: Any) -> int | None:
        text = super().clean(self.prepare_value(value))
        with refusal_as_error():
            return money.parse(text, self.style) if text else None


class LineField(forms.CharField):
    """One line of text, with its spaces and Unicode normalised."""

    def to_python(self, value: Any) -> str:
        text = " ".join((super().to_python(value) or "").split())
        # Normalising a long text can take seconds, and joins at most four characters into one.
        is_far_too_long = self.max_length is not None and len(text) > 4 * self.max_length
        return text if is_far_too_long else self.normalised(text)

    def normalised(self, text: str) -> str:
        return one_line(text)


class IdsField(forms.Field):
    """A list of ids, from ticked boxes, a JSON list or comma-separated text."""

    widget = forms.MultipleHiddenInput

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)

    def to_python(self, value: Any) -> list[int]:
        items = value if isinstance(value, list) else [] if value is None else [value]
        parts = [part for item in items for part in str(item).split(",") if part]
        return list(dict.fromkeys(_ids(parts)))


class _ByEntry(forms.Widget):
    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        prefix = f"{name}-"
        typed = {key.removeprefix(prefix): data[key] for key in data if key.startswith(prefix)}
        return typed or data.get(name) or {}


class ByEntryField(forms.Field):
    """Text by entry id, from inputs named like `stacks-7` or a JSON object. Blanks are dropped."""

    widget = _ByEntry

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)

    def to_python(self, value: Any) -> dict[int, str]:
        if not isinstance(value, dict):
            raise forms.ValidationError('Send an object by entry, such as {"7": 5000}.', "invalid")
        texts = ["" if item is None else str(item).strip() for item in value.values()]
        return {entry: text for entry, text in zip(_ids(list(value)), texts, strict=True) if text}


def _ids(texts: list[str]) -> list[int]:
    if len(texts) > _MOST_IDS:
        raise forms.ValidationError(f"That is more than {figure(_MOST_IDS)} ids.", "invalid")
    for text in texts:
        if not re.fullmatch(r"\s*[0-9]{1,18}\s*", text):
            raise forms.ValidationError(f"{text[:20]} is not an id.", "invalid")
    return list(map(int, texts))


class SanctionField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, max_length=40, **kwargs)

    def clean(self, value: Any) -> Sanction | None:
        text = super().clean(value)
        with refusal_as_error():
            return parse_sanction(text) if text else None


class NamesField(forms.CharField):
    widget = forms.Textarea(attrs={"rows": 6, "autocapitalize": "words", "spellcheck": "false"})

    def clean(self, value: Any) -> list[str]:
        with refusal_as_error():
            names = parse_names(super().clean(value))
        self.validate(names)
        return names


class CardsField(forms.CharField):
    def __init__(self, *, most: int, **kwargs: Any) -> None:
        super().__init__(required=False, max_length=200, **kwargs)
        self.most = most

    def clean(self, value: Any) -> tuple[Card, ...]:
        with refusal_as_error():
            cards = parse_cards(super().clean(value))
        if len(cards) > self.most:
            too_many = gettext("That is %(count)s cards, and the most is %(most)s.")
            raise forms.ValidationError(too_many % {"count": len(cards), "most": self.most})
        return cards


class AmountsField(forms.CharField):
    """Several amounts, such as "600, 1,600" or "1000 + 2x500"."""

    def clean(self, value: Any) -> tuple[int, ...]:
        count_field = ChipsField(max_value=100, error_messages=self.error_messages)
        amount_field = ChipsField(error_messages=self.error_messages)
        amounts: list[int] = []
        text = re.sub(r"\s*[x×*]\s*", "x", super().clean(value))
        with refusal_as_error():
            words = split_chips(text)
        for word in words:
            times, _, amount = word.rpartition("x")
            count = count_field.clean(times or 1)
            amounts += [amount_field.clean(amount)] * count
        return tuple(amounts)


class PastDayField(forms.DateField):
    """The day on which a night was played, which is today at the latest in its time zone."""

    widget = forms.DateInput(attrs={"type": "date"}, format="%Y-%m-%d")
    input_formats = ["%Y-%m-%d"]
    first_year = 1970

    def __init__(self, time_zone: str) -> None:
        required = "Choose the day on which it was played."
        super().__init__(label="Date", error_messages={"required": required})
        self.time_zone = time_zone

    def validate(self, value: date) -> None:
        super().validate(value)
        if value > timezone.localdate(timezone=ZoneInfo(self.time_zone)):
            raise forms.ValidationError("That day has not come yet.")
        if value.year < self.first_year:
            raise forms.ValidationError(f"That is before {self.first_year}. Check the year.")
