"""Lists and durations in the language that is in force. `poker.words` has the English ones."""

from collections.abc import Iterable

from babel.lists import format_list
from babel.units import format_unit
from django.utils.translation import gettext

from common import languages
from poker import words


def listed(items: Iterable[str]) -> str:
    """Join as "Ann, Bo and Cy" or "Ann, Bo und Cy"."""
    locale = languages.locale_in_force()
    if locale == languages.ENGLISH:
        return words.listed(items)
    return format_list([str(item) for item in items], locale=locale)


def duration(minutes: int) -> str:
    """Such as "2 h 5 min" or "2 Std. 5 Min."."""
    locale = languages.locale_in_force()
    if locale == languages.ENGLISH:
        return words.duration(minutes)
    hours, rest = divmod(minutes, 60)
    parts = [(hours, "hour")] if hours else []
    parts += [(rest, "minute")] if rest or not hours else []
    written = " ".join(
        format_unit(n, f"duration-{unit}", "short", locale=locale) for n, unit in parts
    )
    return " ".join(written.split())  # Our font has no narrow space.


def labelled(label: str, text: str) -> str:
    """Join with a colon, which has a space before it in French."""
    return gettext("%(label)s: %(text)s") % {"label": label, "text": text}
