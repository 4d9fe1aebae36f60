"""Limit wrong passwords. They are counted in the database, across processes and restarts."""

from collections.abc import Callable, Mapping
from datetime import datetime, timedelta

from django.contrib.auth.models import User

from common.rate_limits import RateLimit
from common.transactions import writing
from poker.refusal import Refusal
from tournaments.models import Guess

Limits = Mapping[RateLimit, object]  # the limits that apply, each with the client that it counts


class _DatabaseStore:
    """Each event is a `Guess`, with the event's id in its `key` column."""

    def events(self, key: str) -> dict[str, datetime]:
        return dict(Guess.objects.filter(key__startswith=key).values_list("key", "at"))

    def add(self, key: str, event_id: str, at: datetime, period: timedelta) -> None:
        Guess.objects.exclude(at__range=(at - period, at + period)).delete()
        Guess.objects.create(key=event_id, at=at)


def _limit(name: str, most: int) -> RateLimit:
    return RateLimit(name, most=most, period=timedelta(minutes=10), store=_DatabaseStore())


_PER_DEVICE = _limit("passwords per device", 10)
_PER_ADDRESS_AND_NAME = _limit("passwords per address and name", 10)
_PER_ADDRESS = _limit("passwords per address", 40)
_PER_NAME = _limit("passwords per name", 100)


class TooMany(Refusal):
    def __init__(self) -> None:
        super().__init__("There have been too many wrong tries. Wait ten minutes, or use a link.")


def for_a_known_device(device: str) -> Limits:
    """A device that has signed in before has a count of its own, which a guesser cannot use up."""
    return {_PER_DEVICE: device}


def for_anyone(address: str, name: str) -> Limits:
    return {_PER_ADDRESS_AND_NAME: (address, name), _PER_ADDRESS: address, _PER_NAME: name}


def attempt(authenticate: Callable[[], User | None], limits: Limits) -> User | None:
    """Call `authenticate` if the limits allow it. Only a wrong password stays counted.

    An attempt is counted before it is checked. Otherwise many simultaneous attempts would all
    be checked before the first was counted.
    """
    if any(limit.is_full(client) for limit, client in limits.items()):
        raise TooMany
    with writing():
        counted = [limit.add(client) for limit, client in limits.items()]
    is_allowed = all(limit.count(client) <= limit.most for limit, client in limits.items())
    user = authenticate() if is_allowed else None
    if user or not is_allowed:
        with writing():
            Guess.objects.filter(key__in=counted).delete()
    if not is_allowed:
        raise TooMany
    return user
