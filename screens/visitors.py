"""The devices that have reached this server since it started, for the page about connecting.

They are kept in memory, so that opening a screen never writes.
"""

import threading
from datetime import datetime
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest
from django.http.request import validate_host
from django.utils import timezone

from common import network
from tournaments import televisions

_MOST = 100
# By the name of the route that opens each.
_SCREENS = {
    **dict.fromkeys(("find-tv", "tv", "tv-stream", "tv-presence"), "The TV’s page"),
    **dict.fromkeys(("dealer", "dealer-stream"), "A table’s screen"),
    **dict.fromkeys(("find", "players", "players-tab", "players-stream"), "The players’ page"),
    **dict.fromkeys(("console", "console-tab", "console-stream"), "The console"),
    **dict.fromkeys(("home", "sign-in"), "The home page"),
}
_THE_DIRECTORS_OWN = (_SCREENS["console"], _SCREENS["home"])


class Visitor(NamedTuple):
    device: str
    address: str
    screen: str
    host: str  # the name or address by which it reached this machine
    seen_at: datetime

    @property
    def is_this_computer(self) -> bool:
        return self.host in network.LOOPBACK or self.address in network.current().hosts


_visitors: dict[tuple[str, str], Visitor] = {}
_lock = threading.Lock()


def note(request: HttpRequest, host: str) -> None:
    route = request.resolver_match
    if settings.IS_PUBLIC or not (screen := route and _SCREENS.get(route.url_name or "")):
        return
    device = televisions.device_named(request.headers.get("User-Agent", "")) or "Device"
    visitor = Visitor(device, request.META.get("REMOTE_ADDR", ""), screen, host, timezone.now())
    if visitor.is_this_computer and screen in _THE_DIRECTORS_OWN:
        return
    # A phone is listed once, with its latest screen. This computer may have several windows.
    key = (visitor.address, screen if visitor.is_this_computer else "")
    with _lock:
        _visitors.pop(key, None)
        _visitors[key] = visitor
        if len(_visitors) > _MOST:
            del _visitors[next(iter(_visitors))]


def connected() -> list[Visitor]:
    """List them, the latest first, without those that came by an address that has since gone."""
    with _lock:
        visitors = list(reversed(_visitors.values()))
    hosts = [*network.current().hosts, *settings.NAMED_HOSTS]
    return [visitor for visitor in visitors if validate_host(visitor.host, hosts)]
