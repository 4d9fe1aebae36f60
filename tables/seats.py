"""Put entries in seats and take them out again."""

from django.db.models import QuerySet

from players import entries
from players.models import Entry
from poker.event import seating
from poker.event.seating import Chair, Layout
from poker.refusal import Refusal
from tables.models import Hand, Seat, Table
from tournaments.journal import Context
from tournaments.models import Tournament


def tables(tournament: Tournament) -> QuerySet[Table]:
    return Table.objects.filter(tournament=tournament)


def find_table(tournament: Tournament, number: int) -> Table:
    if table := tables(tournament).filter(number=number).first():
        return table
    raise Refusal(f"There is no table {number}.")


def occupied(tournament: Tournament) -> QuerySet[Seat]:
    return Seat.objects.filter(table__tournament=tournament)


def chairs(tournament: Tournament) -> dict[int, Chair]:
    """By entry."""
    rows = occupied(tournament).values_list("entry", "table__number", "number")
    return {entry: Chair(table, seat) for entry, table, seat in rows}


def chair_of(entry: Entry) -> Chair | None:
    row = Seat.objects.filter(entry=entry).values_list("table__number", "number").first()
    return Chair(*row) if row else None


def room(tournament: Tournament) -> dict[int, Layout]:
    """Every table by number, the empty ones included."""
    sizes = tables(tournament).values_list("number", "size")
    layouts = {number: Layout(number, size, {}) for number, size in sizes}
    for entry, chair in chairs(tournament).items():
        layouts[chair.table].taken[chair.seat] = entry
    return layouts


def draw(context: Context) -> None:
    """Seat the whole field afresh. Tables are kept, so that dealers' links stay good."""
    tournament = context.tournament
    field = list(entries.live(tournament).values_list("pk", flat=True))
    drawn = seating.draw(field, tournament.table_size, context.rng)
    occupied(tournament).delete()
    tables(tournament).update(size=tournament.table_size)
    by_number = {n: _table(tournament, n) for n in sorted({c.table for c in drawn.values()})}
    Seat.objects.bulk_create(
        Seat(table=by_number[chair.table], number=chair.seat, entry_id=entry)
        for entry, chair in drawn.items()
    )


def seat(context: Context, entry: Entry, *, prefer: Chair | None = None) -> Chair:
    """Give an entry the preferred seat if it can be had, and otherwise a random one."""
    layouts = room(context.tournament)
    if prefer and layouts[prefer.table].taken and prefer.seat in layouts[prefer.table].free:
        chair = prefer
    else:
        in_play = {number for number, table in layouts.items() if table.taken}
        spare = min(set(range(1, len(layouts) + 2)) - in_play)
        chair = seating.free_chair(list(layouts.values()), context.rng) or Chair(spare, 1)
    sit(context.tournament, entry, chair)
    return chair


def sit(tournament: Tournament, entry: Entry, chair: Chair) -> None:
    Seat.objects.create(table=_table(tournament, chair.table), number=chair.seat, entry=entry)


def unseat(entry: Entry) -> Chair | None:
    chair = chair_of(entry)
    if hand := open_hand_of(entry):
        raise Refusal(
            f"{entry.name} is in hand {hand.number} at table {hand.table.number}. "
            "Finish that hand on the dealer's screen, or void it."
        )
    Seat.objects.filter(entry=entry).delete()
    return chair


def seated_entry(table: Table, entry: int) -> Entry:
    if seat := table.seats.filter(entry=entry).select_related("entry__player").first():
        return seat.entry
    raise Refusal(f"That player is no longer at table {table.number}.")


def open_hand_of(entry: Entry) -> Hand | None:
    hand = Hand.objects.filter(table__seats__entry=entry, status=Hand.Status.OPEN).first()
    return hand if hand and entry.pk in hand.entries else None


def _table(tournament: Tournament, number: int) -> Table:
    size = {"size": tournament.table_size}
    return Table.objects.get_or_create(tournament=tournament, number=number, defaults=size)[0]
