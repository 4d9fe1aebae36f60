"""Currencies and time zones: those that there are, and this computer's own."""

import zoneinfo
from functools import cache
from typing import Any

import tzlocal
from babel import Locale, UnknownLocaleError, default_locale
from babel.core import get_global
from babel.numbers import format_decimal, get_currency_name, get_territory_currencies

from tournaments.models import LOCALE_CHOICES


@cache
def currencies() -> list[tuple[str, str]]:
    territories = get_global("territory_currencies")
    codes = {code for territory in territories for code in get_territory_currencies(territory)}
    return [(code, f"{code} · {get_currency_name(code, locale='en')}") for code in sorted(codes)]


@cache
def time_zones() -> list[tuple[str, str]]:
    names = sorted(zoneinfo.available_timezones() - {"localtime", "Factory"})
    return [(name, name.replace("_", " ")) for name in names]


def local_defaults() -> dict[str, Any]:
    """What a first tournament starts from: this computer's time zone, and the money used there."""
    try:
        zone = tzlocal.get_localzone_name() or "UTC"
    except (LookupError, ValueError, OSError):
        zone = "UTC"
    canonical = get_global("zone_aliases").get(zone, zone)
    spoken_in = (default_locale() or "").partition("_")[2]
    territory = get_global("zone_territories").get(canonical) or spoken_in
    currency = [*get_territory_currencies(territory), "USD"][0]
    return {"time_zone": zone, "currency": currency, "locale": _way_of_writing(territory)}


def _way_of_writing(territory: str) -> str:
    try:
        marks = format_decimal(1234.5, locale=Locale.parse(f"und_{territory}"))
    except (ValueError, UnknownLocaleError):
        return "en"
    return next((n for n in LOCALE_CHOICES if format_decimal(1234.5, locale=n) == marks), None) or (
        "de" if marks.endswith(",5") else "en"
    )
