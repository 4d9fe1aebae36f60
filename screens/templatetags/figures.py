"""Filters for chips, money, times, labels and QR codes. They are built in to every template."""

from collections.abc import Mapping
from datetime import date, datetime, time, timedelta

import segno
from django import template
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.timesince import timesince
from django.utils.translation import gettext, pgettext_lazy

from common import dates, money, phrases
from poker import figures, words
from poker.event import points
from records import spreadsheets
from tournaments.access import roles
from tournaments.words import conduct_words

_TAB_LABELS = {
    "floor": "Floor",
    "room": "Room",
    "clock": "Clock",
    "money": "Money",
    "cash": "Cash",
    "log": "Log",
    "more": "More",
    "tv": "TV",
    "tonight": pgettext_lazy("tab", "Tonight"),
    "players": pgettext_lazy("tab", "Players"),
    "levels": pgettext_lazy("tab", "Levels"),
    "rules": pgettext_lazy("tab", "Rules"),
}

register = template.Library()
register.filter("chips", figures.figure)
register.filter("money", money.written)
register.filter("ordinal", words.ordinal)
register.filter("stopped", words.stopped)
register.filter("percent", figures.percent)
register.filter("counted", words.counted)
register.filter("listed", phrases.listed)
register.filter("labelled", phrases.labelled)
register.filter("short_chips", words.short_chips)
register.filter("points", points.written)
register.filter("duration", phrases.duration)
register.filter("penalty_label", conduct_words.penalty_label)
register.filter("offence_words", conduct_words.offence_words)
register.filter("rule_words", conduct_words.rule_words)
register.filter("role_label", roles.label)


@register.filter
def tab_label(tab: str) -> str:
    """The label of a tab on the console or the players' page, from the word in its address."""
    return str(_TAB_LABELS[tab])


@register.filter
def decimal(number: float, places: int) -> str:
    """A negative number of places is the most to write, so that -1 gives 2.5, but 3 for 3.0."""
    return figures.decimal(number, abs(places), trimmed=places < 0)


@register.filter(expects_localtime=True)
def day(moment: date | None, form: str = "medium") -> str:
    """Write a date in one of the forms that common/dates.py lists."""
    return dates.written_date(moment, form) if moment else ""


@register.filter(expects_localtime=True)
def time_of_day(moment: datetime | time) -> SafeString:
    return format_html(
        '<time datetime="{}">{}</time>', f"{moment:%H:%M}", dates.written_time(moment)
    )


@register.filter
def ago(moment: datetime) -> str:
    is_new = timezone.now() - moment < timedelta(minutes=1)
    return "just now" if is_new else f"{timesince(moment, timezone.now(), depth=1)} ago"


@register.filter
def qr_code(url: str) -> SafeString:
    code = segno.make_qr(url)
    title = gettext("QR code")
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title=title))


@register.filter
def at(mapping: Mapping[object, object], key: object) -> object:
    """Look up a key that is held in a variable, which Django's dot syntax cannot do."""
    return mapping.get(key)


@register.simple_tag
def needs_local_csv() -> bool:
    """Whether to offer a second CSV file, for the country's Excel."""
    return spreadsheets.local_separator() != ","
