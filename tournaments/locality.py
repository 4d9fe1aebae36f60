"""List the currencies and time zones, and find this computer's own."""

import zoneinfo
from datetime import datetime, timedelta
from functools import cache
from typing import Any

from babel import Locale, UnknownLocaleError, default_locale
from babel.core import get_global
from babel.numbers import format_decimal, get_currency_name, get_territory_currencies
from django.conf import settings

from tournaments.models import LOCALE_CHOICES


@cache
def currencies() -> list[tuple[str, str]]:
    territories = get_global("territory_currencies")
    codes = {code for territory in territories for code in get_territory_currencies(territory)}
    return [(code, f"{code} · {get_currency_name(code, locale='en')}") for code in sorted(codes)]


@cache
def time_zones() -> list[tuple[str, str]]:
    names = sorted(zoneinfo.available_timezones() - {"localtime", "Factory"})
    return [(name, zone_name(name)) for name in names]


def zone_name(zone: str) -> str:
    return zone.replace("_", " ")


def local_defaults() -> dict[str, Any]:
    """Return a new house's settings: this computer's time zone, and the currency used there."""
    zone = settings.COMPUTER_TIME_ZONE
    return usual_in(zone if zone in dict(time_zones()) else "UTC")


def usual_in(zone: str) -> dict[str, Any]:
    """Return the zone, with its country's currency and way of writing amounts."""
    canonical = get_global("zone_aliases").get(zone, zone)
    spoken_in = (default_locale() or "").partition("_")[2]
    territory = get_global("zone_territories").get(canonical) or spoken_in
    currency = [*get_territory_currencies(territory), "USD"][0]
    return {"time_zone": zone, "currency": currency, "locale": _way_of_writing(territory)}


def keep_the_same_time(one: str, other: str, now: datetime) -> bool:
    """Whether two zones agree all through the coming year. One zone often has several names."""
    first, second = zoneinfo.ZoneInfo(one), zoneinfo.ZoneInfo(other)
    days = (now + timedelta(days=n) for n in range(366))
    return all(d.astimezone(first).utcoffset() == d.astimezone(second).utcoffset() for d in days)


def _way_of_writing(territory: str) -> str:
    try:
        marks = _sample(Locale.parse(f"und_{territory}"))
    except (ValueError, UnknownLocaleError):
        return "en"
    alike = (name for name in LOCALE_CHOICES if _sample(name) == marks)
    return next(alike, "de" if marks.endswith(",5") else "en")


def _sample(locale: Locale | str) -> str:
    """Format a sample number, with an ordinary space for any of the kinds that countries use."""
    return " ".join(format_decimal(1234.5, locale=locale).split())
