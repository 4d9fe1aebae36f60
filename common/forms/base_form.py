"""The base of every form, and the `error_messages` that replace Django's default ones."""

from typing import Any

from django import forms

from poker.figures import filled


class _Formatted(str):
    """A message in `str.format` style. Django uses `%`, which cannot write 5000 as 5,000."""

    def __mod__(self, params: Any) -> str:
        return filled(self, **params)


_NUMBER = {"required": "This is blank. Enter a number.", "invalid": "That is not a number."}
_ERROR_MESSAGES: dict[type, dict[str, str]] = {
    forms.Field: {
        "required": "This is blank. Fill it in.",
        "invalid": "That cannot be read.",
        "max_value": _Formatted("That is too high: the most is {limit_value:,}."),
        "min_value": _Formatted("That is too low: the least is {limit_value:,}."),
    },
    forms.CharField: {
        "max_length": _Formatted(
            "That is too long: it has {show_value:,} characters, and the most is {limit_value:,}."
        ),
        "null_characters_not_allowed": (
            "That holds a character that cannot be stored. Type it again."
        ),
    },
    forms.EmailField: {
        "required": "This is blank. Enter an email address, such as ann@example.org.",
        "invalid": "That is not an email address, such as ann@example.org.",
    },
    forms.IntegerField: {
        "required": "This is blank. Enter a whole number.",
        "invalid": "That is not a whole number.",
    },
    forms.FloatField: _NUMBER,
    forms.DecimalField: {
        **_NUMBER,
        "max_decimal_places": "That has too many decimal places: the most is %(max)s.",
    },
    forms.ChoiceField: {
        "required": "Nothing is chosen. Choose one.",
        "invalid_choice": "That is not one of the choices, or is no longer. Choose again.",
    },
    forms.FileField: {
        "required": "No file is chosen. Choose one.",
        "invalid": "That is not a file.",
        "empty": "That file is empty. Choose another.",
    },
}


class Form(forms.Form):
    def full_clean(self) -> None:
        """Set the messages here, since many forms add fields after `__init__` has run."""
        for field in self.fields.values():
            # A field's own messages win. They are strings, where Django's are lazy translations.
            own = {code: text for code, text in field.error_messages.items() if type(text) is str}
            for field_class in reversed(type(field).__mro__):
                field.error_messages |= _ERROR_MESSAGES.get(field_class, {})
            field.error_messages |= own
        super().full_clean()


class FormSet(forms.BaseFormSet):  # type: ignore[type-arg]
    default_error_messages = {
        "too_many_forms": "That is too many rows: the most is %(num)d.",
        "missing_management_form": "A part of this page did not arrive. Open it again.",
    }
