"""What anyone with the code may see: the TV's snapshot and state.json."""

from datetime import datetime, timedelta

from floor.screens.clock import epoch_ms
from players import entries, penalties, standings
from poker.event.schedules import MINUTE_MS, level_in_force, level_number
from poker.words import ordinal
from tables import seats, spotlight
from tournaments import money
from tournaments.journal import Details
from tournaments.models import Tournament

_PRIZES_ON_TV = 5
_MOVE_STAYS_UP = timedelta(minutes=2)
_MOST_NOTICES = 12  # of each sort, so that the snapshot stays small in any field


def tv(tournament: Tournament, now: datetime) -> Details:
    totals = entries.totals(tournament)
    if tournament.status == Tournament.Status.FINISHED:
        top = standings.results(tournament).order_by("place")[:_PRIZES_ON_TV]
        places = list(top.values_list("place", "prize", "entry__player__name"))
    else:
        places = [(i + 1, prize, "") for i, prize in enumerate(totals.prizes[:_PRIZES_ON_TV])]
    away = list(penalties.away(tournament, tournament.clock_at(now).played_ms).items())
    moved = _recent_moves(tournament, now)
    seated = _seats_of(tournament, [*dict(away), *moved])
    return {
        "name": tournament.name,
        "entries": totals.entries,
        "live": totals.live,
        "rebuys": totals.rebuys,
        "averageStack": totals.average_stack,
        "pool": money.written(totals.pool, tournament.currency) if totals.pool else "",
        "prizes": [
            {
                "place": ordinal(place),
                "amount": money.written(prize, tournament.currency) if prize else "",
                "name": name,
            }
            for place, prize, name in places
        ],
        "allIn": spotlight.on_tv(tournament, now),
        "penalties": [
            {"name": seated[entry]["name"], "table": seated[entry]["table"], "ends": s.ends_ms}
            for entry, s in away[:_MOST_NOTICES]
        ],
        "moves": [
            seated[entry] | {"until": until} for entry, until in moved.items() if entry in seated
        ][-_MOST_NOTICES:],
    }


def state(tournament: Tournament, now: datetime) -> Details:
    clock, schedule = tournament.clock_at(now), tournament.schedule
    blinds = schedule[level_in_force(schedule, clock.position)]
    totals = entries.totals(tournament)
    chairs, places = seats.chairs(tournament), standings.places(tournament)
    return {
        "name": tournament.name,
        "status": tournament.status,
        "clock": {
            "running": clock.running,
            "level": level_number(schedule, clock.position),
            "is_break": schedule[clock.position].is_break,
            "remaining_ms": clock.remaining_ms,
            "small_blind": blinds.small_blind,
            "big_blind": blinds.big_blind,
            "ante": blinds.ante,
        },
        "entries": [
            {
                "id": entry,
                "name": name,
                "table": chairs[entry].table if entry in chairs else None,
                "seat": chairs[entry].seat if entry in chairs else None,
                "place": places.get(entry),
            }
            for entry, name in entries.field(tournament).values_list("pk", "player__name")
        ],
        "penalties": [
            {"entry": penalty.entry_id, "rule": penalty.rule.number, "remaining_ms": left}
            for penalty, ends in penalties.unserved(tournament, clock.played_ms)
            if (left := ends - clock.played_ms) <= penalty.minutes * MINUTE_MS
        ],
        "currency": tournament.currency,
        "prize_pool": totals.pool,
        "prizes": standings.ladder(tournament, totals),
    }


def _recent_moves(tournament: Tournament, now: datetime) -> dict[int, int]:
    """By entry, until when their move stays on the TV."""
    recent = tournament.commands.filter(
        kind__in=["move", "break_table"], undone=False, at__gt=now - _MOVE_STAYS_UP
    )
    return {
        entry: epoch_ms(at + _MOVE_STAYS_UP)
        for at, details in recent.order_by("sequence").values_list("at", "details")
        for entry, *_ in details["moves"]
    }


def _seats_of(tournament: Tournament, wanted: list[int]) -> dict[int, Details]:
    if not wanted:
        return {}
    seated = seats.occupied(tournament).filter(entry__in=wanted)
    rows = seated.values_list("entry", "entry__player__name", "table__number", "number")
    return {entry: {"name": name, "table": t, "seat": seat} for entry, name, t, seat in rows}
