"""Limit wrong passwords. They are counted in the database, so that every process sees them all."""

from collections.abc import Callable, Mapping
from datetime import datetime, timedelta

from django.contrib.auth.models import User
from django.utils.crypto import salted_hmac

from common.transactions import writing
from poker.refusal import Refusal
from tournaments.models import Guess

Limits = Mapping[str, int]  # by a digest of what is counted, the most wrong tries

_SPAN = timedelta(minutes=10)


class TooMany(Refusal):
    def __init__(self) -> None:
        super().__init__("There have been too many wrong tries. Wait ten minutes, or use a link.")


def for_a_known_device(device: str) -> Limits:
    """It has tries of its own, which a guesser cannot use up."""
    return {_key("device", device): 10}


def for_anyone(address: str, name: str) -> Limits:
    return {_key("both", address, name): 10, _key("from", address): 40, _key("as", name): 100}


def attempt(check: Callable[[], User | None], limits: Limits, *, now: datetime) -> User | None:
    """A try is counted before it is checked, or a burst would all pass before one was counted."""
    if not _has_room(limits, now, wanted=1):
        raise TooMany
    with writing():
        Guess.objects.exclude(at__range=(now - _SPAN, now + _SPAN)).delete()
        ours = Guess.objects.bulk_create(Guess(key=key, at=now) for key in limits)
    is_allowed = _has_room(limits, now, wanted=0)
    user = check() if is_allowed else None
    if user or not is_allowed:
        with writing():
            Guess.objects.filter(pk__in=[guess.pk for guess in ours]).delete()
    if not is_allowed:
        raise TooMany
    return user


def _has_room(limits: Limits, now: datetime, *, wanted: int) -> bool:
    # The upper bound keeps a clock that was set back from making the wait longer by as much.
    recent = Guess.objects.filter(at__gt=now - _SPAN, at__lt=now + _SPAN)
    return all(recent.filter(key=key).count() + wanted <= most for key, most in limits.items())


def _key(*parts: str) -> str:
    """Keyed, since there are too few addresses for a plain digest to hide one."""
    return salted_hmac(__name__, ascii(parts), algorithm="sha256").hexdigest()
