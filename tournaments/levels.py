"""Store a schedule, and edit it without moving the present."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from common.tokens import digest
from poker.event import clock as clocks
from poker.event.schedules import Antes, Period, level_in_force, level_number, still_to_come
from poker.refusal import Refusal
from tournaments import sale_ends
from tournaments.clock_commands import EDITING_KINDS, SETTING_KINDS, rewind, set_anchor
from tournaments.context import Context
from tournaments.journal import Details, followed_by
from tournaments.models import Command, Level, Tournament

MAX_LEVELS = 200


class Row(NamedTuple):
    id: int | None  # of the level that this row was before the edit
    period: Period


def rows_of(tournament: Tournament) -> list[Row]:
    return [Row(level.pk, level.period) for level in tournament.levels.all()]


def store(tournament: Tournament, rows: Sequence[Row]) -> None:
    # Written afresh, since shifting rows in place would trip the unique position.
    tournament.levels.all().delete()
    Level.objects.bulk_create(
        Level(id=row.id, tournament=tournament, position=position, **row.period._asdict())
        for position, row in enumerate(rows)
    )
    tournament.schedule = [row.period for row in rows]


def version(tournament: Tournament) -> str:
    """Changes whenever the schedule does."""
    return digest(repr([tournament.schedule, tournament.antes, tournament.game]))


def edit(
    context: Context, *, rows: Sequence[Row], antes: str, game: str, keep_sales: bool = False
) -> Details:
    """With `keep_sales`, a sale keeps its last level even if the first break moves."""
    context.require_unfinished()
    _require_playable([row.period for row in rows], antes)
    tournament, clock = context.tournament, context.clock
    old = list(tournament.levels.all())
    details: Details = {
        "antes": tournament.antes,
        "game": tournament.game,
        "before": [[row.pk, *row.period] for row in old],
    }
    details["clock"] = [clock.position, clock.remaining_ms]

    # An id counts once, and only if it is ours: another director may have removed that row.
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
    return details


def undo_edit(context: Context, command: Command) -> None:
    if followed_by(command, *EDITING_KINDS):
        raise Refusal("The levels have been edited again since. Undo the later edit first.")
    rows = [Row(level, Period(*period)) for level, *period in command.details["before"]]
    tournament, position = context.tournament, context.clock.position
    played, offers = rows_of(tournament)[: position + 1], tournament.offers
    if tournament.started_at and played[-1].id not in {row.id for row in rows}:
        _restore_the_rest(context, command, played, [row.period for row in rows])
    else:
        edit(context, rows=rows, antes=command.details["antes"], game=command.details["game"])
        # A level cut too short has lost track of the time played in it; the journal has not.
        if not followed_by(command, *SETTING_KINDS, "pause", "resume", "start"):
            rewind(context, command)
    sale_ends.take_back(tournament, offers, command.details)


def _restore_the_rest(
    context: Context, command: Command, played: Sequence[Row], old: Sequence[Period]
) -> None:
    """The clock has run into a level that the edit made, so only the later levels go back."""
    tournament = context.tournament
    if (tournament.antes, tournament.game) != (command.details["antes"], command.details["game"]):
        raise Refusal(
            "Play has gone on under the new betting or antes. Change them under Edit levels."
        )
    rest = still_to_come(old, [row.period for row in played])
    if not rest and played[-1].period.is_break:  # The old levels stop short of here.
        rest = [tournament.schedule[level_in_force(tournament.schedule, len(played))]]
    rows = [*played, *(Row(None, period) for period in rest)]
    edit(context, rows=rows, antes=tournament.antes, game=tournament.game)


def _require_playable(schedule: Sequence[Period], antes: str) -> None:
    if len(schedule) > MAX_LEVELS:
        raise Refusal(f"There can be at most {MAX_LEVELS} levels and breaks.")
    if not schedule:
        raise Refusal("There must be at least one level.")
    if schedule[0].is_break or schedule[-1].is_break:
        raise Refusal("Play starts and ends with a level. Remove that break or add a level.")
    if antes == Antes.NONE and any(period.ante for period in schedule):
        raise Refusal("Some levels have an ante. Choose who pays it, or clear those antes.")


def as_rows(tournament: Tournament, schedule: Sequence[Period], now: datetime) -> list[Row]:
    """A whole new schedule. In play, the clock stays in the level of the same number."""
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
