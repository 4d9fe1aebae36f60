"""The tournament clock. Nothing ticks: an anchor and the present moment give the reading."""

from datetime import datetime, timedelta
from typing import NamedTuple

from poker.event.schedules import MINUTE_MS, Schedule


class Clock(NamedTuple):
    position: int  # in the schedule, breaks included
    remaining_ms: int
    played_ms: int  # time spent running outside breaks; jumps and edits never change it
    since: datetime | None  # when the above held; None while the clock is stopped

    @property
    def running(self) -> bool:
        return self.since is not None


def epoch_ms(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)


def read(clock: Clock, schedule: Schedule, now: datetime, *, breaks_only: bool = False) -> Clock:
    """The same clock, anchored at `now`. The last level stays in force at 0:00.

    With `breaks_only`, as in hand-for-hand play, it runs through a break and stops at a level.
    """
    if clock.since is None:
        return clock
    elapsed = max(0, (now - clock.since) // timedelta(milliseconds=1))
    position, remaining, played, _ = clock
    while True:
        if breaks_only and not schedule[position].is_break:
            return Clock(position, remaining, played, None)
        if elapsed < remaining or position >= len(schedule) - 1:
            break
        elapsed -= remaining
        played += 0 if schedule[position].is_break else remaining
        position += 1
        remaining = schedule[position].length_ms
    played += 0 if schedule[position].is_break else elapsed
    return Clock(position, max(0, remaining - elapsed), played, now)


def jump(clock: Clock, schedule: Schedule, position: int) -> Clock:
    return clock._replace(position=position, remaining_ms=schedule[position].length_ms)


def add_time(clock: Clock, milliseconds: int) -> Clock:
    return clock._replace(remaining_ms=max(0, clock.remaining_ms + milliseconds))


def carry_over(clock: Clock, old: Schedule, new: Schedule, position: int) -> Clock:
    """Keep the present across an edit that leaves the current level at `position`.

    The level keeps the time already spent in it. Where that would end it at once, the room
    gets a minute's notice instead.
    """
    remaining = clock.remaining_ms + new[position].length_ms - old[clock.position].length_ms
    if remaining <= 0 and position < len(new) - 1:
        remaining = min(clock.remaining_ms or MINUTE_MS, MINUTE_MS)
    return clock._replace(position=position, remaining_ms=max(0, remaining))
