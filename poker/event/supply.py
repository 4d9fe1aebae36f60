"""Whether a counted chip set is big enough for the stacks, the sales and the colour-ups."""

from collections.abc import Sequence

from poker.event import chips as chip_sets
from poker.event.chips import Chip, ChipSet, worth
from poker.event.forecast import last_position
from poker.event.schedules import Schedule, level_played
from poker.figures import figure
from poker.words import listed


def lacking(breakdown: Sequence[tuple[Chip, int]], players: int) -> list[str]:
    """Each chip that there are too few of, as "112 yellow 1,000s (you have 100)"."""
    return [
        f"{figure(count * players)} {chip.plural} (you have {figure(chip.owned)})"
        for chip, count in breakdown
        if chip.owned is not None and count * players > chip.owned
    ]


def to_keep(schedule: Schedule, chips: ChipSet, total: int, position: int) -> str:
    """Say which chips must stay in play if this colour-up cannot be finished, or return ""."""
    left = chip_sets.in_play(schedule, chips, position)
    if (bigger := worth(left)) >= total:
        return ""
    first = max((i for i in range(len(chips)) if worth(chips[i:]) >= total), default=0)
    kept = listed(chip.plural for chip in chips[first : len(chips) - len(left)])
    return (
        f"Your bigger chips make only {figure(bigger)} of the {figure(total)}, "
        f"so keep the {kept} in play."
    )


def warnings(schedule: Schedule, chips: ChipSet, total: int, position: int = 0) -> list[str]:
    """List the shortages from this position to the expected end, with `total` chips in play."""
    if (have := worth(chips)) < total:
        return [
            f"Your chips come to {figure(have)}, but {figure(total)} are expected in play. "
            "Borrow some, or sell fewer."
        ]
    end = last_position(schedule, total, position)
    found = []
    for at in chip_sets.colour_ups(schedule, chips):
        is_ahead = position <= at <= (len(schedule) if end is None else end)
        if is_ahead and (advice := to_keep(schedule, chips, total, at)):
            level = level_played(schedule, at)
            found.append(f"There are too few chips for the colour-up after level {level}. {advice}")
    return found
