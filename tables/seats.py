"""Put entries in seats and take them out again."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from django.db.models import F, QuerySet
from django.utils.translation import gettext

from common.compiled_queries import first, prepared
from players import entries
from players.guests import turnout
from players.models import Entry
from poker.event import seating
from poker.event.seating import Chair, Layout
from poker.refusal import Refusal
from poker.words import capitalised
from tables.models import Hand, Seat, Table
from tournaments.commands.context import Context
from tournaments.commands.details import VacatedSeat
from tournaments.models import Tournament
from tournaments.read_cache import cached

Sitter = tuple[int, str, int, int]  # an entry, with its name, seat and stack
_SITTER = ("entry", "entry__player__name", "number", "entry__stack")


def tables(tournament: Tournament) -> QuerySet[Table]:
    return Table.objects.filter(tournament=tournament)


def find_table(tournament: Tournament, number: int) -> Table:
    if table := first(numbered(tournament, number)):
        table.tournament = tournament
        return table
    raise Refusal(f"There is no table {number}.")


@prepared
def numbered(tournament: Tournament, number: int) -> QuerySet[Table]:
    return Table.objects.filter(tournament=tournament, number=number)


@cached
@prepared
def sitters(tournament: Tournament, table: int) -> QuerySet[Seat, Sitter]:
    """Return the players at a table, in seat order."""
    return occupied(tournament).filter(table__number=table).values_list(*_SITTER)


def sitters_by_table(tournament: Tournament) -> defaultdict[int, list[Sitter]]:
    """Return `sitters` for every table, in one query."""
    found: defaultdict[int, list[Sitter]] = defaultdict(list)
    for row in _all_sitters(tournament):
        found[row[0]].append(row[1:])
    return found


@prepared
def _all_sitters(tournament: Tournament) -> QuerySet[Seat, tuple[int, int, str, int, int]]:
    return occupied(tournament).values_list("table__number", *_SITTER)


@cached
@prepared
def uncounted(tournament: Tournament) -> QuerySet[Seat, tuple[int, int]]:
    """Return the table and entry of each player who has chips, but an unknown number of them."""
    return _with_unknown_stacks(occupied(tournament))


def uncounted_at(table: Table) -> list[int]:
    return [entry for _, entry in _uncounted_at(table)]


@prepared
def _uncounted_at(table: Table) -> QuerySet[Seat, tuple[int, int]]:
    return _with_unknown_stacks(Seat.objects.filter(table=table))


def _with_unknown_stacks(seated: QuerySet[Seat]) -> QuerySet[Seat, tuple[int, int]]:
    rows = seated.filter(entry__is_uncounted=True, entry__stack__gt=0)
    return rows.order_by("entry").values_list("table__number", "entry")


def occupied(tournament: Tournament) -> QuerySet[Seat]:
    return Seat.objects.filter(table__tournament=tournament)


@cached
def chairs(tournament: Tournament) -> dict[int, Chair]:
    """Return each seated player's table and seat, by entry."""
    layouts = room(tournament).values()
    return {entry: Chair(t.number, seat) for t in layouts for seat, entry in t.taken.items()}


def chair_of(entry: Entry) -> Chair | None:
    row = Seat.objects.filter(entry=entry).values_list("table__number", "number").first()
    return Chair(*row) if row else None


@cached
def room(tournament: Tournament) -> dict[int, Layout]:
    """Return every table's layout by its number, including the empty tables."""
    seated = _seated(tournament)
    locked = frozenset(entry for _, _, entry, is_locked in seated if is_locked)
    layouts = {
        number: Layout(number, size, {}, frozenset(blocked), locked, name)
        for number, size, blocked, name in _table_rows(tournament)
    }
    for table, number, entry, _ in sorted(seated):
        layouts[table].taken[number] = entry
    return layouts


@prepared
def _seated(tournament: Tournament) -> QuerySet[Seat, tuple[int, int, int, bool]]:
    return occupied(tournament).order_by().values_list("table__number", "number", "entry", "locked")


@prepared
def _table_rows(tournament: Tournament) -> QuerySet[Table, tuple[int, int, list[int], str]]:
    return tables(tournament).values_list("number", "size", "blocked", "name")


def waiting(tournament: Tournament) -> QuerySet[Entry]:
    """Return the players who are in but have no seat, in the order in which they entered."""
    return entries.live(tournament).exclude(pk__in=occupied(tournament).values("entry"))


def next_waiting(tournament: Tournament) -> Entry | None:
    return first(_next_waiting(tournament))


@prepared
def _next_waiting(tournament: Tournament) -> QuerySet[Entry]:
    return waiting(tournament)[:1]


def draw(context: Context) -> None:
    """Draw new seats for all. The tables are kept, so that the dealers' links still work."""
    tournament, before = context.tournament, room(context.tournament)
    field = list(entries.live(tournament).values_list("pk", flat=True))
    drawn = seating.draw(
        field,
        list(before.values()),
        context.rng,
        new_size=tournament.table_size,
        most_tables=tournament.most_tables,
    )
    kept = {entry for table in before.values() for entry in table.with_only_locked().taken.values()}
    occupied(tournament).delete()
    _add_tables(tournament, up_to=max((chair.table for chair in drawn.values()), default=0))
    by_number = {table.number: table for table in tables(tournament)}
    Seat.objects.bulk_create(
        Seat(table=by_number[chair.table], number=chair.seat, entry_id=entry, locked=entry in kept)
        for entry, chair in drawn.items()
    )


