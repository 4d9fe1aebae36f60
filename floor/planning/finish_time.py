"""The expected end of a night, and re-planning the levels to meet a chosen time."""

from datetime import UTC, datetime, time, timedelta
from typing import NamedTuple

from common import tokens
from players import entries
from players.chip_demand import expected_chips
from players.money import sales
from poker.event import forecast
from poker.event.schedules import Period, level_number
from poker.refusal import Refusal
from tournaments import levels
from tournaments.access import roles
from tournaments.context import Context
from tournaments.journal import Details
from tournaments.models import Tournament

_FURTHEST = timedelta(hours=16)  # beyond it, the time that was named has just gone by


class Outlook(NamedTuple):
    level: int
    after_ms: int  # from the end of the period that is on the clock


class Plan(NamedTuple):
    schedule: list[Period]
    position: int
    last: int  # the position at which it should end
    seen: str  # changes with whatever would change the plan


def outlook(tournament: Tournament, totals: entries.Totals, now: datetime) -> Outlook | None:
    """None if it is over, or if the levels stop short of an end."""
    schedule, position = tournament.schedule, tournament.clock_at(now).position
    chips = expected_chips(tournament, totals, now)
    last = forecast.last_position(schedule, chips, position)
    if last is None or tournament.finished_at:
        return None
    after_ms = sum(period.length_ms for period in schedule[position + 1 : last + 1])
    return Outlook(level_number(schedule, last), after_ms)


def plan(tournament: Tournament, finish_by: time, now: datetime) -> Plan:
    totals, clock = entries.totals(tournament), tournament.clock_at(now)
    if tournament.finished_at or totals.live < 2:
        raise Refusal("There is nothing to plan unless two or more are playing.")
    chips, position = expected_chips(tournament, totals, now), clock.position
    level_ends = now + timedelta(milliseconds=clock.remaining_ms)
    time_ms = (_next(finish_by, tournament, now) - level_ends) // timedelta(milliseconds=1)
    closings = (
        each.last_position(tournament.schedule) for each in sales.terms(tournament).values()
    )
    closing = max((at for at in closings if at is not None), default=-1)
    try:
        rest = forecast.replan(tournament.schedule, position, chips, time_ms, closing)
    except forecast.TooSoon as too_soon:
        earliest = (level_ends + timedelta(minutes=too_soon.minutes + 1)).astimezone(
            tournament.zone
        )
        raise Refusal(
            f"The earliest is {earliest:%H:%M}, unless the blinds more than double"
            f"{' or the sales close sooner' * (closing > position)}."
        ) from None
    schedule = [*tournament.schedule[: position + 1], *rest]
    seen = tokens.digest(repr([levels.version(tournament), position, [p[1:] for p in rest]]))
    return Plan(schedule, position, forecast.last_position(schedule, chips, position) or 0, seen)


def replan(context: Context, *, finish_by: time, seen: str = "") -> Details:
    """`seen` is that of the plan that was previewed."""
    tournament = context.tournament
    if context.role != roles.DIRECTOR:
        raise Refusal("Only the director can change the levels.")
    new = plan(tournament, finish_by, context.now)
    if seen not in ("", new.seen):
        raise Refusal("The night has moved on since that preview. Enter the time again.")
    kept = [level.pk for level in tournament.levels.all()[: new.position + 1]]
    rows = [levels.Row(kept[i] if i < len(kept) else None, p) for i, p in enumerate(new.schedule)]
    details = levels.edit(
        context, rows=rows, antes=tournament.antes, game=tournament.game, keep_sales=True
    )
    return details | {"time": f"{finish_by:%H:%M}"}


def _next(hour: time, tournament: Tournament, now: datetime) -> datetime:
    today = now.astimezone(tournament.zone).date()
    # In UTC, so that a change of summer time counts as the hour that it is.
    days = (datetime.combine(today + timedelta(days=n), hour, tournament.zone) for n in (0, 1))
    moment = next(each.astimezone(UTC) for each in days if each > now)
    if moment - now > _FURTHEST:
        raise Refusal(f"{hour:%H:%M} has gone by. Times are on the 24-hour clock.")
    return moment
