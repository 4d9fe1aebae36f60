"""Which TVs are on. Each reports in, since a socket stays open after its TV is turned off."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import QuerySet

from common.compiled_queries import prepared
from common.transactions import writing
from tournaments.models import Television, Tournament
from tournaments.read_cache import cached

_GONE_AFTER = timedelta(seconds=95)  # static/js/es5/tv/presence.js reports every 75
_MOST = 30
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


class Connected(NamedTuple):
    device: str
    sound: bool
    tested: int


@cached
def connected(tournament: Tournament, now: datetime) -> list[Connected]:
    return list(map(Connected._make, _seen_since(tournament, now - _GONE_AFTER)))


@prepared
def _seen_since(
    tournament: Tournament, moment: datetime
) -> QuerySet[Television, tuple[str, bool, int]]:
    rows = Television.objects.filter(tournament=tournament, seen_at__gt=moment)
    return rows.values_list("device", "sound", "tested")


def report(
    tournament: Tournament, key: str, *, browser: str, sound: bool, tested: int, now: datetime
) -> None:
    device = next((name for mark, name in _DEVICES.items() if mark in browser.lower()), "TV")
    state = {"device": device, "sound": sound, "tested": tested, "seen_at": now}
    with writing():
        tournament.televisions.filter(seen_at__lte=now - _GONE_AFTER).delete()
        if tournament.televisions.exclude(key=key).count() < _MOST:
            tournament.televisions.update_or_create(key=key, defaults=state)


def leave(tournament: Tournament, key: str) -> None:
    with writing():
        tournament.televisions.filter(key=key).delete()
