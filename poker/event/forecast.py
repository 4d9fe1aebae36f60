"""Estimate when a tournament will end, and re-plan the levels to end at a chosen time.

The estimate is a rule of thumb: a tournament ends with the first level whose big blind is at least
a twentieth of all the chips.
"""

from itertools import pairwise
from typing import NamedTuple

from poker.event.games import keeping_turns
from poker.event.schedules import MINUTE_MS, Period, Schedule
from poker.refusal import Refusal

BIG_BLINDS_AT_THE_END = 20
SHORTEST_LEVEL = 5
_COMFORTABLE_LEVEL = 10  # minutes; it is better to drop a level than to go below this
_LONGEST_LEVEL = 240


class TooSoon(Refusal):
    def __init__(self, minutes: int) -> None:
        super().__init__(f"The blinds need at least {minutes} more minutes to get high enough.")
        self.minutes = minutes


class Point(NamedTuple):
    """A level, as the chart shows it."""

    begins: int  # minutes from the start
    ends: int
    big_blind: int
    average_stack: float  # in big blinds


def last_position(schedule: Schedule, chips: int, position: int = 0) -> int | None:
    """Return the position of the level that is expected to end the tournament.

    The search starts at `position`. The result is None if the blinds never get high enough.
    """
    ending = (i for i, p in enumerate(schedule) if p.big_blind * BIG_BLINDS_AT_THE_END >= chips > 0)
    return next((i for i in ending if i >= position), None)


def minutes_after(schedule: Schedule, chips: int, position: int = -1) -> int | None:
    """Return the minutes from the end of the period at `position` to the expected end.

    Without a position, they are counted from the start of the tournament.
    """
    last = last_position(schedule, chips, position)
    return None if last is None else sum(p.minutes for p in schedule[position + 1 : last + 1])


def course(schedule: Schedule, chips: int, players: int) -> list[Point]:
    """Return the chart's point for each level up to the expected end.

    The field is assumed to shrink by the same factor each minute, down to two players.
    """
    last = last_position(schedule, chips)
    played = schedule if last is None else schedule[: last + 1]
    length, begins, points = sum(period.minutes for period in played[:-1]), 0, []
    for period in played:
        if not period.is_break:
            left = players * (2 / players) ** (begins / length if length else 0)
            average = chips / left / period.big_blind
            points.append(Point(begins, begins + period.minutes, period.big_blind, average))
        begins += period.minutes
    return points


def replan(
    schedule: Schedule, position: int, chips: int, time_ms: int, closing: int = -1
) -> list[Period]:
    """Return new periods to follow `position`, so that play ends `time_ms` after that period.

    The levels' lengths are changed first. Levels are dropped only if they would be very short, and
    breaks only if that is not enough. `closing` is the last position at which rebuys or another
    sale close. Sales close by level number, so no level up to there is dropped.
    """
    upcoming, before = list(schedule[position + 1 :]), _level_before(schedule, position)
    if schedule[position].big_blind * BIG_BLINDS_AT_THE_END >= chips:
        raise Refusal("The blinds are already high enough to end it in this level.")
    while last_position(upcoming, chips) is None:
        upcoming.append(_doubled(upcoming[-1] if upcoming else before))
    count = (last_position(upcoming, chips) or 0) + 1
    needed, spare, minutes = upcoming[:count], upcoming[count:], time_ms // MINUTE_MS
    while _level_length(needed, minutes)[0] < _COMFORTABLE_LEVEL and (
        fewer := _without_one_level(before, needed, closing - position)
    ):
        needed = fewer
    while _level_length(needed, minutes)[0] < SHORTEST_LEVEL and (
        breaks := [i for i, p in enumerate(needed) if p.is_break]
    ):
        del needed[breaks[-1]]
    length, longer = _level_length(needed, minutes)
    if length < SHORTEST_LEVEL:
        raise TooSoon(SHORTEST_LEVEL * len(needed))
    if length >= _LONGEST_LEVEL:
        raise Refusal("That is so far off that each level would last over four hours.")
    lengths = iter([length + 1] * longer)
    rest = [p if p.is_break else p._replace(minutes=next(lengths, length)) for p in needed + spare]
    return keeping_turns(schedule, [*schedule[: position + 1], *rest], position)[position + 1 :]


def _level_length(periods: Schedule, minutes: int) -> tuple[int, int]:
    """Share the minutes among the levels. Return their length, and how many get a minute more."""
    in_breaks = sum(period.minutes for period in periods if period.is_break)
    return divmod(minutes - in_breaks, sum(not period.is_break for period in periods))


def _without_one_level(
    before: Period, periods: list[Period], protected: int
) -> list[Period] | None:
    """Drop the level whose removal leaves the smallest jump in the blinds.

    Return None if the blinds would more than double. The first `protected` periods are kept, and so
    is a level that separates them from a break.
    """
    at = [i for i, period in enumerate(periods) if not period.is_break]
    blinds = [before.big_blind, *(periods[i].big_blind for i in at)]
    jumps = [
        (blinds[n + 2] / blinds[n], i)
        for n, i in enumerate(at[:-1])
        if i >= protected + periods[i + 1].is_break
    ]
    if not jumps or min(jumps)[0] > 2:
        return None
    kept = [period for i, period in enumerate(periods) if i != min(jumps)[1]]
    return [kept[0], *(b for a, b in pairwise(kept) if not (a.is_break and b.is_break))]


def _level_before(schedule: Schedule, position: int) -> Period:
    return next(period for period in reversed(schedule[: position + 1]) if not period.is_break)


def _doubled(level: Period) -> Period:
    """Double a level's amounts. If the chips can pay an amount, they can pay twice as much."""
    stakes = (2 * level.small_blind, 2 * level.big_blind, 2 * level.ante)
    limits = tuple(2 * limit for limit in level.limits)
    return Period(level.minutes, *stakes, limits).with_override(level.override)
