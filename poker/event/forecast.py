"""When a tournament will end, as a rule of thumb has it, and how to make that a chosen time.

It ends with the first level whose big blind is a twentieth of all the chips.
"""

from itertools import pairwise
from typing import NamedTuple

from poker.event.schedules import MINUTE_MS, Period, Schedule
from poker.refusal import Refusal

BIG_BLINDS_AT_THE_END = 20
SHORTEST_LEVEL = 5
_COMFORTABLE_LEVEL = 10  # below this, leaving a level out is better than hurrying them all
_LONGEST_LEVEL = 240


class TooSoon(Refusal):
    def __init__(self, minutes: int) -> None:
        super().__init__(f"The blinds need at least {minutes} more minutes to get there.")
        self.minutes = minutes


class Point(NamedTuple):
    """A level, as the chart shows it."""

    begins: int  # minutes from the start
    ends: int
    big_blind: int
    average_stack: float  # in big blinds


def last_position(schedule: Schedule, chips: int, position: int = 0) -> int | None:
    """From `position` on. None if the schedule never gets there."""
    ending = (i for i, p in enumerate(schedule) if p.big_blind * BIG_BLINDS_AT_THE_END >= chips > 0)
    return next((i for i in ending if i >= position), None)


def minutes_after(schedule: Schedule, chips: int, position: int = -1) -> int | None:
    """From the end of the period at `position`, or else from the start."""
    last = last_position(schedule, chips, position)
    return None if last is None else sum(p.minutes for p in schedule[position + 1 : last + 1])


def course(schedule: Schedule, chips: int, players: int) -> list[Point]:
    """Up to the end. The field is taken to shrink by the same factor each minute, down to two."""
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
    """What follows `position`, so that the end comes `time_ms` after that period is over.

    Lengths change first. Levels are left out only if they would be very short, and then breaks.
    `closing` is the last position at which a sale closes. Sales go by the level's number, so no
    level up to there is left out.
    """
    upcoming, before = list(schedule[position + 1 :]), _level_before(schedule, position)
    if schedule[position].big_blind * BIG_BLINDS_AT_THE_END >= chips:
        raise Refusal("The blinds are already high enough to end it in this level.")
    while last_position(upcoming, chips) is None:
        upcoming.append(_doubled(upcoming[-1] if upcoming else before))
    count = (last_position(upcoming, chips) or 0) + 1
    needed, spare, minutes = upcoming[:count], upcoming[count:], time_ms // MINUTE_MS
    while _each(needed, minutes)[0] < _COMFORTABLE_LEVEL and (
        fewer := _less_a_level(before, needed, closing - position)
    ):
        needed = fewer
    while _each(needed, minutes)[0] < SHORTEST_LEVEL and (
        breaks := [i for i, p in enumerate(needed) if p.is_break]
    ):
        del needed[breaks[-1]]
    length, longer = _each(needed, minutes)
    if length < SHORTEST_LEVEL:
        raise TooSoon(SHORTEST_LEVEL * len(needed))
    if length >= _LONGEST_LEVEL:
        raise Refusal("That is so far off that each level would last over four hours.")
    lengths = iter([length + 1] * longer)
    return [p if p.is_break else p._replace(minutes=next(lengths, length)) for p in needed + spare]


def _each(periods: Schedule, minutes: int) -> tuple[int, int]:
    """The length of a level, and how many get a minute more."""
    resting = sum(period.minutes for period in periods if period.is_break)
    return divmod(minutes - resting, sum(not period.is_break for period in periods))


def _less_a_level(before: Period, periods: list[Period], selling: int) -> list[Period] | None:
    """Without the one that is least missed, provided that the blinds never more than double.

    The first `selling` periods stay, and so does a level that parts them from a break.
    """
    at = [i for i, period in enumerate(periods) if not period.is_break]
    blinds = [before.big_blind, *(periods[i].big_blind for i in at)]
    jumps = [
        (blinds[n + 2] / blinds[n], i)
        for n, i in enumerate(at[:-1])
        if i >= selling + periods[i + 1].is_break
    ]
    if not jumps or min(jumps)[0] > 2:
        return None
    kept = [period for i, period in enumerate(periods) if i != min(jumps)[1]]
    return [kept[0], *(b for a, b in pairwise(kept) if not (a.is_break and b.is_break))]


def _level_before(schedule: Schedule, position: int) -> Period:
    return next(period for period in reversed(schedule[: position + 1]) if not period.is_break)


def _doubled(level: Period) -> Period:
    """Twice a payable amount is payable too."""
    stakes = (2 * level.small_blind, 2 * level.big_blind, 2 * level.ante)
    return Period(level.minutes, *stakes, tuple(2 * limit for limit in level.limits))
