"""Write numbers in the way that is in force, which is English unless a caller has chosen another.

Hundreds of sentences hold a figure. So the way of writing is a context, as it is in `decimal`,
and not an argument of every function that can refuse something.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from decimal import ROUND_HALF_UP, Decimal, localcontext
from functools import cache
from typing import NamedTuple

from babel import Locale, numbers

NARROW_SPACE, NO_BREAK_SPACE = "\u202f", "\xa0"


class Style(NamedTuple):
    locale: str = "en"  # It gives the separators, the order of a date and the kind of clock.
    language: str = "en"  # It gives the ordinals.
    time_zone: str = "UTC"  # It gives the kind of clock for "en", which names no country.


class Marks(NamedTuple):
    group: str
    decimal: str
    percent: str  # a pattern, such as "{} %"


ENGLISH = Style()
_in_force = ContextVar("style", default=ENGLISH)


def style() -> Style:
    return _in_force.get()


@contextmanager
def written_as(chosen: Style) -> Iterator[None]:
    token = _in_force.set(chosen)
    try:
        yield
    finally:
        _in_force.reset(token)


def marks() -> Marks:
    return _marks(_in_force.get().locale)


@cache
def _marks(locale: str) -> Marks:
    percents = Locale.parse(locale).percent_formats[None]
    return Marks(
        # Our font has no narrow space.
        numbers.get_group_symbol(locale).replace(NARROW_SPACE, NO_BREAK_SPACE),
        numbers.get_decimal_symbol(locale),
        f"{percents.prefix[0]}{{}}{percents.suffix[0]}".replace(NARROW_SPACE, NO_BREAK_SPACE),
    )


def _localised(english: str) -> str:
    # Babel's format_decimal is too slow for a screen with hundreds of figures.
    locale = _in_force.get().locale
    return english if locale == "en" else english.translate(_swaps(locale))


@cache
def _swaps(locale: str) -> dict[int, str]:
    return {ord(","): _marks(locale).group, ord("."): _marks(locale).decimal}


def figure(number: float | Decimal) -> str:
    """Write a number as it is, such as 12,500 or 12.500."""
    return _localised(f"{number:,}")


def decimal(number: float | Decimal, places: int, *, trimmed: bool = False) -> str:
    """Write a number to so many places: 1,234.50 or 1.234,50. `trimmed` drops its last zeros."""
    with localcontext(rounding=ROUND_HALF_UP):
        english = f"{Decimal(str(number)):z,.{places}f}"
    return _localised(english.rstrip("0").rstrip(".") if trimmed and places else english)


def percent(number: float | Decimal, places: int | None = None) -> str:
    """Write 12.5 as 12.5% or 12,5 %. Without `places` it has as many as it needs, up to four."""
    return marks().percent.format(
        decimal(number, 4, trimmed=True) if places is None else decimal(number, places)
    )


def as_typed(number: float | Decimal) -> str:
    """Write a number for an input: in full, and with no separator but the decimal mark."""
    return _localised(f"{Decimal(str(number)).normalize():f}")


class _Figure(NamedTuple):
    number: float | Decimal

    def __format__(self, specification: str) -> str:
        return _localised(format(self.number, specification))


def filled(sentence: str, /, **values: object) -> str:
    """Like `str.format`, except that `{chips:,}` has the separator that is in force."""
    return sentence.format_map(
        {k: _Figure(v) if isinstance(v, int | float | Decimal) else v for k, v in values.items()}
    )
