"""Name the chips and word their colour-ups, in the language that is in force."""

from django.utils.translation import gettext, pgettext_lazy

from common.phrases import listed
from poker.event import chips
from poker.event.chips import Chip, ChipSet
from poker.event.schedules import Schedule
from poker.figures import figure

# A template gets these with {% translate chip.colour context "chip" %}.
_COLOURS = {
    "white": pgettext_lazy("chip", "white"),
    "red": pgettext_lazy("chip", "red"),
    "green": pgettext_lazy("chip", "green"),
    "black": pgettext_lazy("chip", "black"),
    "blue": pgettext_lazy("chip", "blue"),
    "purple": pgettext_lazy("chip", "purple"),
    "yellow": pgettext_lazy("chip", "yellow"),
    "orange": pgettext_lazy("chip", "orange"),
    "grey": pgettext_lazy("chip", "grey"),
    "pink": pgettext_lazy("chip", "pink"),
    "brown": pgettext_lazy("chip", "brown"),
    "turquoise": pgettext_lazy("chip", "turquoise"),
}


def colour_ups(schedule: Schedule, chip_set: ChipSet, total: int = 0) -> dict[int, str]:
    """Map the position of each break that has a colour-up to an instruction for it."""
    if not chip_set:
        return {
            position: gettext("Colour up chips under %(value)s") % {"value": figure(value)}
            for position, value in chips.lowest_after_colour_ups(schedule).items()
        }
    return {
        position: gettext("Colour up the %(chips)s") % {"chips": listed(map(_plural, gone))}
        for position, gone in chips.colour_ups(schedule, chip_set, total).items()
    }


def _plural(chip: Chip) -> str:
    facts = {"colour": _COLOURS.get(chip.colour, chip.colour), "value": figure(chip.value)}
    # Translators: Chips of one kind, such as "green 25s", in "Colour up the %(chips)s".
    return (gettext("%(colour)s %(value)ss") if chip.colour else gettext("%(value)ss")) % facts
