"""List the currencies and time zones, find this computer's own, and choose a way of writing."""

import zoneinfo
from collections.abc import Mapping
from datetime import datetime, timedelta
from functools import cache
from typing import Any

from babel import Locale, UnknownLocaleError, default_locale, localedata
from babel.core import get_global
from babel.numbers import format_decimal, get_currency_name, get_territory_currencies
from django.conf import settings

from common import computer_language, dates
from common.languages import ENGLISH, LANGUAGES, known
from tournaments.models import LOCALE_CHOICES, House, Tournament

FIGURES = ("locale", "locale_is_chosen")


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
    """Return a new house's settings, from this computer's time zone and language."""
    zone = settings.COMPUTER_TIME_ZONE
    zone = zone if zone in dict(time_zones()) else "UTC"
    language = computer_language.preferred()
    usual = usual_in(zone, language)
    is_chosen = usual["locale"] != usual_figures(language, zone)
    return usual | {"language": language, "locale_is_chosen": is_chosen}


def usual_in(zone: str, language: str = ENGLISH) -> dict[str, Any]:
    """Return the zone, with its country's currency and the way of writing figures there."""
    territory = _territory(zone)
    currency = [*get_territory_currencies(territory), "USD"][0]
    locale, local = usual_figures(language, zone), _way_of_writing(territory)
    # English also stands in for every language that has no translation, so the country decides.
    if language == ENGLISH and _sample(local) != _sample(locale):
        locale = local
    return {"time_zone": zone, "currency": currency, "locale": locale}


def usual_figures(language: str, zone: str) -> str:
    """Return the way of writing that goes with a language, as it is used in the zone's country."""
    if known(language) == ENGLISH:
        return "en"  # It fits its clock to the time zone by itself.
    own, regional = LANGUAGES[language].locale, f"{language}_{_territory(zone)}"
    if regional in LOCALE_CHOICES:
        return regional
    if not localedata.exists(regional):
        return own
    ways = (name for name in (own, *LOCALE_CHOICES) if name.partition("_")[0] == language)
    return next((name for name in ways if _sample(name) == _sample(regional)), own)


def with_figures(owner: House | Tournament, values: Mapping[str, Any]) -> dict[str, Any]:
    """Add to a change of settings what it means for the way of writing figures.

    The figures follow the language until they are chosen. Unless `values` says whether they are,
    any new way of writing counts as chosen, apart from the one that goes with the language.
    """
    if not values.keys() & {"language", *FIGURES}:
        return dict(values)
    language = values.get("language", owner.language)
    usual = usual_figures(language, values.get("time_zone", owner.time_zone))
    locale, is_chosen = values.get("locale", owner.locale), owner.locale_is_chosen
    if locale != owner.locale:
        return {"locale_is_chosen": locale != usual, **values}
    is_chosen = values.get("locale_is_chosen", is_chosen)
    if not is_chosen and (language != owner.language or owner.locale_is_chosen):
        locale = usual
    return {**values, "locale": locale, "locale_is_chosen": is_chosen}


def keep_the_same_time(one: str, other: str, now: datetime) -> bool:
    """Whether two zones agree all through the coming year. One zone often has several names."""
    first, second = zoneinfo.ZoneInfo(one), zoneinfo.ZoneInfo(other)
    days = (now + timedelta(days=n) for n in range(366))
    return all(d.astimezone(first).utcoffset() == d.astimezone(second).utcoffset() for d in days)


def _territory(zone: str) -> str:
    return dates.country_of(zone) or (default_locale() or "").partition("_")[2]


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
