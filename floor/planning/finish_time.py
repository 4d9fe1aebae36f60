"""The expected end of a night, and re-planning the levels to meet a chosen time."""

from datetime import UTC, datetime, time, timedelta
from typing import NamedTuple

from django import forms

from common import tokens
from common.dates import has_twelve_hour_clock, written_time
from common.forms.base_form import Form
from players import entries
from players.chip_demand import expected_chips
from players.guests import turnout
from players.money import sales
from poker.event import forecast
from poker.event.clock import epoch_ms
from poker.event.schedules import Period, level_number
from poker.refusal import Refusal
from tournaments import levels
from tournaments.commands.context import Context
from tournaments.commands.registry import DIRECTOR_ONLY, command
from tournaments.commands.wording import Wording
from tournaments.models import Tournament

_FURTHEST = timedelta(hours=16)  # A time further ahead than this is taken to have just passed.


class Outlook(NamedTuple):
    """When the tournament is expected to end."""

    level: int
    after_ms: int  # from the end of the period that is on the clock
    from_ms: int | None  # the planned start, if that is still to come


class Plan(NamedTuple):
    schedule: list[Period]
    position: int  # of the clock
    last: int  # the position at which it should end
    seen: str  # a digest, to check that the plan is still the one that was previewed


def outlook(tournament: Tournament, totals: entries.Totals, now: datetime) -> Outlook | None:
    """Return the expected end, or None if it is over or the levels would run out first."""
    schedule, position = tournament.schedule, tournament.clock_at(now).position
    chips = expected_chips(tournament, totals, now)
    last = forecast.last_position(schedule, chips, position)
    if last is None or tournament.finished_at:
        return None
    after_ms = sum(period.length_ms for period in schedule[position + 1 : last + 1])
    start = _start_to_come(tournament, now)
    return Outlook(level_number(schedule, last), after_ms, epoch_ms(start) if start else None)


def _start_to_come(tournament: Tournament, now: datetime) -> datetime | None:
    start = tournament.planned_start
    return start.astimezone(UTC) if start and start > now and not tournament.started_at else None


def plan(tournament: Tournament, finish_by: time, now: datetime) -> Plan:
    totals, clock = entries.totals(tournament), tournament.clock_at(now)
    if tournament.finished_at or totals.live + (turnout.to_come(tournament) or 0) < 2:
        raise Refusal("There is nothing to plan unless two or more are playing.")
    chips, position = expected_chips(tournament, totals, now), clock.position
    runs_from = _start_to_come(tournament, now) or now
    level_ends = runs_from + timedelta(milliseconds=clock.remaining_ms)
    finish = _next_occurrence(finish_by, tournament, runs_from)
    time_ms = (finish - level_ends) // timedelta(milliseconds=1)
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
        if closing > position:
            raise Refusal(
                f"The earliest is {written_time(earliest)}, unless the blinds more than double "
                "or the sales close sooner."
            ) from None
        raise Refusal(
            f"The earliest is {written_time(earliest)}, unless the blinds more than double."
        ) from None
    schedule = [*tournament.schedule[: position + 1], *rest]
    seen = tokens.digest(repr([levels.version(tournament), position, [p[1:] for p in rest]]))
    return Plan(schedule, position, forecast.last_position(schedule, chips, position) or 0, seen)


class ReplanForm(Form):
    finish_by = forms.TimeField(error_messages={"invalid": "Enter a time, such as 23:00."})
    seen = forms.CharField(required=False)


class Replan(levels.LevelsEdit):
    time: str  # such as "23:00"


def describe_replan(details: Replan, say: Wording) -> str:
    return f"The levels are re-planned to finish by {written_time(details['time'])}"


@command(
    "replan",
    form=ReplanForm,
    undo=levels.undo_edit,
    describe=describe_replan,
    roles=DIRECTOR_ONLY,
    wrong_role="Only the director can change the levels.",
    public=True,
)
def replan(context: Context, *, finish_by: time, seen: str = "") -> Replan:
    """Replace the levels that are still to come. `seen` comes from the previewed `Plan`."""
    tournament = context.tournament
    new = plan(tournament, finish_by, context.now)
    if seen not in ("", new.seen):
        raise Refusal("The night has moved on since that preview. Enter the time again.")
    kept = [level.pk for level in tournament.levels.all()[: new.position + 1]]
    rows = [levels.Row(kept[i] if i < len(kept) else None, p) for i, p in enumerate(new.schedule)]
    details = levels.edit(
        context, rows=rows, antes=tournament.antes, game=tournament.game, keep_sales=True
    )
    return {**details, "time": f"{finish_by:%H:%M}"}


def _next_occurrence(hour: time, tournament: Tournament, now: datetime) -> datetime:
    today = now.astimezone(tournament.zone).date()
    # The result is in UTC, so that subtracting from it allows for a change of daylight saving time.
    days = (datetime.combine(today + timedelta(days=n), hour, tournament.zone) for n in (0, 1))
    moment = next(each.astimezone(UTC) for each in days if each > now)
    if moment - now > _FURTHEST:
        hint = "Check am and pm." if has_twelve_hour_clock() else "Times are on the 24-hour clock."
        raise Refusal(f"{written_time(hour)} has gone by. {hint}")
    return moment
