"""Notice the system clock being set back.

A jump forward cannot be told from a laptop's sleep, through which the levels are meant to run.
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
    """Any jump since the reading that was last accepted, and a new reading."""
    # Read in this order, a pause of this thread between two readings cannot look like a jump.
    last, steady = _last, time.monotonic()
    reading = Reading(timezone.now(), time.monotonic())
    if last is None:
        return None, reading
    lost = last.wall + timedelta(seconds=steady - last.steady) - reading.wall
    return Jump(lost, last.steady) if lost > _TOLERANCE else None, reading


def accept(reading: Reading) -> None:
    """Only once the levels have followed any jump."""
    global _last
    _last = reading


def is_set_back() -> bool:
    return compare()[0] is not None
