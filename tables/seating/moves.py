"""Read from the journal who has changed seats: for the screens' notices, and for corrections."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple, NotRequired, TypedDict, cast

from django.db.models import QuerySet

from common.compiled_queries import prepared
from players.models import Entry
from poker.event.clock import epoch_ms
from tables import seats
from tables.models import Seat
from tournaments.commands.details import Details, SeatChange, SideEffects, StoredChair, VacatedSeat
from tournaments.models import Command, Tournament
from tournaments.read_cache import cached
from tournaments.words.seat_words import table_label

# The commands whose purpose is to move players.
KINDS = ("move", "swap", "break_table", "balance")
# The commands that can change a player's seat as a side effect.
RESEATING_KINDS = (
    *("undo", "correct_bust", "reopen_hand"),
    *("rebuy", "rebuy_at_table", "add_on", "add_on_many"),
)
ANNOUNCED_FOR = timedelta(minutes=2)

# The entry, the seat that it left or None if it was waiting, and its new seat.
Move = tuple[int, VacatedSeat | None, StoredChair]


class Reseating(TypedDict):
    """The details that every command which moves players has."""

    moves: list[Move]
    closed: list[int]  # the tables that were empty afterwards


class _SeatDetails(SideEffects, total=False):
    """The keys in which any command's details may record a change of seat."""

    moves: list[Move]


class Moved(NamedTuple):
    at: datetime
    tables: set[int]  # from and to
    command: int
    to_final_table: bool
    was_asked_for: bool  # It was made at once, so whoever asked for it has already been told.

    @property
    def until(self) -> datetime:
        """When the screens stop announcing it."""
        return self.at + ANNOUNCED_FOR


class Whereabouts(TypedDict):
    """Where a player sits, as the screens show it."""

    name: str
    table: str  # its label
    seat: int
    until: NotRequired[int]  # when the screens stop announcing their move, in ms since 1970
    short: NotRequired[str]  # The TV adds this if the name is too long for it.


def tables_between(details: Reseating) -> set[int]:
    """Return the tables that a command moved players from or to, ignoring moves within a table."""
    pairs = [(origin[0], to[0]) for _, origin, to in details["moves"] if origin]
    return {table for pair in pairs if pair[0] != pair[1] for table in pair}


def table_at(tournament: Tournament, entry: Entry, sequence: int) -> int | None:
    """Return the table at which an entry sat when the command with this number ran."""
    later = tournament.commands.filter(kind__in=(*KINDS, *RESEATING_KINDS), sequence__gt=sequence)
    for details in later.order_by("sequence").values_list("details", flat=True):
        for mover, origin, _ in _changes_of_seat(details):
            if mover == entry.pk:
                return origin[0] if origin else None
    chair = seats.chair_of(entry)
    return chair.table if chair else None


@cached
def recent(
    tournament: Tournament, now: datetime, span: timedelta = ANNOUNCED_FOR
) -> dict[int, Moved]:
    """Return each entry's latest move within `span`, which the screens should still announce."""
    rows = _between(tournament, now - span, now + ANNOUNCED_FOR)
    return {
        entry: Moved(
            at,
            {chair[0] for chair in (origin, destination) if chair},
            sequence,
            to_final_table="final" in details,
            was_asked_for="moves" in details and "waited" not in details,
        )
        for sequence, at, details in sorted(rows)
        for entry, origin, destination in _changes_of_seat(details)
    }


def news(tournament: Tournament, moved: Mapping[int, Moved]) -> list[Whereabouts]:
    """Return where each moved player now sits, and until when to announce it."""
    where = whereabouts(tournament, list(moved))
    return [{**where[e], "until": epoch_ms(move.until)} for e, move in moved.items() if e in where]


def whereabouts(tournament: Tournament, wanted: Sequence[int]) -> dict[int, Whereabouts]:
    rows = _sitting(tournament, list(wanted)) if wanted else []
    return {
        entry: {"name": name, "table": table_label(table, table_name), "seat": seat}
        for entry, name, table, table_name, seat in rows
    }


def _changes_of_seat(stored: Details) -> list[SeatChange]:
    details = cast(_SeatDetails, stored)
    return [
        *details.get("moves", []),
        *details.get("moved_back", []),
        *details.get("displaced", []),
    ]


@prepared
def _between(
    tournament: Tournament, start: datetime, end: datetime
) -> QuerySet[Command, tuple[int, datetime, Details]]:
    kinds = (*KINDS, *RESEATING_KINDS)
    moved = Command.objects.filter(tournament=tournament, kind__in=kinds, undone=False)
    moved = moved.filter(details__has_any_keys=["moves", "moved_back", "displaced"])
    # The caller sorts these. With ORDER BY, SQLite would read the whole journal.
    return moved.filter(at__gte=start, at__lte=end).values_list("sequence", "at", "details")


@prepared
def _sitting(
    tournament: Tournament, wanted: list[int]
) -> QuerySet[Seat, tuple[int, str, int, str, int]]:
    rows = seats.occupied(tournament).filter(entry__pk__in=wanted)
    return rows.values_list(
        "entry", "entry__player__name", "table__number", "table__name", "number"
    )
