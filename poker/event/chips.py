"""The host's chip set: which chips are in play, colour-ups and chip races."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from poker.event.schedules import Schedule, common_chips, smallest_chip
from poker.figures import figure
from poker.refusal import Refusal
from poker.words import listed

COLOURS = (
    *("white", "red", "green", "black", "blue", "purple"),
    *("yellow", "orange", "grey", "pink", "brown", "turquoise"),
)
# `can_pay` skips its exact search, which would be slow, if the smallest chip is more than this many
# times the greatest common divisor of the set.
_SEARCH_LIMIT = 1_000


class Chip(NamedTuple):
    value: int
    colour: str = ""
    owned: int | None = None  # None if the host has not counted them

    @property
    def plural(self) -> str:
        return f"{self.colour} {figure(self.value)}s".strip()


ChipSet = Sequence[Chip]  # smallest first


def worth(chips: ChipSet) -> float:
    """Return the total value of a set. It is infinite if the host has not counted every chip."""
    if not chips or any(chip.owned is None for chip in chips):
        return math.inf
    return sum(chip.value * (chip.owned or 0) for chip in chips)


def colour_ups(schedule: Schedule, chips: ChipSet, total: int = 0) -> dict[int, list[Chip]]:
    """Map the position of each break to the chips that are coloured up in it.

    A chip goes once no later level needs it. The biggest chip always stays, and so does any chip
    without which the set could not make up `total`, the value expected to be in play.
    """
    left, leaving = list(chips), {}
    for position, period in enumerate(schedule):
        if period.is_break:
            needed, gone = {n for later in schedule[position:] for n in later.amounts}, []
            while (
                len(left) > 1
                and worth(left[1:]) >= total
                and all(can_pay(amount, left[1:]) for amount in needed)
            ):
                gone.append(left.pop(0))
            if gone:
                leaving[position] = gone
    return leaving


def in_use(schedule: Schedule, chips: ChipSet) -> list[Chip]:
    """Return the host's chips or, if none are listed, common ones that can pay these levels."""
    if chips:
        return list(chips)
    least = smallest_chip(schedule, 0)
    while least % (first := common_chips(least)[0]):
        least = math.gcd(least, first)
    return [Chip(value) for value in common_chips(least)]


def in_play(schedule: Schedule, chips: ChipSet, position: int, total: int = 0) -> list[Chip]:
    """List the chips in play. During a break, those being coloured up are already left out."""
    leaving = colour_ups(schedule, chips, total)
    gone = sum(len(out) for at, out in leaving.items() if at <= position)
    return list(chips[gone:])


def on_the_tables(schedule: Schedule, chips: ChipSet, position: int, total: int = 0) -> list[Chip]:
    """List the chips in play, whether or not the host has listed a set.

    Every screen uses this, so that they all agree.
    """
    return in_play(schedule, in_use(schedule, chips), position, total)


def unit(chips: ChipSet) -> int:
    """Return the smallest amount that these chips can pay if change is given."""
    return math.gcd(*(chip.value for chip in chips))


def can_pay(amount: int, chips: ChipSet) -> bool:
    """Return whether the chips can pay an amount without change: 20s and 50s cannot pay 30."""
    step = unit(chips)
    values = tuple(chip.value // step for chip in chips)
    if amount % step or amount < chips[0].value:
        return False
    return (
        values[0] > _SEARCH_LIMIT
        or amount // step >= _least_sums(values)[amount // step % values[0]]
    )


@lru_cache(maxsize=256)
def _least_sums(values: tuple[int, ...]) -> dict[int, int]:
    """Map each remainder modulo the smallest value to the least payable sum that has it."""
    least: dict[int, int] = {}
    sums = [0]
    while sums:
        if (total := heappop(sums)) % values[0] not in least:
            least[total % values[0]] = total
            for value in values[1:]:
                heappush(sums, total + value)
    return least


def smallest(schedule: Schedule, chips: ChipSet, position: int, total: int = 0) -> int:
    """The smallest chip in play, or less if this level's blinds cannot be paid with it."""
    blinds = schedule[position].amounts if position < len(schedule) else ()
    return math.gcd(unit(on_the_tables(schedule, chips, position, total)), *blinds)


def coloured_up(
    schedule: Schedule, chips: ChipSet, position: int, total: int = 0
) -> tuple[int, ...]:
    """The values of the chips that have left play."""
    left = on_the_tables(schedule, chips, position, total)
    return tuple(chip.value for chip in in_use(schedule, chips) if chip not in left)


def colour_up_words(schedule: Schedule, chips: ChipSet, total: int = 0) -> dict[int, str]:
    """Map the position of each break that has a colour-up to an instruction for it.

    If the host has listed no chips, the instruction names a value and does not guess a colour.
    """
    instructions = {}
    if chips:
        for position, gone in colour_ups(schedule, chips, total).items():
            names = listed(chip.plural for chip in gone)
            instructions[position] = f"Colour up the {names}"
    else:
        for position, lowest in lowest_after_colour_ups(schedule).items():
            instructions[position] = f"Colour up chips under {figure(lowest)}"
    return instructions


def lowest_after_colour_ups(schedule: Schedule) -> dict[int, int]:
    """For a host who has listed no chips, the smallest value that each colour-up leaves in play."""
    breaks = colour_ups(schedule, in_use(schedule, ()))
    return {position: on_the_tables(schedule, (), position)[0].value for position in breaks}


def to_fetch(
    schedule: Schedule, chips: ChipSet, dealt: Mapping[int, int], position: int
) -> tuple[Chip, int]:
    """Return the chip that replaces those coloured up in this break, and how many are needed.

    `dealt` is how many of each value were in the starting stacks. Rebuys are assumed to be made in
    big chips.
    """
    counts, needed = Counter(dealt), 0
    for at, gone in colour_ups(schedule, chips).items():
        if at <= position:
            new = chips[chips.index(gone[-1]) + 1]
            needed = math.ceil(sum(chip.value * counts[chip.value] for chip in gone) / new.value)
            counts[new.value] += needed
    return new, needed


class Race(NamedTuple):
    cards: int
    won: int  # the number of new chips won
    change: int  # in the total value of the chips in play


def race(spares: Sequence[int], *, old: int, new: int, rescued: int = 0) -> Race:
    """Work out a chip race (TDA 2026, rule 26), given each player's number of odd chips.

    One card is dealt for each odd chip, and half a new chip rounds up. Nobody wins more than one.
    `rescued` is the number of players who would be left with nothing, and who get one chip each.
    """
    if old >= new:
        raise Refusal("The new chip must be worth more than the old one.")
    if any(count * old >= new for count in spares):
        most = (new - 1) // old
        raise Refusal(f"Change whole {figure(new)}s first: nobody races more than {most}.")
    raced = sum(spares) * old
    won = (2 * raced + new) // (2 * new)
    if rescued > sum(map(bool, spares)) - won:
        raise Refusal("Only a player who loses the race can be left with nothing.")
    return Race(sum(spares), won, (won + rescued) * new - raced)
