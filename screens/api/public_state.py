"""state.json: what a program with the code may see."""

from datetime import datetime
from typing import Any

from players import entries, penalties, placings
from poker.event.schedules import level_in_force, level_number
from screens.parts import game_names
from tables import seats
from tournaments.models import Tournament


def state(tournament: Tournament, now: datetime) -> dict[str, Any]:
    clock, schedule = tournament.clock_at(now), tournament.schedule
    blinds = schedule[level_in_force(schedule, clock.position)]
    totals = entries.totals(tournament)
    places = placings.places(tournament)
    chairs = {e: chair for e, chair in seats.chairs(tournament).items() if e not in places}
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
        **_game(tournament, clock.position),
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
            for entry, serving in penalties.current(tournament, now).away.items()
        ],
        "chips_in_play": totals.chips,
        "currency": tournament.currency,
        "prize_pool": totals.pool,
        "prizes": placings.ladder(tournament, totals),
    }


def _game(tournament: Tournament, position: int) -> dict[str, Any]:
    """Describe the game in force, unless it is plain hold'em throughout."""
    if not game_names.to_name(tournament, tournament.schedule):
        return {}
    variant, betting, label = tournament.game_at(position)
    return {"game": {"variant": variant and variant.key, "betting": betting.value, "label": label}}
