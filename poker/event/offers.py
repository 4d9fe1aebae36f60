"""Buy-ins, late entries, rebuys, re-entries and add-ons: their prices, limits and deadlines."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Final, NamedTuple, TypedDict

from poker.event.schedules import Schedule, level_played, levels_before_a_break


class Sale(StrEnum):
    BUY_IN = "buy_in"
    LATE_ENTRY = "late_entry"
    REBUY = "rebuy"
    RE_ENTRY = "re_entry"
    ADD_ON = "add_on"

    @property
    def noun(self) -> str:
        return _LABELS[self][0]

    @property
    def plural(self) -> str:
        return _LABELS[self][1]


_LABELS = {
    Sale.BUY_IN: ("buy-in", "buy-ins"),
    Sale.LATE_ENTRY: ("late entry", "late entries"),
    Sale.REBUY: ("rebuy", "rebuys"),
    Sale.RE_ENTRY: ("re-entry", "re-entries"),
    Sale.ADD_ON: ("add-on", "add-ons"),
}
ENTRIES = (Sale.BUY_IN, Sale.LATE_ENTRY, Sale.RE_ENTRY)  # an entry begins with one of these
EXTRAS = (Sale.LATE_ENTRY, Sale.REBUY, Sale.RE_ENTRY, Sale.ADD_ON)
# A flag in a sale's stored terms: its last level is whichever one comes before the first break.
UNTIL_BREAK: Final = "until_break"


class StoredTerms(TypedDict, total=False):
    """The fields of an `Offer` that the host has set."""

    offered: bool
    price: int
    chips: int
    limit: int
    until: int
    until_break: bool
    fee: int  # only for a rebuy or an add-on, since every entry has the same one


StoredOffers = dict[str, StoredTerms]  # by kind of sale


class Offer(NamedTuple):
    offered: bool
    price: int  # the fee and the bounty come out of this
    chips: int
    limit: int | None = None  # for each player; for late entries, the size of the field
    until: int | None = None  # the last level, with any break that follows it
    fee: int = 0
    bounty: int = 0

    def is_open(self, schedule: Schedule, position: int) -> bool:
        level = level_played(schedule, position)
        return self.offered and (self.until is None or level <= self.until)

    def last_position(self, schedule: Schedule) -> int | None:
        """Return the last position at which this is on sale.

        The result is None if it is not offered, or does not close within the schedule.
        """
        if not self.offered or self.until is None:
            return None
        closed = (i for i in range(len(schedule)) if not self.is_open(schedule, i))
        return next((position - 1 for position in closed), None)


def following_the_break(offers: Mapping[str, StoredTerms], schedule: Schedule) -> StoredOffers:
    """Return the terms with a fresh last level for each sale that closes at the first break."""
    last = levels_before_a_break(schedule)
    return {
        sale: {**terms, "until": last} if terms.get(UNTIL_BREAK) else {**terms}
        for sale, terms in offers.items()
    }


def keeping_the_break(
    old: Mapping[str, StoredTerms], new: Mapping[str, StoredTerms]
) -> StoredOffers:
    """Return the `new` terms, with the "until the first break" flag carried over from `old`.

    A sale loses the flag if the user changed its last level.
    """
    following = {sale: terms["until"] for sale, terms in old.items() if terms.get(UNTIL_BREAK)}
    return {
        sale: {**terms, UNTIL_BREAK: True}
        if terms.get("until", 0) == following.get(sale)
        else {**terms}
        for sale, terms in new.items()
    }
