"""Between the integers that are stored and the amounts that people read and type."""

from decimal import Decimal
from functools import lru_cache

from babel.numbers import format_currency, get_currency_precision

from poker.refusal import Refusal


def to_major(amount: int, currency: str) -> Decimal:
    major = Decimal(amount).scaleb(-get_currency_precision(currency))
    return Decimal(int(major)) if major == int(major) else major


def to_minor(amount: Decimal, currency: str) -> int:
    places = get_currency_precision(currency)
    minor = amount.scaleb(places)
    if minor != int(minor):
        raise Refusal(f"Amounts in {currency} have {places or 'no'} decimal places.")
    return int(minor)


@lru_cache(maxsize=1024)
def written(amount: int, currency: str) -> str:
    """Such as $20 or €12.50: whole amounts go without their zeros."""
    major = to_major(amount, currency)
    if major == int(major):
        return format_currency(major, currency, "¤#,##0", locale="en", currency_digits=False)
    return format_currency(major, currency, locale="en")
