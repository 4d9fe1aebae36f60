"""Form fields for a percentage, which people type with or without its sign."""

import re
from typing import Any

from django import forms

from common.forms.fields import refusal_as_error
from poker.amounts import parse_amount

_SIGN = re.compile(r"^[%％]|(?:[%％]|per ?cent)$", re.IGNORECASE)


def _without_its_sign(value: Any) -> Any:
    """Strip the percent sign. A sign with no number is kept, so that the field refuses it."""
    return _SIGN.sub("", value.strip()).strip() or value if isinstance(value, str) else value


class PercentField(forms.DecimalField):
    widget = forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off"})

    def to_python(self, value: Any) -> Any:
        if isinstance(value, str) and value.strip():
            with refusal_as_error():
                return parse_amount(_without_its_sign(value).replace(",", "."), decimal_mark=".")
        return super().to_python(value)
