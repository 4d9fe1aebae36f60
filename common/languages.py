"""The languages that guests can read, and switching to a night's or the house's."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import NamedTuple, Protocol

from django.utils import timezone, translation

from common import catalogs
from poker import figures

ENGLISH = "en"


class Language(NamedTuple):
    name: str  # as its speakers write it
    locale: str  # its folder in locale/, and its usual way of writing figures


LANGUAGES = {
    ENGLISH: Language("English", "en"),
    "de": Language("Deutsch", "de"),
    "es": Language("Español", "es"),
    "fr": Language("Français", "fr"),
    "pt": Language("Português (Brasil)", "pt_BR"),
}
CHOICES = {key: language.name for key, language in LANGUAGES.items()}


class Room(Protocol):
    """A tournament, or the house."""

    @property
    def language(self) -> str: ...
    @property
    def locale(self) -> str: ...
    @property
    def time_zone(self) -> str: ...


def known(language: str) -> str:
    """Fall back on English. A backup from a later release may name a language that we lack."""
    return language if language in LANGUAGES else ENGLISH


@contextmanager
def with_figures_of(room: Room) -> Iterator[None]:
    """Write figures in the room's way, and times in its zone. Sentences keep their language."""
    style = figures.Style(room.locale, known(room.language), room.time_zone)
    with figures.written_as(style), timezone.override(room.time_zone):
        yield


@contextmanager
def in_language_of(room: Room) -> Iterator[None]:
    """Write sentences and figures for the room's guests."""
    with with_figures_of(room), speaking(room.language):
        yield


def speaking(language: str) -> AbstractContextManager[None]:
    """Translate sentences into this language."""
    locale = LANGUAGES[known(language)].locale
    if locale != ENGLISH:
        catalogs.load(locale)
    return translation.override(translation.to_language(locale))


def locale_in_force() -> str:
    """The locale of the language that sentences are being translated into, such as "pt_BR"."""
    return translation.to_locale(translation.get_language() or ENGLISH)
