"""The list of levels, for the console, the players' phones, previews and printouts."""

from datetime import datetime

from players import chip_demand
from poker.event.chips import ChipSet
from poker.event.schedules import Antes, Schedule, level_number
from poker.hand.structures import Game, write_figures
from screens.template_context import TemplateContext
from tournaments import chip_words
from tournaments.models import Tournament


def schedule_rows(schedule: Schedule, game: str, chip_set: ChipSet, total: int) -> TemplateContext:
    """Return the context for parts/schedule.html. `total` is the chips expected to be in play."""
    remarks = chip_words.colour_ups(schedule, chip_set, total) | {
        i: f"{Game(game).label} {write_figures(period.limits, Game(game))}"
        for i, period in enumerate(schedule)
        if period.limits
    }
    antes = [period.ante >= period.big_blind for period in schedule if period.ante]
    return {
        "levels": [(level_number(schedule, i), p, remarks.get(i)) for i, p in enumerate(schedule)],
        "has_antes": bool(antes),
        "has_big_blind_antes": all(antes),
    }


def levels(tournament: Tournament, now: datetime) -> TemplateContext:
    total = chip_demand.to_cover(tournament, now)
    return schedule_rows(tournament.schedule, tournament.game, tournament.chips, total) | {
        "position": tournament.clock_at(now).position,
        "has_big_blind_antes": tournament.antes == Antes.BIG_BLIND,
    }
