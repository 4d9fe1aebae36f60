"""The rate limiter. It counts each client's recent events, such as wrong passwords."""

import ipaddress
import threading
from datetime import datetime, timedelta
from typing import Protocol

from django.core.cache import cache
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from common.tokens import new_secret


class Store(Protocol):
    """Where a limit keeps its events. A key stands for a client, and begins its events' ids."""

    def events(self, key: str) -> dict[str, datetime]: ...
    def add(self, key: str, event_id: str, at: datetime, period: timedelta) -> None:
        """Record the event, and forget those that are more than `period` away from it."""


class CacheStore:
    """Django's cache, in this process's memory. It costs no query, and works on a full disk."""

    _lock = threading.Lock()

    def events(self, key: str) -> dict[str, datetime]:
        return dict(cache.get(key, {}))

    def add(self, key: str, event_id: str, at: datetime, period: timedelta) -> None:
        with self._lock:
            recent = {old: t for old, t in self.events(key).items() if abs(at - t) < period}
            cache.set(key, recent | {event_id: at}, period.total_seconds())


class RateLimit:
    """Allows each client at most `most` events in any `period`."""

    def __init__(
        self, name: str, *, most: int, period: timedelta, store: Store | None = None
    ) -> None:
        self.name, self.most, self.period = name, most, period
        self._store = store or CacheStore()

    def count(self, client: object) -> int:
        now, events = timezone.now(), self._store.events(_digest(self.name, client))
        # Events far in the future are left out too, so setting the clock back prolongs no wait.
        return sum(abs(now - at) < self.period for at in events.values())

    def is_full(self, client: object) -> bool:
        return self.count(client) >= self.most

    def add(self, client: object, event: object = None) -> str:
        """Count an event, and return its id. Repeats of one `event`, such as a code, count once."""
        key = _digest(self.name, client)
        event_id = key + _digest(new_secret() if event is None else event)
        self._store.add(key, event_id, timezone.now(), self.period)
        return event_id


ODDS = RateLimit("odds", most=60, period=timedelta(minutes=1))  # for each address


def address(request: HttpRequest) -> str:
    """The client's IP address. In IPv6 it is the /64 network, which one subscriber has all of."""
    text: str = request.META.get("REMOTE_ADDR", "")
    try:
        ip = ipaddress.ip_address(text)
    except ValueError:
        return text
    if isinstance(ip, ipaddress.IPv6Address):
        return str(ip.ipv4_mapped or ipaddress.ip_network((ip.packed, 64), strict=False))
    return text


def _digest(*parts: object) -> str:
    """It uses the secret key, since IP addresses are too few for a plain digest to hide one."""
    return salted_hmac(__name__, ascii(parts), algorithm="sha256").hexdigest()[:32]