def fit_the_room(context: Context) -> bool:
    """Follow a change to the tables before the start. Return whether the seats were drawn again.

    At a door, only those whose seat has gone get up. They wait until a new seat is confirmed.
    """
    if not turnout.has_a_door(context.tournament):
        draw(context)
        return True
    gone = occupied(context.tournament).filter(number__gt=F("table__size"))
    for entry, table, number, locked in gone.values_list(
        "entry", "table__number", "number", "locked"
    ):
        context.displaced.append((entry, (table, number, locked), None))
    gone.delete()
    return False


def next_chair(tournament: Tournament, layouts: Sequence[Layout], rng: Random) -> Chair | None:
    """Draw a seat. Before the start, a door also uses the tables that its guests will need."""
    if (to_come := turnout.to_come(tournament)) is not None:
        field = entries.live(tournament).count() + to_come
        return seating.planned_chair(
            layouts, field, rng, new_size=tournament.table_size, most_tables=tournament.most_tables
        )
    return seating.free_chair(layouts, rng) or seating.chair_at_a_new_table(
        layouts, tournament.most_tables
    )


def seat(context: Context, entry: Entry, *, back_to: VacatedSeat | None = None) -> Chair | None:
    """Give an entry a random seat, and return it. Return None if they have to wait for one.

    A player who is coming `back_to` a seat gets that one, if it is free and its table is in play.
    """
    tournament, layouts = context.tournament, room(context.tournament)
    if not back_to and waiting(tournament).filter(pk__lt=entry.pk).exists():
        return None
    chair = next_chair(tournament, list(layouts.values()), context.rng)
    is_locked = False
    if back_to:
        old, table = Chair(*back_to[:2]), layouts[back_to[0]]
        opens_a_table = chair and not (chair.table in layouts and layouts[chair.table].taken)
        if old.seat in table.free and (table.taken or opens_a_table):
            chair, is_locked = old, bool(back_to[2])
        if chair != old or not table.taken:
            context.displaced.append((entry.pk, back_to, chair))
    if chair:
        sit(tournament, entry.pk, chair, locked=is_locked)
    return chair


def sit(tournament: Tournament, entry: int, chair: Chair, *, locked: bool = False) -> None:
    table = table_row(tournament, chair.table)
    Seat.objects.create(table=table, number=chair.seat, entry_id=entry, locked=locked)


def unseat(entry: Entry) -> VacatedSeat | None:
    """Take an entry out of its seat, and return that seat. Return None if it had none."""
    chair = (
        Seat.objects.filter(entry=entry).values_list("table__number", "number", "locked").first()
    )
    if hand := open_hand_of(entry):
        raise Refusal(
            gettext(
                "%(name)s is in hand %(number)s at %(table)s. Finish that hand on the "
                "dealer's screen, or void it."
            )
            % {"name": entry.name, "number": hand.number, "table": hand.table.label}
        )
    Seat.objects.filter(entry=entry).delete()
    return chair


def seated_entry(table: Table, entry: int) -> Entry:
    # Unlike a foreign key's lookup, a primary key's copes with a number too big for the database.
    here = Entry.objects.filter(pk__in=table.seats.values("entry"))
    if player := here.filter(pk=entry).select_related("player").first():
        return player
    raise Refusal(gettext("That player is no longer at %(table)s.") % {"table": table.label})


def open_hand_of(entry: Entry) -> Hand | None:
    return next((hand for hand in _open_at_their_table(entry) if entry.pk in hand.entries), None)


@prepared
def _open_at_their_table(entry: Entry) -> QuerySet[Hand]:
    return Hand.objects.filter(table__seats__entry=entry, status=Hand.Status.OPEN)


def open_hands(tournament: Tournament) -> QuerySet[Hand]:
    return Hand.objects.filter(table__tournament=tournament, status=Hand.Status.OPEN).order_by(
        "table__number"
    )


def busy_tables(tournament: Tournament) -> set[int]:
    """Return the tables that are in a tracked hand, or where a player without chips still sits."""
    playing = open_hands(tournament).values_list("table__number", flat=True)
    felted = occupied(tournament).filter(entry__stack=0).values_list("table__number", flat=True)
    return {*playing, *felted}


def why_busy(tournament: Tournament) -> str:
    """Say what must happen before every table is between hands. Return "" if they all are."""
    broke = occupied(tournament).filter(entry__stack=0).select_related("table", "entry__player")
    if hand := open_hands(tournament).select_related("table").first():
        return f"{capitalised(hand.table.label)} is still playing. Wait for it, or void its hand."
    if (seat := broke.order_by("entry").first()) is None:
        return ""
    if seat.entry.status == Entry.Status.OUT:
        return f"{seat.entry.name} has to answer first: are they coming back in?"
    return (
        f"{capitalised(seat.table.label)} is still playing: {seat.entry.name} has no chips. "
        "Record them out, or take their rebuy, first."
    )


def table_row(tournament: Tournament, number: int) -> Table:
    """Return the table with this number, and create it if there is none."""
    if table := first(numbered(tournament, number)):
        return table
    _add_tables(tournament, up_to=number)
    return find_table(tournament, number)


def _add_tables(tournament: Tournament, *, up_to: int) -> None:
    """Tables are numbered from 1 without gaps, so this creates any lower ones too."""
    missing = range(tables(tournament).count() + 1, up_to + 1)
    Table.objects.bulk_create(
        Table(tournament=tournament, number=n, size=tournament.table_size) for n in missing
    )
