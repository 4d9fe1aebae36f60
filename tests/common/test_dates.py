"""Dates, times of day, lists and durations in each way of writing and each language."""

from datetime import date, time
from zoneinfo import available_timezones

import pytest

from common import dates, languages, phrases
from poker.figures import Style, written_as

DAY = date(2027, 3, 5)


@pytest.mark.parametrize(
    ("way", "language", "form", "expected"),
    [
        ("en", "en", "full", "Friday 5 March 2027"),
        ("en_GB", "en", "weekday_short", "Fri 5 Mar"),
        ("en_US", "en", "full", "Friday, March 5, 2027"),
        ("en_US", "en", "weekday_long", "Friday, March 5"),
        ("de", "en", "long", "5 March 2027"),
        ("es", "en", "long", "5 March 2027"),
        ("de", "de", "full", "Freitag, 5. März 2027"),
        ("de", "de", "short_year", "5. März 27"),
        ("en", "de", "weekday", "Freitag"),
        ("fr", "fr", "weekday_long", "vendredi 5 mars"),
        ("es", "es", "long", "5 de marzo de 2027"),
        ("pt_BR", "pt", "weekday_long", "sexta-feira, 5 de março"),
    ],
)
def test_a_date(way, language, form, expected):
    with written_as(Style(way)), languages.speaking(language):
        assert dates.written_date(DAY, form) == expected


@pytest.mark.parametrize("language", languages.LANGUAGES)
def test_every_language_has_every_form(language):
    with written_as(Style("en_US")), languages.speaking(language):
        written = [dates.written_date(DAY, form) for form in dates.FORMS]
    assert [text.count("5") for text in written] == [form != "weekday" for form in dates.FORMS]


@pytest.mark.parametrize(
    ("way", "zone", "expected"),
    [
        ("en", "Europe/London", "21:05"),
        ("en", "UTC", "21:05"),
        ("en", "America/Chicago", "9:05 pm"),
        ("en", "Asia/Kolkata", "9:05 pm"),
        ("en_GB", "America/Chicago", "21:05"),
        ("en_US", "Europe/London", "9:05 pm"),
        ("de", "America/Chicago", "21:05"),
    ],
)
def test_a_time_of_day(way, zone, expected):
    with written_as(Style(way, time_zone=zone)):
        assert dates.written_time(time(21, 5)) == expected


def test_every_time_zone_has_a_country():
    assert all(dates.with_country("en", zone).startswith("en_") for zone in available_timezones())


@pytest.mark.parametrize(
    ("language", "names", "length"),
    [
        ("en", "Ann, Bo and Cy", "2 h 5 min"),
        ("de", "Ann, Bo und Cy", "2 Std. 5 Min."),
        ("fr", "Ann, Bo et Cy", "2 h 5 min"),
    ],
)
def test_lists_and_durations(language, names, length):
    with languages.speaking(language):
        assert (phrases.listed(["Ann", "Bo", "Cy"]), phrases.duration(125)) == (names, length)
        assert phrases.listed([]) == ""
