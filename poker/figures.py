"""Write numbers in the way that is in force, which is English unless a caller has chosen another.

Hundreds of sentences hold a figure. So the way of writing is a context, as it is in `decimal`,
and not an argument of every function that can refuse something.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import NamedTuple

from babel.numbers import get_group_symbol


class Style(NamedTuple):
    locale: str = "en"  # It gives the separators, and the order of a date.
    language: str = "en"  # It gives the ordinals, and the names of days and months.


_ENGLISH = Style()
_in_force = ContextVar("style", default=_ENGLISH)


def style() -> Style:
    return _in_force.get()


@contextmanager
def written_as(chosen: Style) -> Iterator[None]:
    token = _in_force.set(chosen)
    try:
        yield
    finally:
        _in_force.reset(token)


def figure(number: int) -> str:
    """Write a whole number, such as 12,500 or 12.500."""
    # Babel's format_decimal is too slow for a screen with hundreds of figures.
    return f"{number:,}".replace(",", _group_symbol(style().locale))


@cache
def _group_symbol(locale: str) -> str:
    return get_group_symbol(locale)
