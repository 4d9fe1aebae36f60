"""Count recent events in this process's memory, to slow down guessing."""

import ipaddress
import threading
import time
from collections import OrderedDict
from collections.abc import Hashable

from django.http import HttpRequest

_MOST_KEYS = 20_000


class Tally:
    """Distinct things for each key, within a span. Trying one thing again counts once."""

    def __init__(self, *, most: int, seconds: int) -> None:
        self._most, self._seconds = most, seconds
        self._seen: OrderedDict[Hashable, dict[Hashable, float]] = OrderedDict()
        self._lock = threading.Lock()

    def is_full(self, key: Hashable) -> bool:
        with self._lock:
            return len(self._recent(key)) >= self._most

    def add(self, key: Hashable, thing: Hashable = None) -> None:
        with self._lock:
            recent = self._recent(key) | {object() if thing is None else thing: time.time()}
            self._seen[key] = dict(list(recent.items())[-self._most :])
            self._seen.move_to_end(key)
            if len(self._seen) > _MOST_KEYS:
                self._seen.popitem(last=False)

    def clear(self) -> None:
        self._seen.clear()

    def _recent(self, key: Hashable) -> dict[Hashable, float]:
        now = time.time()
        return {k: at for k, at in self._seen.get(key, {}).items() if 0 <= now - at < self._seconds}


WRONG_CODES = Tally(most=30, seconds=600)  # by address
OPENED = Tally(most=1, seconds=24 * 3600)  # by address and code
ODDS = Tally(most=60, seconds=60)  # by address


def address(request: HttpRequest) -> str:
    """One subscriber has a whole /64 of IPv6."""
    text: str = request.META.get("REMOTE_ADDR", "")
    try:
        ip = ipaddress.ip_address(text)
    except ValueError:
        return text
    if isinstance(ip, ipaddress.IPv6Address):
        return str(ip.ipv4_mapped or ipaddress.ip_network((ip.packed, 64), strict=False))
    return text
