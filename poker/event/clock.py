"""The tournament clock.

No timer runs. The clock stores its state at one moment, and is worked out from that when read.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

from poker.event.schedules import MINUTE_MS, Schedule, level_before

_LONG_HAND_MS = 5 * 60_000


class Clock(NamedTuple):
    position: int  # in the schedule, breaks included
    remaining_ms: int
    played_ms: int  # time spent running outside breaks; jumps and edits never change it
    since: datetime | None  # the moment that the fields above describe; None while stopped

    @property
    def running(self) -> bool:
        return self.since is not None


def level_just_ended(clock: Clock, schedule: Schedule) -> int | None:
    """Return the position of the last level, if a hand that began in it may still be in play."""
    period = schedule[clock.position]
    if period.is_break or period.length_ms - clock.remaining_ms < _LONG_HAND_MS:
        return level_before(schedule, clock.position)
    return None


def epoch_ms(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)


def read(clock: Clock, schedule: Schedule, now: datetime, *, breaks_only: bool = False) -> Clock:
    """Return the clock as it stands at `now`. The last level stays in force at 0:00.

    With `breaks_only`, as in hand-for-hand play, it runs during a break and stops at the next
    level.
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
    """Adjust the clock for an edit of the schedule that leaves the current level at `position`.

    The level keeps the time already played in it. If its new length would end it at once, up to a
    minute is left on the clock, so that the players have notice.
    """
    remaining = clock.remaining_ms + new[position].length_ms - old[clock.position].length_ms
    if remaining <= 0 and position < len(new) - 1:
        remaining = min(clock.remaining_ms or MINUTE_MS, MINUTE_MS)
    return clock._replace(position=position, remaining_ms=max(0, remaining))
