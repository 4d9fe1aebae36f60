"""The one choice that sets a tournament's game: one game throughout, or two in turn."""

from dataclasses import replace
from typing import NamedTuple

from poker.event import games
from poker.event.schedules import Override, Period, Schedule
from poker.hand.structures import Game
from poker.hand.variants import HOLDEM, VARIANTS
from tournaments import levels
from tournaments.commands import journal
from tournaments.commands.context import Context
from tournaments.commands.journal import Origin
from tournaments.models import Tournament

SINGLE = {key: variant.label for key, variant in VARIANTS.items()}
CHOICES = SINGLE | {
    f"{HOLDEM.key}+{key}": f"{HOLDEM.label} and {label} in turn"
    for key, label in SINGLE.items()
    if key != HOLDEM.key
}


class Format(NamedTuple):
    variant: str
    game: Game
    schedule: list[Period]


def chosen(choice: str, was: Format, *, keeps_betting: bool = False, position: int = 0) -> Format:
    """Apply a choice to the levels from `position` on. Each game gets its usual betting.

    The betting stays as it was if that was not the usual one, or with `keeps_betting`.
    """
    first, *others = (VARIANTS[key] for key in choice.split("+"))
    game, *theirs = (
        was.game
        if keeps_betting
        else games.suggested_betting(each, VARIANTS[was.variant], was.game)
        for each in (first, *others)
    )
    overrides = [
        Override(variant.key, "" if betting is game else betting.value)
        for variant, betting in zip(others, theirs, strict=True)
    ]
    schedule = games.in_turn(_cleared(was.schedule, game), [Override(), *overrides], position)
    return Format(first.key, game, games.with_due_limits(schedule, game))


def _cleared(schedule: Schedule, game: Game) -> list[Period]:
    """Remove every override, and any limits that were for another kind of betting."""
    return [
        period.plain if period.override.game in ("", game) else period.plain._replace(limits=())
        for period in schedule
    ]


def current(tournament: Tournament) -> str:
    """Return the choice that the tournament has, or "" if its levels have games of their own."""
    return "" if any(any(period.override) for period in tournament.schedule) else tournament.variant


def change(tournament: Tournament, choice: str, origin: Origin) -> None:
    """Make the choice as an edit of the levels, so that it can be undone like any other."""

    def edit(context: Context) -> levels.LevelsEdit:
        night = context.tournament
        was = Format(night.variant, Game(night.game), night.schedule)
        variant, game, schedule = chosen(choice, was, position=context.clock.position)
        rows = [
            levels.Row(row.id, p) for row, p in zip(levels.rows_of(night), schedule, strict=True)
        ]
        return levels.edit(context, rows=rows, antes=night.antes, game=game, variant=variant)

    keyed = replace(origin, key=f"game {origin.key}")
    journal.run(tournament.pk, "edit_levels", edit, origin=keyed, request=None)
