"""What anyone with the code may see: the TV's snapshot and state.json."""

from datetime import datetime

from players import entries, penalties, standings
from poker.event.clock import epoch_ms
from poker.event.schedules import level_in_force, level_number
from poker.words import ordinal
from tables import moves, seats, spotlight
from tournaments import money
from tournaments.journal import Details
from tournaments.models import Tournament

_PRIZES_ON_TV = 5
_MOST_NOTICES = 12  # of each sort, so that the snapshot stays small in any field


def tv(tournament: Tournament, now: datetime) -> Details:
    totals = entries.totals(tournament)
    if tournament.status == Tournament.Status.FINISHED:
        top = standings.results(tournament).order_by("place")[:_PRIZES_ON_TV]
        places = list(top.values_list("place", "prize", "entry__player__name"))
    else:
        places = [(i + 1, prize, "") for i, prize in enumerate(totals.prizes[:_PRIZES_ON_TV])]
    conduct, moved = penalties.standing(tournament, now), moves.recent(tournament, now)
    seated = moves.whereabouts(tournament, [*conduct.away, *conduct.back, *moved])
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
            seated[entry] | {"ends": serving.ends_ms, "words": serving.words}
            for entry, serving in conduct.away.items()
            if entry in seated
        ][:_MOST_NOTICES],
        "back": [
            seated[entry] | {"id": penalty.pk}
            for entry, penalty in conduct.back.items()
            if entry in seated
        ][:_MOST_NOTICES],
        "moves": [
            seated[entry] | {"until": epoch_ms(move.until)}
            for entry, move in moved.items()
            if entry in seated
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
            {
                "entry": entry,
                "rule": serving.penalty.rule.number,
                "remaining_ms": serving.remaining_ms,
            }
            | ({"remaining_hands": serving.hands_left} if serving.hands_left else {})
            for entry, serving in penalties.standing(tournament, now).away.items()
        ],
        "currency": tournament.currency,
        "prize_pool": totals.pool,
        "prizes": standings.ladder(tournament, totals),
    }
