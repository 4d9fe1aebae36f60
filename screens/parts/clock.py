"""The clock's data for a browser, which can then run the rest of the schedule by itself."""

from bisect import bisect_left
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from players import penalties
from poker.event.clock import epoch_ms
from poker.event.games import LevelGame
from poker.event.schedules import Antes, level_number
from screens.parts import game_names
from tournaments import tv_commands
from tournaments.models import Tournament
from tournaments.read_cache import cached


def anchor(tournament: Tournament, now: datetime) -> dict[str, Any]:
    """Unless it is plain hold'em throughout, "games" has an item for each of "periods".

    Their names are in the language in force, and so are not cached.
    """
    reading = _reading(tournament, now)
    if not (games := game_names.to_name(tournament, tournament.schedule)):
        return reading
    described = {game: _described(game) for game in set(games.values())}
    positions = range(reading["position"], len(tournament.schedule))
    return reading | {"games": [described[games[at]] if at in games else None for at in positions]}


def _described(game: LevelGame) -> dict[str, str | None]:
    variant = game.variant.key if game.variant else None
    return {"name": game_names.name(game), "variant": variant, "betting": game.betting}


@cached
def _reading(tournament: Tournament, now: datetime) -> dict[str, Any]:
    clock, schedule = tournament.clock_at(now), tournament.schedule
    return {
        "at": epoch_ms(now),
        "status": tournament.status,
        "running": clock.running,
        "position": clock.position,
        "remaining": clock.remaining_ms,
        "played": clock.played_ms,
        "level": level_number(schedule, clock.position),
        # Each is [minutes, small blind, big blind, ante, limits].
        "periods": [period[:5] for period in schedule[clock.position :]],
        "handForHand": bool(tournament.hand_for_hand) and not tournament.finished_at,
        "penaltiesOnWallTime": tournament.penalties_on_wall_time,
        "game": tournament.game,
        "bigBlindAnte": tournament.antes == Antes.BIG_BLIND,
        "utcOffsets": _utc_offsets(tournament.zone, now),
    }


def _utc_offsets(zone: ZoneInfo, now: datetime) -> list[tuple[int, int]]:
    """Return the zone's UTC offsets for the next 24 hours, as (start, offset) in milliseconds.

    A TV can then change to or from summer time while it is offline.
    """

    def offset(second: int) -> int:
        local = datetime.fromtimestamp(second, zone)
        return (local.utcoffset() or timedelta()) // timedelta(milliseconds=1)

    day = range(int(now.timestamp()), int(now.timestamp()) + 24 * 60 * 60)
    first, last = offset(day[0]), offset(day[-1])
    if first == last:
        return [(0, first)]
    change = day[bisect_left(day, True, key=lambda second: offset(second) != first)]
    return [(0, first), (change * 1000, last)]


def next_boundary(tournament: Tournament, now: datetime) -> datetime | None:
    """Return when the screens next change with no command: a level, penalty or scene ends."""
    clock, waits = tournament.clock_at(now), []
    in_a_level = clock.running and not tournament.schedule[clock.position].is_break
    if in_a_level or tournament.penalties_on_wall_time:
        waits = penalties.current(tournament, now).changes_in
    if clock.running and clock.position < len(tournament.schedule) - 1:
        waits = [*waits, clock.remaining_ms]
    if (called := tv_commands.called_scene(tournament, now)) and called["until"]:
        waits = [*waits, called["until"] - epoch_ms(now)]
    return now + timedelta(milliseconds=min(waits)) if waits else None
