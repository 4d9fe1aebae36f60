"""A host's chip set, when each of its chips leaves play, and the race for the odd ones."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from poker.event.schedules import Schedule, common_chips, smallest_chip
from poker.refusal import Refusal
from poker.words import listed

COLOURS = (
    *("white", "red", "green", "black", "blue", "purple"),
    *("yellow", "orange", "grey", "pink", "brown", "turquoise"),
)
_ODDEST = 1_000  # A set whose smallest chip is more units than this is taken on trust.


class Chip(NamedTuple):
    value: int
    colour: str = ""
    owned: int | None = None  # None if the host has not counted them

    @property
    def plural(self) -> str:
        return f"{self.colour} {self.value:,}s".strip()


ChipSet = Sequence[Chip]  # smallest first


def worth(chips: ChipSet) -> float:
    """The value of all of them. Chips that the host has not counted are taken to be enough."""
    if not chips or any(chip.owned is None for chip in chips):
        return math.inf
    return sum(chip.value * (chip.owned or 0) for chip in chips)


def colour_ups(schedule: Schedule, chips: ChipSet, total: int = 0) -> dict[int, list[Chip]]:
    """By the position of a break, the chips that no later level needs. The biggest one stays.

    So does any without which the set could not make up the `total` that is to be in play.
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
    """The host's chips, or with no chip set, the usual ones that can pay these levels."""
    if chips:
        return list(chips)
    least = smallest_chip(schedule, 0)
    while least % (first := common_chips(least)[0]):
        least = math.gcd(least, first)
    return [Chip(value) for value in common_chips(least)]


def in_play(schedule: Schedule, chips: ChipSet, position: int, total: int = 0) -> list[Chip]:
    """During a break, the chips that are leaving are already left out."""
    leaving = colour_ups(schedule, chips, total)
    gone = sum(len(out) for at, out in leaving.items() if at <= position)
    return list(chips[gone:])


def on_the_tables(schedule: Schedule, chips: ChipSet, position: int, total: int = 0) -> list[Chip]:
    """The chips in play, whether or not the host has listed a set. Every screen asks this."""
    return in_play(schedule, in_use(schedule, chips), position, total)


def unit(chips: ChipSet) -> int:
    """What these chips can pay, with change, is the multiples of this."""
    return math.gcd(*(chip.value for chip in chips))


def can_pay(amount: int, chips: ChipSet) -> bool:
    """Exactly: 20s and 50s cannot pay 30, though they could with change."""
    step = unit(chips)
    values = tuple(chip.value // step for chip in chips)
    if amount % step or amount < chips[0].value:
        return False
    return values[0] > _ODDEST or amount // step >= _least_sums(values)[amount // step % values[0]]


@lru_cache(maxsize=256)
def _least_sums(values: tuple[int, ...]) -> dict[int, int]:
    """For each remainder by the smallest value, the least sum that leaves it."""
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
    """For each break that has one. With no chip set it names a value, and guesses no colour."""
    if chips:
        return {
            position: f"Colour up the {listed(chip.plural for chip in gone)}"
            for position, gone in colour_ups(schedule, chips, total).items()
        }
    return {
        position: f"Colour up chips under {on_the_tables(schedule, chips, position)[0].value:,}"
        for position in colour_ups(schedule, in_use(schedule, chips))
    }


def to_fetch(
    schedule: Schedule, chips: ChipSet, dealt: Mapping[int, int], position: int
) -> tuple[Chip, int]:
    """The chip that replaces those leaving in this break, and how many of it that takes.

    `dealt` is how many of each value were in the starting stacks. Rebuys come in big chips.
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
    won: int  # new chips
    change: int  # to the chips in play


def race(spares: Sequence[int], *, old: int, new: int, rescued: int = 0) -> Race:
    """One card for each spare chip, and half a new chip rounds up (TDA 2026, rule 26).

    Nobody wins more than one. Those who would be left with nothing are `rescued` with one each.
    """
    if old >= new:
        raise Refusal("The new chip must be worth more than the old one.")
    if any(count * old >= new for count in spares):
        raise Refusal(f"Change whole {new:,}s first: nobody races more than {(new - 1) // old}.")
    raced = sum(spares) * old
    won = (2 * raced + new) // (2 * new)
    if rescued > sum(map(bool, spares)) - won:
        raise Refusal("Only a player who loses the race can be left with nothing.")
    return Race(sum(spares), won, (won + rescued) * new - raced)
