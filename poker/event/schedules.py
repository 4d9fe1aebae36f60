"""Levels and breaks, and the ready-made schedules."""

import math
from collections.abc import Callable, Sequence
from enum import StrEnum
from itertools import dropwhile
from typing import Any, NamedTuple, Self

MINUTE_MS = 60_000
MAX_LABEL = 30


class Antes(StrEnum):
    NONE = "none"
    EVERY_PLAYER = "every_player"
    BIG_BLIND = "big_blind"


class Override(NamedTuple):
    """How one level's game differs from the tournament's. Whatever is blank does not differ."""

    variant: str = ""  # the key of a `Variant`
    game: str = ""  # the betting, as the value of a `Game`
    label: str = ""  # the host's own name for the game, such as "Razz"


class Period(NamedTuple):
    """A level, or a break if it has no blinds."""

    minutes: int
    small_blind: int = 0
    big_blind: int = 0
    ante: int = 0
    limits: tuple[int, ...] = ()  # in fixed and spread limit

    @property
    def is_break(self) -> bool:
        return not self.big_blind

    @property
    def length_ms(self) -> int:
        return self.minutes * MINUTE_MS

    @property
    def amounts(self) -> list[int]:
        """The blinds, ante and limits, all of which the chips must be able to pay."""
        return [n for n in (self.small_blind, self.big_blind, self.ante, *self.limits) if n]

    @property
    def override(self) -> Override:
        return Override()

    @property
    def plain(self) -> "Period":
        """The same level without its override."""
        return Period(*self[:5])

    def with_override(self, override: Override) -> "Period":
        """Return the same level with another override. A break never has one."""
        if self.is_break or not any(override):
            return self.plain
        return MixedPeriod(*self[:5], override)


class MixedPeriod(Period):
    """A level that has an override, which is its sixth item. `with_override` makes one.

    It is not a sixth field of `Period`, because programs unpack that into five names. As an item,
    it still counts when levels are compared, and is kept when they are written as JSON.
    """

    __slots__ = ()

    def __new__(cls, *items: Any) -> Self:
        return tuple.__new__(cls, items)

    def __repr__(self) -> str:
        return f"{self.plain!r}.with_override({self.override!r})"

    @property
    def override(self) -> Override:
        items: tuple[Any, ...] = self
        return Override(*items[5])

    def _replace(self, **changes: Any) -> Period:  # type: ignore[override]
        return self.plain._replace(**changes).with_override(self.override)


Schedule = Sequence[Period]


class Preset(NamedTuple):
    title: str
    minutes: int
    depth: int  # the starting stack, in big blinds
    levels_between_breaks: int


WORLD_SERIES = "wsop2004"
PRESETS = {
    "turbo": Preset("Turbo", 10, 100, 6),
    "standard": Preset("Standard", 20, 100, 4),
    "deep": Preset("Deep", 30, 200, 4),
    WORLD_SERIES: Preset("2004 World Series", 120, 200, 0),
}
_WORLD_SERIES_LEVELS = ((25, 50, 0), (50, 100, 0), (100, 200, 0), (100, 200, 25), (150, 300, 50))
_SMALL_BLINDS = (
    *(1, 2, 3, 5, 10, 15, 25, 50, 75),
    *(step * 10**power for power in range(9) for step in (100, 150, 200, 300, 400, 500, 800)),
)
_CHIPS = (1, 5, 25, 100, 500, 1_000, 5_000, 25_000, 100_000, 500_000, 1_000_000)
_LEVELS = 20
_LEVELS_WITHOUT_ANTE = 3
_BREAK = Period(10)


def usual_antes(preset: str) -> Antes:
    return Antes.EVERY_PLAYER if preset == WORLD_SERIES else Antes.NONE


def preset_schedule(
    preset: str,
    *,
    stack: int,
    antes: Antes,
    limits: Sequence[int] = (),
    payable: Callable[[int], int] = int,
) -> list[Period]:
    """Build a ready-made schedule for this starting stack.

    `limits` are multiples of the big blind. `payable` rounds up to what the chips can pay.
    """
    plan = PRESETS[preset]
    levels: Sequence[tuple[int, int, int]] = _WORLD_SERIES_LEVELS
    if preset != WORLD_SERIES:
        smalls = _small_blinds(payable)
        first = max(0, sum(2 * small * plan.depth <= stack for small in smalls) - 1)
        levels = [
            (small, 2 * small, payable(_payable_ante(2 * small)) * (i >= _LEVELS_WITHOUT_ANTE))
            for i, small in enumerate(smalls[first : first + _LEVELS])
        ]
    schedule = []
    for i, (small, big, ante) in enumerate(levels):
        if i and plan.levels_between_breaks and i % plan.levels_between_breaks == 0:
            schedule.append(_BREAK)
        due = {Antes.NONE: 0, Antes.EVERY_PLAYER: ante, Antes.BIG_BLIND: big if ante else 0}
        schedule.append(
            Period(plan.minutes, small, big, due[antes], tuple(big * n for n in limits))
        )
    return schedule


