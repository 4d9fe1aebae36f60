"""Which TVs and tables' screens are on. Each reports in, since its socket can outlast it."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import QuerySet

from common.compiled_queries import prepared
from common.transactions import writing
from tournaments.models import Television, Tournament
from tournaments.read_cache import cached

_GONE_AFTER = timedelta(seconds=95)  # static/js/es5/presence.js reports every 75
_MOST = 30  # TVs, or screens at one table
# The first of these that is in the User-Agent header names the device.
_DEVICES = {
    "tizen": "Samsung TV",
    "web0s": "LG TV",
    "bravia": "Sony TV",
    "; aft": "Fire TV",
    "crkey": "Chromecast",
    "android": "Android device",
    "iphone": "iPhone",
    "ipad": "iPad",
    "macintosh": "Mac",
    "windows": "Windows PC",
    "x11": "Computer",
}

_Screen = tuple[int | None, str, bool, int]  # its table, and the fields of `Connected`


class Connected(NamedTuple):
    device: str
    sound: bool
    tested: int


def connected(tournament: Tournament, now: datetime) -> list[Connected]:
    """Return the TVs that are on."""
    return [Connected(*row[1:]) for row in screens(tournament, now) if row[0] is None]


def tables_with_a_screen(tournament: Tournament, now: datetime) -> set[int]:
    return {table for table, *_ in screens(tournament, now) if table is not None}


@cached
def screens(tournament: Tournament, now: datetime) -> list[_Screen]:
    return _seen_since(tournament, now - _GONE_AFTER)


@prepared
def _seen_since(tournament: Tournament, moment: datetime) -> QuerySet[Television, _Screen]:
    rows = Television.objects.filter(tournament=tournament, seen_at__gt=moment)
    return rows.values_list("table", "device", "sound", "tested")


def device_named(user_agent: str) -> str:
    return next((name for mark, name in _DEVICES.items() if mark in user_agent.lower()), "")


def report(
    tournament: Tournament,
    key: str,
    *,
    browser: str,
    sound: bool,
    tested: int,
    now: datetime,
    table: int | None = None,
) -> None:
    device = device_named(browser) or "TV"
    state = {"table": table, "device": device, "sound": sound, "tested": tested, "seen_at": now}
    with writing():
        tournament.televisions.filter(seen_at__lte=now - _GONE_AFTER).delete()
        if tournament.televisions.filter(table=table).exclude(key=key).count() < _MOST:
            tournament.televisions.update_or_create(key=key, defaults=state)


def leave(tournament: Tournament, key: str) -> None:
    with writing():
        tournament.televisions.filter(key=key).delete()
