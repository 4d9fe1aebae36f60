"""The time zone that this computer is set to."""

import os

import tzlocal

_HANDED_DOWN = "SHUFFLEUP_COMPUTER_ZONE"


def time_zone() -> str:
    """Call this before Django sets `TZ`, which hides the zone from child processes too."""
    try:
        zone = tzlocal.get_localzone_name() or "UTC"
    except (LookupError, ValueError, OSError):  # Its settings contradict each other.
        zone = "UTC"
    return os.environ.setdefault(_HANDED_DOWN, zone)
