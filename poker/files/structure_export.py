"""Write a blind structure as CSV that `read_structure` reads back unchanged."""

import csv
import io
import itertools
from collections.abc import Sequence

from poker.event.games import LevelGame, games_to_name
from poker.event.schedules import Antes, Period
from poker.files.structures.game_columns import QUOTED, TITLES
from poker.hand.structures import Game
from poker.hand.variants import HOLDEM

_ANTE_TITLES = {
    Antes.NONE: "Ante",
    Antes.EVERY_PLAYER: "Ante per player",
    Antes.BIG_BLIND: "Big blind ante",
}


def write_structure(
    schedule: Sequence[Period],
    antes: Antes,
    *,
    variant: str = HOLDEM.key,
    game: str = Game.NO_LIMIT,
) -> str:
    """`variant` and `game` are the tournament's. Plain hold'em has no columns for the game."""
    widest = max((len(period.limits) for period in schedule), default=0)
    games = games_to_name(schedule, variant=variant, game=game)
    out = io.StringIO()
    writer = csv.writer(out)
    more = [*(f"Limit {n + 1}" for n in range(widest)), *(TITLES.values() if games else ())]
    writer.writerow(["Level", "Small blind", "Big blind", _ANTE_TITLES[antes], "Minutes", *more])
    numbers = itertools.count(1)
    for at, p in enumerate(schedule):
        level = ["Break", "", "", ""] if p.is_break else [next(numbers), *p[1:4]]
        limits = [*p.limits, *[""] * (widest - len(p.limits))]
        writer.writerow([*level, p.minutes, *limits, *(_cells(games.get(at)) if games else ())])
    return out.getvalue()


def _cells(game: LevelGame | None) -> list[str]:
    if game is None:
        return [""] * len(TITLES)
    label = f"'{game.label}" if game.label.startswith(QUOTED) else game.label
    return [game.variant.label if game.variant else "", game.betting.label, label]
