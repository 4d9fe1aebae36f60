"""Design a blind structure from the chip set, the number of players and the time available."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count, pairwise, takewhile

from poker.event import chips as chip_sets
from poker.event.chips import ChipSet
from poker.event.forecast import BIG_BLINDS_AT_THE_END, SHORTEST_LEVEL
from poker.event.schedules import Antes, Period, Schedule, level_number
from poker.figures import figure
from poker.refusal import Refusal

_GROWTH = 1.45
_USUAL_GROWTH = (1.3, 1.6)
_MULTIPLES = (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)
_BREAK, _PLAY_BETWEEN_BREAKS = Period(10), 85
_LEVELS_WITHOUT_ANTE = 3
_SPARE_LEVELS = 4  # past the expected end, which is only an estimate


def design(chips: ChipSet, *, stack: int, stacks: int, minutes: int, antes: Antes) -> list[Period]:
    """Design a schedule whose expected end is within one level of `minutes`.

    `stacks` is the number of starting stacks in play: the players and the expected rebuys.
    """
    last_big_blind = stack * stacks / BIG_BLINDS_AT_THE_END
    candidates = _small_blinds(chips, lowest=stack / 200, highest=last_big_blind * 2**_SPARE_LEVELS)
    if 2 * candidates[0] >= last_big_blind:
        raise Refusal("That stack is too small for these chips. Try a bigger one.")
    progressions = _progressions(candidates, last_big_blind)
    plans = [
        (_cost(blinds, length, miss), blinds, length)
        for blinds in progressions
        for length in range(SHORTEST_LEVEL, minutes)
        if (miss := abs(_total_minutes(len(blinds), length) - minutes)) <= length
    ]
    if not plans:
        least = _total_minutes(min(map(len, progressions)), SHORTEST_LEVEL)
        raise Refusal(f"That needs at least {least} minutes, unless the blinds more than double.")
    _, blinds, length = min(plans)
    expected = len(blinds)
    for _ in range(_SPARE_LEVELS):
        above = (blind for blind in candidates if blinds[-1] < blind <= 2 * blinds[-1])
        blinds = (
            *blinds,
            min(
                above,
                key=lambda blind: abs(blind / blinds[-1] - 1.5) + _awkwardness(blind),
                default=2 * blinds[-1],
            ),
        )
    schedule = []
    for number, small in enumerate(blinds):
        if 0 < number < expected - 1 and number % _levels_between_breaks(length) == 0:
            schedule.append(_BREAK)
        ante = _ante(chips, 2 * small, antes) if number >= _LEVELS_WITHOUT_ANTE else 0
        schedule.append(Period(length, small, 2 * small, ante))
    return schedule


def warnings(schedule: Schedule, chips: ChipSet) -> list[str]:
    """List likely mistakes in a schedule: blinds that jump or fall, and unpayable amounts."""
    levels = [(level_number(schedule, i), p) for i, p in enumerate(schedule) if not p.is_break]
    found = []
    for (_, before), (number, level) in pairwise(levels):
        old, new = before.big_blind, level.big_blind
        if new > 2 * old:
            warning = (
                f"Level {number}: the big blind more than doubles, "
                f"from {figure(old)} to {figure(new)}."
            )
            found.append((number, warning))
        elif new < old:
            found.append((number, f"Level {number}: the big blind falls from {figure(old)}."))
    for number, level in levels if chips else ():
        odd = (n for n in level.amounts if not chip_sets.can_pay(n, chips))
        if amount := next(odd, None):
            found.append(
                (number, f"Level {number}: {figure(amount)} cannot be paid with your chips.")
            )
    return [warning for _, warning in sorted(found)]


def _small_blinds(chips: ChipSet, *, lowest: float, highest: float) -> list[int]:
    """List the candidate small blinds, in rising order.

    Each is a round number of one chip. The next chip up takes over once the blind is worth four of
    it.
    """
    candidates: list[int] = []
    for index, chip in enumerate(chips):
        above = 4 * chips[index + 1].value if index + 1 < len(chips) else math.inf
        for times in _round_numbers():
            if chip.value * times >= above or (candidates and candidates[-1] > highest):
                break
            if (times >= 4 or not index) and chip.value * times >= lowest:
                candidates.append(chip.value * times)
    return candidates


def _round_numbers() -> Iterator[int]:
    yield from (1, 2, 3, 4, 5, 6, 8)
    yield from (multiple * 10**power for power in count() for multiple in _MULTIPLES)


def _progressions(candidates: Sequence[int], last_big_blind: float) -> list[tuple[int, ...]]:
    """For each possible number of levels, find the most even rise to the last big blind."""

    @cache
    def climb(start: int, steps: int) -> tuple[float, tuple[int, ...]] | None:
        here = candidates[start]
        if not steps or 2 * here >= last_big_blind:
            return (0, (here,)) if not steps and 2 * here >= last_big_blind else None
        ways = (
            (
                rest[0] + math.log(candidates[i] / here) ** 2 + _awkwardness(candidates[i]),
                (here, *rest[1]),
            )
            for i in range(start + 1, len(candidates))
            if candidates[i] <= 2 * here and (rest := climb(i, steps - 1))
        )
        return min(ways, default=None)

    return [found[1] for steps in range(1, len(candidates)) if (found := climb(0, steps))]


def _awkwardness(amount: int) -> float:
    """Score how awkward an amount is to post: 200 is better than 250, and 250 than 375."""
    return (len(str(amount).rstrip("0")) - 1) ** 2 / 50


def _cost(blinds: Sequence[int], length: int, miss: int) -> float:
    """Score a plan by its growth, its level length and its minutes off target. Lower is better."""
    growth: float = (blinds[-1] / blinds[0]) ** (1 / (len(blinds) - 1))
    unusual = max(_USUAL_GROWTH[0] - growth, growth - _USUAL_GROWTH[1], 0)
    odd_length = 0 if length % 5 == 0 else 0.15 if length in (8, 12, 18) else 0.4
    return (
        (2 + 10 * unusual) * bool(unusual) + abs(growth - _GROWTH) + odd_length + miss / length / 2
    )


def _levels_between_breaks(length: int) -> int:
    return max(1, round(_PLAY_BETWEEN_BREAKS / length))


def _total_minutes(levels: int, length: int) -> int:
    """Return the total length, with breaks. There is no break just before the last level."""
    return levels * length + (levels - 2) // _levels_between_breaks(length) * _BREAK.minutes


def _ante(chips: ChipSet, big_blind: int, antes: Antes) -> int:
    """Return a level's ante. If everyone pays, it is about 1/8 of the big blind, in one chip."""
    if antes is not Antes.EVERY_PLAYER:
        return big_blind if antes is Antes.BIG_BLIND else 0
    chip = max((chip.value for chip in chips if 8 * chip.value <= big_blind), default=0)
    return chip and chip * max(takewhile(lambda n: 8 * n * chip <= big_blind, _round_numbers()))
