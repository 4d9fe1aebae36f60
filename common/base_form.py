"""The base of every form. It rewords Django's stock errors to say what is wrong."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError

_BY_CODE = {
    "max_length": "That is too long: it has {show_value:,} characters, and the most is "
    "{limit_value:,}.",
    "max_value": "That is too high: the most is {limit_value:,}.",
    "min_value": "That is too low: the least is {limit_value:,}.",
    "max_decimal_places": "That has too many decimal places: the most is {max}.",
    "null_characters_not_allowed": "That holds a character that cannot be stored. Type it afresh.",
    "invalid_choice": "That is not one of the choices, or is no longer. Choose again.",
    "empty": "That file is empty. Choose another.",
    "password_mismatch": "The two passwords differ. Type the same one twice.",
    "password_too_short": "That is too short: the least is {min_length} characters.",
    "password_too_common": "That password is among the first that anyone would guess.",
}
_WANTED: dict[type[forms.Field], str] = {  # a subclass before its base
    forms.FloatField: "a number",
    forms.DecimalField: "a number",
    forms.IntegerField: "a whole number",
    forms.EmailField: "an email address, such as ann@example.org",
    forms.FileField: "a file",
}


class Form(forms.Form):
    def add_error(self, field: str | None, error: Any) -> None:
        if field and isinstance(error, ValidationError):
            error = ValidationError([_reworded(e, self.fields[field]) for e in error.error_list])
        super().add_error(field, error)


class FormSet(forms.BaseFormSet):  # type: ignore[type-arg]
    default_error_messages = {
        "too_many_forms": "That is too many rows: the most is %(num)d.",
        "missing_management_form": "A part of this page did not arrive. Open it again.",
    }


def _reworded(error: ValidationError, field: forms.Field) -> ValidationError:
    # Django's messages wait to be translated, and its password checks' are told by their codes.
    is_stock = not isinstance(error.message, str) or str(error.code).startswith("password_")
    words = is_stock and _words(error, field)
    return ValidationError(words, error.code) if words else error


def _words(error: ValidationError, field: forms.Field) -> str:
    wanted = next((words for kind, words in _WANTED.items() if isinstance(field, kind)), "")
    match error.code:
        case "required" if isinstance(field, forms.ChoiceField):
            return "Nothing is chosen. Choose one."
        case "required":
            return f"This is blank. Enter {wanted}." if wanted else "This is blank. Fill it in."
        case "invalid":
            return f"That is not {wanted}." if wanted else "That cannot be read."
    return _BY_CODE.get(error.code or "", "").format_map(error.params or {})
