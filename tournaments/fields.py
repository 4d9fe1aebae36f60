"""Form fields that several apps share."""

import contextlib
import re
from collections.abc import Iterator
from typing import Any

from django import forms

from poker.event.conduct import Sanction, parse_sanction
from poker.refusal import Refusal
from tournaments.models import new_secret

MAX_CHIPS = 10**12
_GROUPED = re.compile(r"\d{1,3}(?:([,. '’\u00a0\u202f])\d{3})(?:\1\d{3})*")


@contextlib.contextmanager
def refusal_as_error() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise forms.ValidationError(str(refusal)) from None


class ChipsField(forms.IntegerField):
    """Chips are whole, so "10,000" and "10.000" can only mean ten thousand."""

    widget = forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off"})

    def __init__(self, *, min_value: int = 1, max_value: int = MAX_CHIPS, **kwargs: Any) -> None:
        super().__init__(min_value=min_value, max_value=max_value, **kwargs)

    def to_python(self, value: Any) -> int | None:
        if isinstance(value, str):
            value = value.strip()
            if _GROUPED.fullmatch(value):
                value = re.sub(r"\D", "", value)
        return super().to_python(value)


class SanctionField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, max_length=40, **kwargs)

    def clean(self, value: Any) -> Sanction | None:
        text = super().clean(value)
        with refusal_as_error():
            return parse_sanction(text) if text else None


class KeyedForm(forms.Form):
    """A form that fills a page. Its key, made when the page was, lets a double tap act once."""

    key = forms.CharField(widget=forms.HiddenInput, initial=new_secret, max_length=100)

    @property
    def command_key(self) -> str:
        # Going back, changing something and saving again is a new command.
        return repr(sorted(item for item in self.data.items() if item[0] != "csrfmiddlewaretoken"))
