"""What a tournament sells, on what terms, and until when."""

from enum import StrEnum
from typing import NamedTuple

from poker.event.schedules import Schedule, level_played


class Sale(StrEnum):
    BUY_IN = "buy_in"
    LATE_ENTRY = "late_entry"
    REBUY = "rebuy"
    RE_ENTRY = "re_entry"
    ADD_ON = "add_on"

    @property
    def noun(self) -> str:
        return "late entry" if self is Sale.LATE_ENTRY else self.value.replace("_", "-")

    @property
    def plural(self) -> str:
        return f"{self.noun[:-1]}ies" if self.noun.endswith("entry") else f"{self.noun}s"


ENTRIES = (Sale.BUY_IN, Sale.LATE_ENTRY, Sale.RE_ENTRY)  # an entry begins with one of these
EXTRAS = (Sale.LATE_ENTRY, Sale.REBUY, Sale.RE_ENTRY, Sale.ADD_ON)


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
        """None unless it closes within the schedule."""
        if not self.offered or self.until is None:
            return None
        closed = (i for i in range(len(schedule)) if not self.is_open(schedule, i))
        return next((position - 1 for position in closed), None)
