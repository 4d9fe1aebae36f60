"""Notice the system clock being set back.

A jump forward is ignored. It looks like a laptop's sleep, during which the levels should run on.
"""

import time
from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

_TOLERANCE = timedelta(seconds=2)


class Reading(NamedTuple):
    wall: datetime
    steady: float


class Jump(NamedTuple):
    lost: timedelta
    unseen_since: float


_last: Reading | None = None


def compare() -> tuple[Jump | None, Reading]:
    """Return any backward jump since the last accepted reading, and a new reading."""
    # Read in this order, a pause of this thread between two readings cannot look like a jump.
    last, steady = _last, time.monotonic()
    reading = Reading(timezone.now(), time.monotonic())
    if last is None:
        return None, reading
    lost = last.wall + timedelta(seconds=steady - last.steady) - reading.wall
    return Jump(lost, last.steady) if lost > _TOLERANCE else None, reading


def accept(reading: Reading) -> None:
    """Compare with this reading from now on. First correct the tournaments' clocks for any jump."""
    global _last
    _last = reading


def is_set_back() -> bool:
    return compare()[0] is not None
