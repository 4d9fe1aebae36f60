"""Design the levels of a night from its chips, its players and its hours."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count, pairwise, takewhile

from poker.event import chips as chip_sets
from poker.event.chips import ChipSet
from poker.event.forecast import BIG_BLINDS_AT_THE_END, SHORTEST_LEVEL
from poker.event.schedules import Antes, Period, Schedule, level_number
from poker.refusal import Refusal

_GROWTH = 1.45
_USUAL_GROWTH = (1.3, 1.6)
_MULTIPLES = (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)
_BREAK, _PLAY_BETWEEN_BREAKS = Period(10), 85
_LEVELS_WITHOUT_ANTE = 3
_SPARE_LEVELS = 4  # past the expected end, which is only an estimate


def design(chips: ChipSet, *, stack: int, stacks: int, minutes: int, antes: Antes) -> list[Period]:
    """`stacks` counts the players and the rebuys. It ends within a level of `minutes`."""
    last_big_blind = stack * stacks / BIG_BLINDS_AT_THE_END
    rungs = _small_blinds(chips, lowest=stack / 200, highest=last_big_blind * 2**_SPARE_LEVELS)
    if 2 * rungs[0] >= last_big_blind:
        raise Refusal("That stack is too small for these chips. Try a bigger one.")
    ladders = _ladders(rungs, last_big_blind)
    plans = [
        (_cost(ladder, length, miss), ladder, length)
        for ladder in ladders
        for length in range(SHORTEST_LEVEL, minutes)
        if (miss := abs(_minutes(len(ladder), length) - minutes)) <= length
    ]
    if not plans:
        least = _minutes(min(map(len, ladders)), SHORTEST_LEVEL)
        raise Refusal(f"That needs at least {least} minutes, unless the blinds more than double.")
    _, ladder, length = min(plans)
    expected = len(ladder)
    for _ in range(_SPARE_LEVELS):
        above = (rung for rung in rungs if ladder[-1] < rung <= 2 * ladder[-1])
        ladder = (
            *ladder,
            min(
                above,
                key=lambda rung: abs(rung / ladder[-1] - 1.5) + _ugliness(rung),
                default=2 * ladder[-1],
            ),
        )
    schedule = []
    for number, small in enumerate(ladder):
        if 0 < number < expected - 1 and number % _between_breaks(length) == 0:
            schedule.append(_BREAK)
        ante = _ante(chips, 2 * small, antes) if number >= _LEVELS_WITHOUT_ANTE else 0
        schedule.append(Period(length, small, 2 * small, ante))
    return schedule


def warnings(schedule: Schedule, chips: ChipSet) -> list[str]:
    """What a host might not have meant."""
    levels = [(level_number(schedule, i), p) for i, p in enumerate(schedule) if not p.is_break]
    found = []
    for (_, before), (number, level) in pairwise(levels):
        if level.big_blind > 2 * before.big_blind:
            jump = f"{before.big_blind:,} to {level.big_blind:,}"
            found.append((number, f"the big blind more than doubles, from {jump}"))
        elif level.big_blind < before.big_blind:
            found.append((number, f"the big blind falls from {before.big_blind:,}"))
    for number, level in levels if chips else ():
        odd = (n for n in level.amounts if not chip_sets.can_pay(n, chips))
        if amount := next(odd, None):
            found.append((number, f"{amount:,} cannot be paid with your chips"))
    return [f"Level {number}: {fault}." for number, fault in sorted(found)]


def _small_blinds(chips: ChipSet, *, lowest: float, highest: float) -> list[int]:
    """Each is a few of one chip, and of the next chip up as soon as it would take four of those."""
    rungs: list[int] = []
    for index, chip in enumerate(chips):
        above = 4 * chips[index + 1].value if index + 1 < len(chips) else math.inf
        for times in _round_numbers():
            if chip.value * times >= above or (rungs and rungs[-1] > highest):
                break
            if (times >= 4 or not index) and chip.value * times >= lowest:
                rungs.append(chip.value * times)
    return rungs


def _round_numbers() -> Iterator[int]:
    yield from (1, 2, 3, 4, 5, 6, 8)
    yield from (multiple * 10**power for power in count() for multiple in _MULTIPLES)


def _ladders(rungs: Sequence[int], last_big_blind: float) -> list[tuple[int, ...]]:
    """For each number of levels that is possible, the evenest climb to the last big blind."""

    @cache
    def climb(start: int, steps: int) -> tuple[float, tuple[int, ...]] | None:
        here = rungs[start]
        if not steps or 2 * here >= last_big_blind:
            return (0, (here,)) if not steps and 2 * here >= last_big_blind else None
        ways = (
            (rest[0] + math.log(rungs[i] / here) ** 2 + _ugliness(rungs[i]), (here, *rest[1]))
            for i in range(start + 1, len(rungs))
            if rungs[i] <= 2 * here and (rest := climb(i, steps - 1))
        )
        return min(ways, default=None)

    return [found[1] for steps in range(1, len(rungs)) if (found := climb(0, steps))]


def _ugliness(amount: int) -> float:
    """200 is easier to post than 250, and that than 375."""
    return (len(str(amount).rstrip("0")) - 1) ** 2 / 50


def _cost(ladder: Sequence[int], length: int, miss: int) -> float:
    growth: float = (ladder[-1] / ladder[0]) ** (1 / (len(ladder) - 1))
    unusual = max(_USUAL_GROWTH[0] - growth, growth - _USUAL_GROWTH[1], 0)
    odd_length = 0 if length % 5 == 0 else 0.15 if length in (8, 12, 18) else 0.4
    return (
        (2 + 10 * unusual) * bool(unusual) + abs(growth - _GROWTH) + odd_length + miss / length / 2
    )


def _between_breaks(length: int) -> int:
    return max(1, round(_PLAY_BETWEEN_BREAKS / length))


def _minutes(levels: int, length: int) -> int:
    """No break comes just before the last level."""
    return levels * length + (levels - 2) // _between_breaks(length) * _BREAK.minutes


def _ante(chips: ChipSet, big_blind: int, antes: Antes) -> int:
    """For every player, about an eighth of the big blind, in one kind of chip."""
    if antes is not Antes.EVERY_PLAYER:
        return big_blind if antes is Antes.BIG_BLIND else 0
    chip = max((chip.value for chip in chips if 8 * chip.value <= big_blind), default=0)
    return chip and chip * max(takewhile(lambda n: 8 * n * chip <= big_blind, _round_numbers()))
