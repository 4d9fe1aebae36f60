"""Store a tournament's levels, and edit them without disturbing the clock."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple, NotRequired

from common.tokens import digest
from poker.event import clock as clocks
from poker.event.schedules import Antes, Period, level_in_force, level_number, still_to_come
from poker.hand.structures import USUAL_FIGURES
from poker.hand.variants import HOLDEM
from poker.refusal import Refusal
from tournaments import sale_ends
from tournaments.clock_commands import (
    CLOCK_SETTING_KINDS,
    LEVEL_EDIT_KINDS,
    PAUSE_KINDS,
    ClockChange,
    rewind,
    set_anchor,
)
from tournaments.commands.context import Context
from tournaments.commands.details import SideEffects
from tournaments.commands.journal import followed_by
from tournaments.commands.registry import DIRECTOR_ONLY, command
from tournaments.models import Command, Level, Tournament
from tournaments.models.tournaments import read_period

MAX_LEVELS = 200


class Row(NamedTuple):
    id: int | None  # of the level that this row was before the edit
    period: Period


def rows_of(tournament: Tournament) -> list[Row]:
    return [Row(level.pk, level.period) for level in tournament.levels.all()]


def store(tournament: Tournament, rows: Sequence[Row]) -> None:
    # Delete and insert, since shifting rows in place would break the unique constraint on position.
    tournament.levels.all().delete()
    Level.objects.bulk_create(
        Level(id=pk, tournament=tournament, position=at, **p._asdict(), **p.override._asdict())
        for at, (pk, p) in enumerate(rows)
    )
    tournament.schedule = [row.period for row in rows]


def version(tournament: Tournament) -> str:
    """Return a digest that changes whenever the levels, the antes or the game do."""
    return digest(
        repr([tournament.schedule, tournament.antes, tournament.game, tournament.variant])
    )


class LevelsEdit(ClockChange, SideEffects):
    """The levels, the antes and the game as they were before the edit."""

    antes: str
    game: str
    variant: NotRequired[str]  # unless it was hold'em
    before: list[Sequence[Any]]  # each level's id, and then the items of its `StoredLevel`


def rows_before(details: LevelsEdit) -> list[Row]:
    return [Row(row[0], read_period(row[1:])) for row in details["before"]]


def variant_before(details: LevelsEdit) -> str:
    return details.get("variant", HOLDEM.key)


def undo_edit(context: Context, command: Command, details: LevelsEdit) -> None:
    if followed_by(command, *LEVEL_EDIT_KINDS):
        raise Refusal("The levels have been edited again since. Undo the later edit first.")
    rows = rows_before(details)
    tournament, position = context.tournament, context.clock.position
    played, offers = rows_of(tournament)[: position + 1], tournament.offers
    if tournament.started_at and played[-1].id not in {row.id for row in rows}:
        _restore_later_levels(context, details, played)
    else:
        variant = variant_before(details)
        edit(context, rows=rows, antes=details["antes"], game=details["game"], variant=variant)
        # If the edit cut the level short, only the journal knows how much of it had been played.
        if not followed_by(command, *CLOCK_SETTING_KINDS, *PAUSE_KINDS, "start"):
            rewind(context, command, details)
    sale_ends.undo_adjustment(tournament, offers, details)


def _restore_later_levels(context: Context, details: LevelsEdit, played: Sequence[Row]) -> None:
    """Undo an edit when the clock has already reached a level that the edit added."""
    tournament = context.tournament
    if (tournament.antes, tournament.game) != (details["antes"], details["game"]):
        raise Refusal(
            "Play has gone on under the new betting or antes. Change them under Edit levels."
        )
    if tournament.variant != variant_before(details):
        raise Refusal("Play has gone on in the new game. Change it under Edit levels.")
    old = [row.period for row in rows_before(details)]
    rest = still_to_come(old, [row.period for row in played])
    if not rest and played[-1].period.is_break:  # The old levels have run out, in a break.
        rest = [tournament.schedule[level_in_force(tournament.schedule, len(played))]]
    rows = [*played, *(Row(None, period) for period in rest)]
    edit(context, rows=rows, antes=tournament.antes, game=tournament.game)


@command(
    "edit_levels", form=None, undo=undo_edit, describe="The levels are changed", roles=DIRECTOR_ONLY
)
def edit(
    context: Context,
    *,
    rows: Sequence[Row],
    antes: str,
    game: str,
    variant: str = "",
    keep_sales: bool = False,
) -> LevelsEdit:
    """Replace the levels, and the tournament's `variant` if one is given.

    With `keep_sales`, no sale's last level moves with the first break.
    """
    context.require_unfinished()
    _require_playable([row.period for row in rows], antes)
    tournament, clock = context.tournament, context.clock
    old = list(tournament.levels.all())
    details: LevelsEdit = {
        "antes": tournament.antes,
        "game": tournament.game,
        "before": [(level.pk, *level.period) for level in old],
        "clock": (clock.position, clock.remaining_ms),
    }
    if tournament.variant != HOLDEM.key:
        details["variant"] = tournament.variant

    # Keep an id only once, and only if its level still exists: someone else may have removed it.
    unclaimed = {level.pk for level in old}
    kept = []
    for row in rows:
        kept.append(row if row.id in unclaimed else Row(None, row.period))
        unclaimed -= {row.id}

    schedule, ids = [row.period for row in kept], [row.id for row in kept]
    if tournament.status == Tournament.Status.SETUP:
        clock = clocks.jump(clock, schedule, 0)
    elif old[clock.position].pk in ids:
        position = ids.index(old[clock.position].pk)
        clock = clocks.carry_over(clock, tournament.schedule, schedule, position)
    else:
        raise Refusal("The level that is on the clock cannot be removed. Move the clock on first.")
    positions = {"was_at": context.clock.position, "now_at": clock.position}
    if sales := sale_ends.adjust(tournament, schedule, keep=keep_sales, **positions):
        details["sales"] = sales
    store(tournament, kept)
    set_anchor(tournament, clock)
    tournament.antes, tournament.game = antes, game
    tournament.variant = variant or tournament.variant
    return details


def _require_playable(schedule: Sequence[Period], antes: str) -> None:
    if len(schedule) > MAX_LEVELS:
        raise Refusal(f"There can be at most {MAX_LEVELS} levels and breaks.")
    if not schedule:
        raise Refusal("There must be at least one level.")
    if schedule[0].is_break or schedule[-1].is_break:
        raise Refusal("Play starts and ends with a level. Remove that break or add a level.")
    if antes == Antes.NONE and any(period.ante for period in schedule):
        raise Refusal("Some levels have an ante. Choose who pays it, or clear those antes.")
    for at, period in enumerate(schedule):
        if period.override.game in USUAL_FIGURES and len(period.limits) < 2:
            raise Refusal(f"Level {level_number(schedule, at)} needs limits for its betting.")


def as_rows(tournament: Tournament, schedule: Sequence[Period], now: datetime) -> list[Row]:
    """Turn a whole new schedule into rows. During play, the clock keeps its level number."""
    rows = [Row(None, period) for period in schedule]
    if tournament.started_at and rows:
        old, position = tournament.schedule, tournament.clock_at(now).position
        wanted = (level_number(old, position), not old[position].is_break)
        same = (
            i
            for i, p in enumerate(schedule)
            if (level_number(schedule, i), not p.is_break) >= wanted
        )
        at = next(same, len(rows) - 1)
        rows[at] = Row(tournament.levels.all()[position].pk, schedule[at])
    return rows
