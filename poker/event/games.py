"""Which game is played in each level, where levels can differ from the tournament."""

from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

from poker.event.schedules import Override, Period, Schedule, level_in_force
from poker.hand.structures import USUAL_FIGURES, Game
from poker.hand.variants import HOLDEM, VARIANTS, Variant


class LevelGame(NamedTuple):
    variant: Variant | None  # None if the level has only a label: the game is timed, but not judged
    betting: Game
    label: str = ""


def game_at(schedule: Schedule, position: int, *, variant: str, game: str) -> LevelGame:
    """Return what is played at a position. A break has the game of the level after it.

    `variant` and `game` are the tournament's own.
    """
    return _resolve(schedule[level_in_force(schedule, position)].override, variant, game)


def games_to_name(schedule: Schedule, *, variant: str, game: str) -> dict[int, LevelGame]:
    """Return each level's game by position, or nothing if it is plain hold'em throughout."""
    if variant == HOLDEM.key and not any(any(period.override) for period in schedule):
        return {}  # the usual night, which every snapshot asks about
    games = {
        at: _resolve(period.override, variant, game)
        for at, period in enumerate(schedule)
        if not period.is_break
    }
    return {} if set(games.values()) == {LevelGame(HOLDEM, Game(game))} else games


def difference(override: Override, *, variant: str, game: str) -> Override:
    """Blank what is the same as the tournament's. Beside a label, the variant is still needed."""
    return Override(
        "" if override.variant == variant and not override.label else override.variant,
        "" if override.game == game else override.game,
        override.label,
    )


def usual_betting(variant: Variant) -> Game:
    """Extra hole cards bring the hands close together, so such games are played pot limit."""
    return Game.POT_LIMIT if variant.hole_cards > HOLDEM.hole_cards else Game.NO_LIMIT


def suggested_betting(new: Variant, old: Variant, betting: Game) -> Game:
    """Return the betting for a change of game. It stays as it is, unless it was the usual one."""
    return usual_betting(new) if betting is usual_betting(old) else betting


def in_turn(schedule: Schedule, overrides: Sequence[Override], position: int = 0) -> list[Period]:
    """Give the levels from this position on these overrides, in turn."""
    turns = cycle(overrides)
    return [
        period if at < position or period.is_break else period.with_override(next(turns))
        for at, period in enumerate(schedule)
    ]


def with_due_limits(schedule: Schedule, game: str) -> list[Period]:
    """Give the usual limits to each level that needs some and has none, and clear any not needed.

    `game` is the tournament's betting.
    """

    def due(period: Period) -> tuple[int, ...]:
        usual = USUAL_FIGURES.get(Game(period.override.game or game), ())
        return usual and (period.limits or tuple(period.big_blind * n for n in usual))

    return [
        period if period.is_break else period._replace(limits=due(period)) for period in schedule
    ]


def carried_over(old: Schedule, new: Schedule, position: int = 0) -> list[Period]:
    """Give new levels the games of those that they replace, and limits of the same proportions.

    Games that took turns go on taking turns. Otherwise each level has the game of the old one
    with its number, or of the last. The periods before `position` are the same in both.
    """
    played = sum(not period.is_break for period in old[:position])
    levels = [period for period in old if not period.is_break]
    models = iter(_turns(levels, played, len(new)) or levels[played:])
    rest = [p if p.is_break else _like(p, next(models, levels[-1])) for p in new[position:]]
    return [*new[:position], *rest]


def keeping_turns(old: Schedule, new: Schedule, position: int) -> list[Period]:
    """Let games that took turns go on doing so, when levels after `position` were added or dropped.

    Otherwise, each level keeps the game that it has.
    """
    played = sum(not period.is_break for period in old[: position + 1])
    if not _turns([period for period in old if not period.is_break], played, len(new)):
        return list(new)
    dealt = carried_over(old, new, position + 1)
    return [own if own.override == p.override else p for own, p in zip(new, dealt, strict=True)]


def _turns(levels: Schedule, played: int, count: int) -> list[Period]:
    """Return models for `count` levels after the first `played`, if the games take turns.

    They do if the same round of games comes at least twice, and lasts to the end.
    """
    for start in range(played + 1):
        games = [level.override for level in levels[start:]]
        for size in range(1, len(games) // 2 + 1):
            if games[size:] == games[:-size]:
                return [levels[start + (played - start + n) % size] for n in range(count)]
    return []


def _like(level: Period, model: Period) -> Period:
    limits = tuple(level.big_blind * (limit // model.big_blind) for limit in model.limits)
    return level._replace(limits=limits).with_override(model.override)


def _resolve(override: Override, variant: str, game: str) -> LevelGame:
    only_timed = override.label and not override.variant
    played = None if only_timed else VARIANTS[override.variant or variant]
    return LevelGame(played, Game(override.game or game), override.label)
