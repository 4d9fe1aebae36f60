"""Sentences that guests may read in their own language.

This package holds their English, which the command line prints. A page passes in a catalogue,
such as Django's, to have them translated.
"""

from gettext import NullTranslations
from typing import NamedTuple, Protocol

from poker.refusal import Refusal


class Catalog(Protocol):
    def pgettext(self, context: str, message: str, /) -> str: ...


ENGLISH: Catalog = NullTranslations()


class Message(NamedTuple):
    context: str
    english: str

    def say(self, catalog: Catalog, /, **values: object) -> str:
        return catalog.pgettext(self.context, self.english) % values


def pgettext_noop(context: str, english: str) -> Message:
    """Mark a message, so that it is collected for translation."""
    return Message(context, english)


class TranslatableRefusal(Refusal):
    def __init__(self, message: Message, **values: object) -> None:
        super().__init__(message.say(ENGLISH, **values))
        self._message, self._values = message, values

    def say(self, catalog: Catalog) -> str:
        return self._message.say(catalog, **self._values)


def said(refusal: Refusal, catalog: Catalog) -> str:
    """Word a refusal, in English if it has no translation."""
    return refusal.say(catalog) if isinstance(refusal, TranslatableRefusal) else str(refusal)
