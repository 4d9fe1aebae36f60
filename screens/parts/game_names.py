"""Name a level's game, in the language in force."""

from django.utils.translation import gettext

from poker.event import games
from poker.event.games import LevelGame
from poker.event.schedules import Schedule
from poker.hand.structures import Game
from poker.words import listed
from tournaments.models import Tournament


def name(game: LevelGame) -> str:
    """Return a name such as "Pot-limit Omaha". A label is the host's own text, and leads."""
    if game.variant is None:
        return game.label
    with_betting = {
        Game.NO_LIMIT: gettext("No-limit %(game)s"),
        Game.POT_LIMIT: gettext("Pot-limit %(game)s"),
        Game.FIXED_LIMIT: gettext("Limit %(game)s"),
        Game.SPREAD_LIMIT: gettext("Spread-limit %(game)s"),
    }[game.betting] % {"game": game.variant.label}
    return f"{game.label} ({with_betting})" if game.label else with_betting


def betting(game: Game) -> str:
    """Name one of the two kinds of betting that have limits."""
    return gettext("Fixed limit") if game is Game.FIXED_LIMIT else gettext("Spread limit")


def to_name(tournament: Tournament, schedule: Schedule) -> dict[int, LevelGame]:
    """Return each level's game by position, or nothing if it is plain hold'em throughout."""
    return games.games_to_name(schedule, variant=tournament.variant, game=tournament.game)


def in_all(tournament: Tournament, schedule: Schedule) -> list[str]:
    """Name each game once, in the order of play."""
    return list(dict.fromkeys(map(name, to_name(tournament, schedule).values())))


def left_out(tournament: Tournament, schedule: Schedule, position: int = 0) -> list[str]:
    """Warn of games that are due from this position on, but that new levels would not have."""
    old, new = tournament.schedule[position:], schedule[position:]
    kept = {period.override for period in new if not period.is_break}
    lost = in_all(tournament, [p for p in old if any(p.override) and p.override not in kept])
    return [f"These levels leave out {listed(lost)}."] if lost else []
