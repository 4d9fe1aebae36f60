"""Which game is played in each level, where levels can differ from the tournament."""

from typing import NamedTuple

from poker.event.schedules import Override, Schedule, level_in_force
from poker.hand.structures import Game
from poker.hand.variants import VARIANTS, Variant


class LevelGame(NamedTuple):
    variant: Variant | None  # None if the level has only a label: the game is timed, but not judged
    betting: Game
    label: str = ""


def game_at(schedule: Schedule, position: int, *, variant: str, game: str) -> LevelGame:
    """Return what is played at a position. A break has the game of the level after it.

    `variant` and `game` are the tournament's own.
    """
    return _resolve(schedule[level_in_force(schedule, position)].override, variant, game)


def _resolve(override: Override, variant: str, game: str) -> LevelGame:
    only_timed = override.label and not override.variant
    played = None if only_timed else VARIANTS[override.variant or variant]
    return LevelGame(played, Game(override.game or game), override.label)
