"""The time zone that this computer is set to."""

import os

import tzlocal

_VARIABLE = "SHUFFLEUP_COMPUTER_ZONE"


def time_zone() -> str:
    """Return the zone's name. Call this before Django sets `TZ`, which hides the real zone.

    Child processes inherit Django's `TZ`, so they get the answer from an environment variable.
    """
    try:
        zone = tzlocal.get_localzone_name() or "UTC"
    except (LookupError, ValueError, OSError):  # The computer's settings contradict each other.
        zone = "UTC"
    return os.environ.setdefault(_VARIABLE, zone)
