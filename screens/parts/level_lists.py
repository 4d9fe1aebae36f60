"""The list of levels, for the console, the players' phones, previews and printouts."""

from datetime import datetime

from players import chip_demand
from poker.event.chips import ChipSet
from poker.event.schedules import Antes, Schedule, level_number
from poker.hand.structures import Game, write_figures
from screens.parts import game_names
from screens.template_context import TemplateContext
from tournaments.models import Tournament
from tournaments.words import chip_words


def schedule_rows(
    tournament: Tournament, schedule: Schedule, chip_set: ChipSet, total: int
) -> TemplateContext:
    """Return the context for parts/schedule.html. `total` is the chips expected to be in play."""
    remarks = chip_words.colour_ups(schedule, chip_set, total) | _games(tournament, schedule)
    antes = [period.ante >= period.big_blind for period in schedule if period.ante]
    return {
        "levels": [(level_number(schedule, i), p, remarks.get(i)) for i, p in enumerate(schedule)],
        "has_antes": bool(antes),
        "has_big_blind_antes": all(antes),
    }


def _games(tournament: Tournament, schedule: Schedule) -> dict[int, str]:
    """Describe each level's game and limits, where there is anything to say."""
    named, remarks = game_names.to_name(tournament, schedule), {}
    for at, period in enumerate(schedule):
        betting = Game(period.override.game or tournament.game)
        if at in named or period.limits:
            name = game_names.name(named[at]) if at in named else game_names.betting(betting)
            remarks[at] = f"{name} {write_figures(period.limits, betting)}".strip()
    return remarks


def levels(tournament: Tournament, now: datetime) -> TemplateContext:
    total = chip_demand.to_cover(tournament, now)
    return schedule_rows(tournament, tournament.schedule, tournament.chips, total) | {
        "position": tournament.clock_at(now).position,
        "names_games": bool(game_names.to_name(tournament, tournament.schedule)),
        "has_big_blind_antes": tournament.antes == Antes.BIG_BLIND,
    }
