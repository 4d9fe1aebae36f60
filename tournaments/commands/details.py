"""The types that the journal details of many commands share.

Details hold ids and figures, and never names, so that a player can be renamed or erased. They
are stored as JSON, so a tuple is read back as a list. Rows from an earlier release lack any key
that was added since: declare such a key as `NotRequired`.
"""

from collections.abc import Mapping
from typing import TypedDict

Details = Mapping[str, object]  # of any command

StoredChair = tuple[int, int]  # the table's number and the seat
VacatedSeat = tuple[int, int, bool]  # the same, and whether the player who left was locked to it
# The entry, where it was, and where it is now. None means that it is waiting for a seat.
SeatChange = tuple[int, StoredChair | VacatedSeat | None, StoredChair | VacatedSeat | None]
# The entry, the seat that it left, and the one that it was given on coming back into play.
Displacement = tuple[int, VacatedSeat, StoredChair | None]


class NoDetails(TypedDict):
    pass


class AboutEntry(TypedDict):
    entry: int


class AboutTable(TypedDict):
    table: int


class OthersPlaced(TypedDict):
    players: int
    down: int  # how many places they all drop, or 0 if that differs between them


class SaleEndChange(TypedDict):
    """A change to the last level in which something is sold."""

    before: int
    after: int
    followed: bool  # whether it was tied to the first break
    why: str


class SideEffects(TypedDict, total=False):
    """What any command or undo may have changed besides. floor/side_effects.py words each."""

    overridden: bool  # The director overrode a refusal.
    moved_back: list[SeatChange]  # by undoing a move
    displaced: list[Displacement]  # back in play, but not in the seat that they left
    redrawn: bool
    once: list[int]  # entries who were both ticked and typed
    now_placed: list[tuple[int, int, int | None]]  # the entry, its place, and any prize at stake
    now_winning: list[tuple[int, str]]  # those of them who win words, such as "the trophy"
    others_placed: OthersPlaced
    uncredited: list[tuple[int, int, list[int]]]  # the entry, its elimination, and who had made it
    paid_cash: list[tuple[int, int]]  # the entry, and what was marked as paid with its purchase
    cash_back: int  # the total of those, when the sale is undone
    now_owing: list[tuple[int, int]]  # the entry and its debt
    owed_back: tuple[int, int]  # how many players have now paid too much, and by how much in all
    over_refunded: list[tuple[int, int]]  # the entry and the excess
    box_short: int
    sales: dict[str, SaleEndChange]  # by kind of sale
    moved_up: list[int]  # guests who were reserves, and now have a place
    back_in_reserve: list[int]  # guests who had moved up
    dropped_out: tuple[int, str]  # the guest whose entry was withdrawn, and their reply until then
    over_limit: tuple[int, int]  # the places that are taken, and the limit


class Undone(SideEffects):
    """The details of an undo."""

    command: int  # the number of the command that it undid


class Subjects(TypedDict, total=False):
    """The keys that say whom and what a command is about. They mean the same in every kind."""

    entry: int | None
    other: int | None
    entries: list[int]
    table: int | None
