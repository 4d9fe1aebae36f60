"""Move a player or a whole table, and propose when to."""

from typing import NamedTuple

from players import entries
from poker.event import balancing
from poker.event.seating import Chair, Layout, free_chair
from poker.refusal import Refusal
from tables import hands, seats
from tournaments.journal import Context, Details
from tournaments.models import Command, Tournament


class Proposal(NamedTuple):
    source: Layout
    short: Layout | None = None  # None: break the source table
    chair: Chair | None = None
    entry: int | None = None  # None: somebody has to say who is the next big blind


def propose(tournament: Tournament, room: dict[int, Layout]) -> Proposal | None:
    if spare := balancing.table_to_break(list(room.values())):
        return Proposal(spare)
    gap = balancing.imbalance(list(room.values()))
    if gap is None:
        return None
    both = seats.tables(tournament).filter(number__in=[gap.long.number, gap.short.number])
    last = {t.number: hand.positions for t in both if (hand := hands.dealt(t).first())}
    chair = balancing.destination(gap.short, last)
    return Proposal(gap.long, gap.short, chair, balancing.mover(gap.long, last))


def move(context: Context, *, entry: int, table: int, seat: int | None = None) -> Details:
    context.require_unfinished()
    player = entries.find(context.tournament, entry)
    entries.require_live(player)
    target = seats.room(context.tournament).get(table)
    if target is None or not target.taken:
        raise Refusal(f"Table {table} is not in play.")
    if not target.free:
        raise Refusal(f"Table {table} is full.")
    if seat is not None and seat not in target.free:
        free = ", ".join(map(str, target.free))
        raise Refusal(f"Seat {seat} at table {table} is not free. These are: {free}.")
    chair = Chair(table, seat or context.rng.choice(target.free))
    origin = seats.unseat(player)
    seats.sit(context.tournament, player, chair)
    emptied = origin is not None and not seats.room(context.tournament)[origin.table].taken
    return {"entry": entry, "moves": [[entry, origin, chair]], "emptied": emptied}


def break_table(context: Context, *, table: int) -> Details:
    context.require_unfinished()
    room = seats.room(context.tournament)
    broken = room.pop(table, None)
    if broken is None or not broken.taken:
        raise Refusal(f"Table {table} is not in play.")
    moves = []
    for entry in context.rng.sample(list(broken.taken.values()), len(broken.taken)):
        chair = free_chair(list(room.values()), context.rng)
        if chair is None:
            raise Refusal(f"The other tables have too few free seats for table {table}.")
        player = entries.find(context.tournament, entry)
        moves.append([entry, seats.unseat(player), chair])
        seats.sit(context.tournament, player, chair)
        room[chair.table].taken[chair.seat] = entry
    return {"table": table, "moves": moves, "emptied": True}


def undo_moves(context: Context, command: Command) -> None:
    context.require_unfinished()
    for entry, origin, destination in command.details["moves"]:
        player, chair = entries.find(context.tournament, entry), Chair(*origin)
        if seats.chair_of(player) != Chair(*destination):
            raise Refusal(f"{player.name} has left that seat since. Undo that first.")
        table = seats.room(context.tournament)[chair.table]
        if chair.seat not in table.free or not (table.taken or command.details["emptied"]):
            raise Refusal(f"{player.name}'s old seat is gone. Move them to a free one instead.")
        seats.unseat(player)
        seats.sit(context.tournament, player, chair)
