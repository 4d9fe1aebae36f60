"""Slow down the guessing of tournament and league codes, without shutting out the room."""

from datetime import timedelta

from django.core.cache import caches
from django.http import HttpRequest

from common import rate_limits
from common.tokens import digest
from tournaments.models import League, Tournament

_WRONG_CODES = rate_limits.RateLimit("wrong codes", most=30, period=timedelta(minutes=10))
_ROUTES_WITH_A_CODE_IN_THE_QUERY = ("find", "find-tv", "help", "guide")


def is_refused(request: HttpRequest) -> bool:
    """Whether this address has tried too many wrong codes. Also counts this code, if it is wrong.

    A guesser is refused right codes too, or the answer would reveal them. Everyone at a venue
    may share the address, so codes that have already been opened from it keep working.
    """
    code, address = _code_in(request), rate_limits.address(request)
    opened, key = caches["opened_codes"], digest(f"{address} {code}")
    if not code or key in opened:
        return False
    if _WRONG_CODES.is_full(address) and not request.user.is_authenticated:
        return True
    if any(model.objects.filter(code=code).exists() for model in (Tournament, League)):
        opened.set(key, True)
    else:
        _WRONG_CODES.add(address, code)
    return False


def _code_in(request: HttpRequest) -> str:
    route = request.resolver_match
    assert route
    source = request.GET if route.url_name in _ROUTES_WITH_A_CODE_IN_THE_QUERY else route.kwargs
    return "".join(filter(str.isalnum, source.get("code") or "")).upper()[:20]
