"""The clock as a browser needs it, to run on by itself through the rest of the schedule."""

from datetime import datetime, timedelta

from players import penalties
from poker.event.clock import epoch_ms
from poker.event.schedules import Antes, level_number
from tournaments.journal import Details
from tournaments.models import Tournament


def anchor(tournament: Tournament, now: datetime) -> Details:
    clock, schedule = tournament.clock_at(now), tournament.schedule
    offset = now.astimezone(tournament.zone).utcoffset() or timedelta()
    return {
        "at": epoch_ms(now),
        "status": tournament.status,
        "running": clock.running,
        "remaining": clock.remaining_ms,
        "played": clock.played_ms,
        "level": level_number(schedule, clock.position),
        # Each is [minutes, small blind, big blind, ante, limits].
        "periods": schedule[clock.position :],
        "handForHand": bool(tournament.hand_for_hand),
        "penaltiesOnWallTime": tournament.penalties_on_wall_time,
        "game": tournament.game,
        "bigBlindAnte": tournament.antes == Antes.BIG_BLIND,
        "utcOffset": offset // timedelta(milliseconds=1),
    }


def next_boundary(tournament: Tournament, now: datetime) -> datetime | None:
    """When the screens next change with no command: at the end of a level or of a penalty."""
    clock, waits = tournament.clock_at(now), []
    in_a_level = clock.running and not tournament.schedule[clock.position].is_break
    if in_a_level or tournament.penalties_on_wall_time:
        waits = penalties.standing(tournament, now).changes_in
    if clock.running and clock.position < len(tournament.schedule) - 1:
        waits = [*waits, clock.remaining_ms]
    return now + timedelta(milliseconds=min(waits)) if waits else None
