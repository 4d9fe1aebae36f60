"""Change the language that a night's guests read."""

from typing import TypedDict

from django import forms

from common import languages
from common.forms.base_form import Form
from poker.refusal import Refusal
from tournaments import locality
from tournaments.commands.context import Context
from tournaments.commands.journal import followed_by
from tournaments.commands.registry import FLOOR, command
from tournaments.commands.wording import Wording
from tournaments.models import Command


class LanguageForm(Form):
    language = forms.ChoiceField(choices=languages.CHOICES)


class LanguageChange(TypedDict):
    language: str
    language_before: str
    locale_before: str


def undo_language(context: Context, command: Command, details: LanguageChange) -> None:
    if followed_by(command, "set_language"):
        raise Refusal("The language has been changed again since. Undo the later change first.")
    _change(context, details["language_before"])
    if not followed_by(command, "edit_settings", details__before__has_any_keys=locality.FIGURES):
        context.tournament.locale = details["locale_before"]


def _sentence(details: LanguageChange, say: Wording) -> str:
    return f"The guests now read {languages.CHOICES[languages.known(details['language'])]}"


@command(
    "set_language",
    form=LanguageForm,
    undo=undo_language,
    describe=_sentence,
    roles=FLOOR,
    public=True,
)
def set_language(context: Context, *, language: str) -> LanguageChange:
    night = context.tournament
    details = LanguageChange(
        language=language, language_before=night.language, locale_before=night.locale
    )
    _change(context, language)
    return details


def _change(context: Context, language: str) -> None:
    for name, value in locality.with_figures(context.tournament, {"language": language}).items():
        setattr(context.tournament, name, value)
