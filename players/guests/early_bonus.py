"""The bonus for arriving before a time: when it ends, and who is due it."""

from datetime import datetime, time, timedelta

from common.dates import written_time
from tournaments.models import Tournament

# A time of day is taken to be at most this long before the start, and otherwise after it.
_BEFORE_THE_START = timedelta(hours=6)
_NOON = time(12)


def time_limit(tournament: Tournament) -> time | None:
    """The host's time, or else the planned start. With neither, the bonus ends at the real one."""
    typed = tournament.early_until
    return time.fromisoformat(typed) if typed else tournament.planned_time


def limit_in_words(tournament: Tournament) -> str:
    """For the host, to follow the word "before"."""
    limit = time_limit(tournament)
    return written_time(limit) if limit else "the start"


def ends_at(tournament: Tournament, now: datetime) -> datetime | None:
    """Return the moment from which an arrival is no longer early, or None if it is not known."""
    until = time_limit(tournament)
    if until is None:
        return tournament.started_at
    earliest = (_about_the_start(tournament, now) - _BEFORE_THE_START).astimezone(tournament.zone)
    day = earliest.date() + timedelta(days=until < earliest.time())
    return datetime.combine(day, until, tournament.zone)


def due(tournament: Tournament, now: datetime) -> int:
    """Return the chips that somebody who arrives now gets for being early."""
    end = ends_at(tournament, now)
    return tournament.early_bonus if end is None or now < end else 0


def _about_the_start(tournament: Tournament, now: datetime) -> datetime:
    """Return a moment that says which day the night is on. It may begin sooner than planned."""
    day, at = tournament.planned_date, tournament.planned_time or _NOON
    planned = datetime.combine(day, at, tournament.zone) if day else None
    return min(filter(None, (planned, tournament.started_at)), default=now)
