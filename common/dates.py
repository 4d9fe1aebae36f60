"""Write dates and times of day.

The way of writing that is in force gives a date's order and the kind of clock. The names of days
and months are in the language that is in force, so an English page never has a German month.
"""

import re
from datetime import date, datetime, time
from functools import cache, lru_cache

from babel import Locale, localedata
from babel.core import get_global
from babel.dates import format_date, format_time

from common import languages
from poker import figures

# Each form's skeleton in CLDR, and its pattern in English when the day comes first.
FORMS = {
    "short": ("MMMd", "d MMM"),
    "short_year": ("yMMMd", "d MMM yy"),
    "medium": ("yMMMd", "d MMM y"),
    "long": ("yMMMMd", "d MMMM y"),
    "weekday": ("E", "EEEE"),
    "weekday_short": ("MMMEd", "EEE d MMM"),
    "weekday_medium": ("yMMMEd", "EEE d MMM y"),
    "weekday_long": ("MMMMEd", "EEEE d MMMM"),
    "full": ("", "EEEE d MMMM y"),
}
_NO_COUNTRY = "en"  # Its dates have the day first, and its clock is the one of its time zone.


def written_date(day: date, form: str = "medium") -> str:
    """Write a date in one of the `FORMS`, such as 5 Mar 2027 or 5. März 2027."""
    names = languages.locale_in_force()
    return format_date(day, _date_pattern(form, figures.style().locale, names), names)


@cache
def _date_pattern(form: str, way: str, names: str) -> str:
    skeleton, day_first = FORMS[form]
    # A pattern can hold words, as in "5 de marzo", so it must be in the language of the names.
    locale = Locale.parse(names)
    if locale.language == languages.ENGLISH and not _has_month_first(way):
        return day_first
    if not skeleton:
        return str(locale.date_formats["full"].pattern)
    pattern = str(locale.datetime_skeletons[skeleton].pattern)
    for field in re.findall("EEEE|yy", day_first):
        pattern = re.sub(f"{field[0]}+|ccc" if field == "EEEE" else "y+", field, pattern)
    return pattern


def _has_month_first(way: str) -> bool:
    return way != _NO_COUNTRY and Locale.parse(way).date_formats["short"].pattern[0] == "M"


def numeric_pattern() -> str:
    """CLDR's pattern for a date in figures, padded in full, such as "dd.MM.yyyy"."""
    style = figures.style()
    locale = Locale.parse(with_country(style.locale, style.time_zone))
    pattern = re.sub("y+", "yyyy", locale.date_formats["short"].pattern)
    return re.sub("d+", "dd", re.sub("M+", "MM", pattern))


def written_time(moment: datetime | time | str) -> str:
    """Write a time of day, or a stored "21:05", as 21:05 or 9:05 pm. Its time zone is kept."""
    moment = time.fromisoformat(moment) if isinstance(moment, str) else moment
    return _written_time(moment.hour, moment.minute, clock_pattern())


@lru_cache(maxsize=2048)
def _written_time(hour: int, minute: int, pattern: str) -> str:
    return format_time(time(hour, minute), pattern, locale="en").lower()


def has_twelve_hour_clock() -> bool:
    return "a" in clock_pattern()


def clock_pattern() -> str:
    """CLDR's pattern for a time of day, such as "HH:mm" or "h:mm a"."""
    style = figures.style()
    return _clock_pattern(style.locale, style.time_zone)


@cache
def _clock_pattern(way: str, time_zone: str) -> str:
    pattern = Locale.parse(with_country(way, time_zone)).time_formats["short"].pattern
    return str(pattern).replace(figures.NARROW_SPACE, " ")


def with_country(way: str, time_zone: str) -> str:
    """Give plain "en" the country of its time zone. Britain stands in where CLDR knows none."""
    if way != _NO_COUNTRY:
        return way
    country = country_of(time_zone)
    return f"en_{country}" if country.isalpha() and localedata.exists(f"en_{country}") else "en_GB"


def country_of(time_zone: str) -> str:
    """Return the code of the zone's country, or "" if it has none, as UTC has not."""
    zone = get_global("zone_aliases").get(time_zone, time_zone)
    country = str(get_global("zone_territories").get(zone, ""))
    return "" if country == "ZZ" else country  # That is CLDR's code for no country.
