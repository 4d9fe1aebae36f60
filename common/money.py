"""Format and parse money, which is stored as an integer in the currency's minor unit."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple, Protocol

from babel import Locale, numbers

from poker import figures
from poker.amounts import parse_amount, require_short
from poker.refusal import Refusal

_MOST = 10**9
# Short words for money that CLDR's English has no symbol for.
_LOCAL_UNITS = ("kr", "kč", "zł", "ft", "fr", "lei", "r", "rs", "rm")


class Style(Protocol):
    """Anything with a currency and a locale, such as a tournament."""

    @property
    def currency(self) -> str: ...
    @property
    def locale(self) -> str: ...


class Currency(NamedTuple):
    currency: str
    locale: str = "en"


def unit(style: Style) -> int:
    """One dollar, euro or yen, in the minor unit."""
    return int(10 ** numbers.get_currency_precision(style.currency))


def written(amount: int, style: Style) -> str:
    """Format an amount, such as $20 or 12,50 €. A whole amount has no decimal places."""
    text = _written(amount, Currency(style.currency, style.locale))
    if figures.style() is figures.ENGLISH:  # A JSON message keeps the space that it always had.
        return text
    return text.replace(figures.NARROW_SPACE, figures.NO_BREAK_SPACE)


@lru_cache(maxsize=1024)
def _written(amount: int, style: Currency) -> str:
    pattern = Locale.parse(style.locale).currency_formats["standard"].pattern
    is_whole = amount % unit(style) == 0
    return numbers.format_currency(
        Decimal(amount) / unit(style),
        style.currency,
        pattern.replace(".00", "") if is_whole else pattern,
        locale=style.locale,
        currency_digits=not is_whole,
    )


def as_typed(amount: int | None, style: Style) -> str:
    """Format an amount for an input, so that `parse` reads it back unchanged."""
    if amount is None:
        return ""
    whole, part = divmod(amount, unit(style))
    places = numbers.get_currency_precision(style.currency)
    return (
        f"{whole}{numbers.get_decimal_symbol(style.locale)}{part:0{places}}" if part else str(whole)
    )


def parse(text: str, style: Style) -> int:
    places = numbers.get_currency_precision(style.currency)
    mark = numbers.get_decimal_symbol(style.locale) if places else None
    amount = parse_amount(without_its_unit(text, style), decimal_mark=mark)
    typed_places = -int(amount.as_tuple().exponent)
    if typed_places == 3 and places < 3 and 1 <= amount < 1000:
        large = int(amount * 1000)
        advice = f"For {written(large * unit(style), style)}, type {large}."
        raise Refusal(f'"{text.strip()}" could mean two amounts. {advice}')
    if amount * unit(style) % 1:
        if places:
            raise Refusal(f"Amounts in {style.currency} have {places} decimal places.")
        raise Refusal(f"Amounts in {style.currency} have no decimal places.")
    if amount > _MOST:
        raise Refusal(f"That is more than {written(_MOST * unit(style), style)}. Check the zeros.")
    return int(amount * unit(style))


def without_its_unit(text: str, style: Style) -> str:
    """Strip a currency's sign or code from either end. Refuse a sign that is plainly another's."""
    require_short(text)
    symbol = numbers.get_currency_symbol(style.currency, style.locale)
    shown = r"\s".join(map(re.escape, symbol.split()))
    text = re.sub(rf"^{shown}(?=\s*\d)|(?<=\d)\s+{shown}$", "", text.strip())
    ours = numbers.get_currency_symbol(style.currency, "en")
    signs = {c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c) == "Sc"}
    our_signs = {c for c in ours if unicodedata.category(c) == "Sc"}
    if signs - our_signs and (our_signs or signs & set("€£")):
        raise Refusal(f'"{text.strip()[:30]}" is not in {style.currency}.')
    bare = "".join(c for c in unicodedata.normalize("NFKC", text) if c not in signs).strip()
    letters = "".join(filter(str.isalpha, ours))
    words = "|".join(filter(None, (style.currency, letters, style.currency[:2], *_LOCAL_UNITS)))
    return re.sub(
        rf"(?i)^(?:{words})\b\.?|^(?:{words})(?=\d)|(?<![a-z])(?:{words})\.?$|[.,]-$", "", bare
    )
