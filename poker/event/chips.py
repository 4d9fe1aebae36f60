"""A host's chip set, and when each of its chips leaves play."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from poker.event.schedules import Schedule, common_chips, smallest_chip
from poker.words import listed

COLOURS = (
    *("white", "red", "green", "black", "blue", "purple"),
    *("yellow", "orange", "grey", "pink", "brown", "turquoise"),
)


class Chip(NamedTuple):
    value: int
    colour: str = ""
    owned: int | None = None  # None if the host has not counted them

    @property
    def plural(self) -> str:
        return f"{self.colour} {self.value:,}s".strip()


ChipSet = Sequence[Chip]  # smallest first


def colour_ups(schedule: Schedule, chips: ChipSet) -> dict[int, list[Chip]]:
    """By the position of a break, the chips that no later level needs. The biggest one stays."""
    left, leaving = list(chips), {}
    for position, period in enumerate(schedule):
        if period.is_break:
            needed, gone = smallest_chip(schedule, position), []
            lowest = min(n for later in schedule[position:] for n in later.amounts)
            while len(left) > 1 and left[1].value <= lowest and needed % unit(left[1:]) == 0:
                gone.append(left.pop(0))
            if gone:
                leaving[position] = gone
    return leaving


def in_play(schedule: Schedule, chips: ChipSet, position: int) -> list[Chip]:
    """During a break, the chips that are leaving are already left out."""
    gone = sum(len(out) for at, out in colour_ups(schedule, chips).items() if at <= position)
    return list(chips[gone:])


def unit(chips: ChipSet) -> int:
    """What these chips can pay, with change, is the multiples of this."""
    return math.gcd(*(chip.value for chip in chips))


def smallest(schedule: Schedule, chips: ChipSet, position: int) -> int:
    """What a pot divides into. With no chip set, it is whatever the remaining levels need."""
    return math.gcd(smallest_chip(schedule, position), unit(in_play(schedule, chips, position)))


def colour_up_words(schedule: Schedule, chips: ChipSet) -> dict[int, str]:
    """For each break that has one. With no chip set it names a value, and guesses no colour."""
    if chips:
        return {
            position: f"Colour up the {listed(chip.plural for chip in gone)}"
            for position, gone in colour_ups(schedule, chips).items()
        }
    likely = [Chip(value) for value in common_chips(smallest_chip(schedule, 0))]
    return {
        position: f"Colour up chips under {likely[likely.index(gone[-1]) + 1].value:,}"
        for position, gone in colour_ups(schedule, likely).items()
    }