def _small_blinds(payable: Callable[[int], int]) -> list[int]:
    """List payable small blinds, filling gaps so that no step is more than a doubling."""
    smalls: list[int] = []
    for small in sorted(set(map(payable, _SMALL_BLINDS))):
        while smalls and small > 2 * smalls[-1]:
            smalls.append(2 * smalls[-1])
        smalls.append(small)
    return smalls


def with_antes(
    schedule: Schedule, antes: Antes, payable: Callable[[int], int] = int
) -> list[Period]:
    """Return the same levels with another kind of ante.

    It applies to the levels that had an ante. If none had, it begins at level 4, as in a preset.
    """
    levels = [i for i, period in enumerate(schedule) if not period.is_break]
    anted = [i for i in levels if schedule[i].ante] or levels[_LEVELS_WITHOUT_ANTE:]

    def due(big_blind: int) -> int:
        if antes is Antes.EVERY_PLAYER:
            return payable(_payable_ante(big_blind))
        return big_blind if antes is Antes.BIG_BLIND else 0

    return [p._replace(ante=due(p.big_blind)) if i in anted else p for i, p in enumerate(schedule)]


def with_limits(schedule: Schedule, limits: Sequence[int]) -> list[Period]:
    """Return the same levels with these betting limits, given as multiples of the big blind.

    A level with betting of its own keeps its limits.
    """
    return [
        period
        if period.is_break or period.override.game
        else period._replace(limits=tuple(period.big_blind * n for n in limits))
        for period in schedule
    ]


def _payable_ante(big_blind: int) -> int:
    """About an eighth of the big blind, in a common chip."""
    chip = max(chip for chip in _CHIPS if chip == 1 or chip * 8 <= big_blind)
    return max(1, big_blind // (8 * chip)) * chip


def payable_half(big_blind: int) -> int:
    """The small blind of a limit game: half the big one, rounded down to a common chip."""
    chip = max(n for n in _CHIPS if n == 1 or (big_blind % n == 0 and 2 * n <= big_blind))
    return max(1, big_blind // (2 * chip)) * chip


def common_chips(smallest: int) -> list[int]:
    """The five chips likeliest to be on a table where nothing less than `smallest` is needed."""
    first = sum(chip <= smallest for chip in _CHIPS) - 1
    return list(_CHIPS[min(first, len(_CHIPS) - 5) :][:5])


def level_in_force(schedule: Schedule, position: int) -> int:
    """The position whose blinds apply: during a break, the level that follows it."""
    return next(i for i in range(position, len(schedule)) if not schedule[i].is_break)


def level_before(schedule: Schedule, position: int) -> int | None:
    """Return the position of the last level before this one, if there is any."""
    return max((i for i in range(position) if not schedule[i].is_break), default=None)


def level_number(schedule: Schedule, position: int) -> int:
    """Return the level's number, from 1. A break has the number of the level after it."""
    return sum(not period.is_break for period in schedule[:position]) + 1


def level_played(schedule: Schedule, position: int) -> int:
    """Return the level's number, but give a break the number of the level before it.

    The last hand of that level may run on into the break.
    """
    return level_number(schedule, position) - schedule[position].is_break


def levels_before_a_break(schedule: Schedule) -> int:
    """Count the levels before the first break. With no break, return a third of the levels."""
    breaks = (i for i, period in enumerate(schedule) if period.is_break)
    return next(breaks, math.ceil(len(schedule) / 3))


def still_to_come(schedule: Schedule, played: Schedule) -> list[Period]:
    """Return the part of `schedule` that comes after the last level in `played`.

    `played` comes from a different schedule, so its last level is matched by its blinds, ante and
    limits, or failing that by the size of its big blind.
    """
    last = next(period for period in reversed(played) if not period.is_break)
    same = [i for i, period in enumerate(schedule) if period[1:5] == last[1:5]]
    times = sum(period[1:5] == last[1:5] for period in played)
    lower = [i for i, period in enumerate(schedule) if 0 < period.big_blind <= last.big_blind]
    rest = schedule[max(same[:times] or lower, default=-1) + 1 :]
    return list(dropwhile(lambda period: period.is_break and played[-1].is_break, rest))


def smallest_chip(schedule: Schedule, position: int) -> int:
    return math.gcd(*(amount for period in schedule[position:] for amount in period.amounts))
