"""Propose what the seating needs, and do it once it is confirmed and no hand is in the way."""

from collections.abc import Mapping
from random import Random

from django.db import transaction
from django.db.models import OuterRef, Subquery

from poker.event import balancing
from poker.event.balancing import Proposal, Step
from poker.event.seating import Layout
from poker.hand.button import Positions
from poker.refusal import Refusal
from poker.words import capitalised
from tables import seats
from tables.hands import stored_hands
from tables.models import Hand
from tables.seating import moves
from tournaments.context import Context
from tournaments.journal import Details
from tournaments.models import Command, Tournament


def current(tournament: Tournament, room: Mapping[int, Layout]) -> Proposal | None:
    if tournament.status == Tournament.Status.FINISHED:
        return None
    layouts = list(room.values())
    if waiting := seats.next_waiting(tournament):
        # Only whether there is a seat matters here; which one is drawn on confirming.
        has_seat = seats.next_chair(tournament, layouts, Random(0))
        return Proposal(Step.SEAT_WAITING, entry=waiting.pk) if has_seat else None
    proposal = balancing.propose(layouts, final_size=tournament.final_table_size)
    if proposal is None or proposal.step is not Step.MOVE:
        return proposal
    buttons = last_hands(tournament)
    tracked = [layout._replace(last_hand=buttons.get(layout.number)) for layout in layouts]
    return balancing.propose(tracked, final_size=tournament.final_table_size)


def mark(proposal: Proposal | None) -> str:
    """It changes whenever a sheet that was drawn from the proposal goes out of date."""
    if proposal is None or proposal.table is None or proposal.to is None:
        return ""
    source, target = proposal.table, proposal.to
    return repr((source.number, sorted(source.movable.items()), target.number, target.free))


def last_hands(tournament: Tournament) -> dict[int, Positions]:
    """By table, where the button was in the latest hand, if it has been tracked since the draw."""
    counted = Hand.objects.filter(table=OuterRef("pk"), number__gt=OuterRef("redrawn_after"))
    newest = counted.exclude(status=Hand.Status.VOID).order_by("-number").values("pk")[:1]
    latest = seats.tables(tournament).annotate(hand=Subquery(newest)).values("hand")
    columns = ("table__number", "button", "small_blind_seat", "big_blind_seat")
    rows = Hand.objects.filter(pk__in=latest).values_list(*columns)
    return {table: Positions(*positions) for table, *positions in rows}


def confirm(
    context: Context,
    *,
    step: str,
    table: int | None = None,
    entry: int | None = None,
    seat: int | None = None,
    to: int | None = None,
) -> Details:
    """`step`, `table` and `to` say which proposal was on the screen."""
    context.require_unfinished()
    tournament, room = context.tournament, seats.room(context.tournament)
    proposal = current(tournament, room)
    if proposal is None or not _is(proposal, step, table):
        raise Refusal("The tables have changed since that was proposed. Look again.")
    if proposal.to and to not in (None, proposal.to.number):
        raise Refusal(f"{capitalised(proposal.to.label)} is the short one now. Look again.")

    asked = {"step": step, "table": table, "entry": entry}
    leaving = [n for n, t in room.items() if t.taken and (n == table or step == Step.FINAL_TABLE)]
    if seats.busy_tables(tournament).intersection(leaving):
        if tournament.agreed:
            raise Refusal("That is already agreed, and happens when the hand is over.")
        # What follows from a tracked button is worked out afresh, as that may move on.
        chosen = {
            "entry": None if proposal.entry else entry,
            "seat": None if proposal.to and proposal.to.last_hand else seat,
        }
        if chosen["seat"] and proposal.to:
            chosen["to"] = proposal.to.number  # That seat means nothing at another table.
        tournament.agreed = {
            "arguments": asked | chosen,
            "tables": leaving,
            "role": context.role,
            "command": tournament.sequence,
        }
        in_a_hand = seats.open_hands(tournament).filter(table__number__in=leaving).exists()
        return asked | {"waits": True, "for_an_answer": not in_a_hand, "moves": []}
    tournament.agreed = None
    return asked | _perform(context, proposal, room, entry, seat)


def is_due(tournament: Tournament) -> bool:
    """Whether an agreed move can now be made, or has been overtaken and should be dropped."""
    if not tournament.agreed:
        return False
    proposal, asked = current(tournament, seats.room(tournament)), tournament.agreed["arguments"]
    overtaken = proposal is None or not _is(proposal, asked["step"], asked["table"])
    return overtaken or seats.busy_tables(tournament).isdisjoint(tournament.agreed["tables"])


def carry_out(context: Context) -> Details:
    """The hand that was waited for may have changed what is needed; then nobody moves."""
    arguments, context.tournament.agreed = context.tournament.agreed["arguments"], None
    try:
        with transaction.atomic():
            return confirm(context, **arguments) | {"waited": True}
    except Refusal:
        return {"moves": []}


def undo(context: Context, command: Command) -> None:
    tournament, details = context.tournament, command.details
    if not details["moves"]:
        if not tournament.agreed or tournament.agreed["command"] != command.sequence:
            raise Refusal("That has been dealt with. If players moved, undo the move itself.")
        tournament.agreed = None
        return
    moves.undo_moves(context, command)
    if "final" in details:
        table = seats.find_table(tournament, details["table"])
        if stored_hands.dealt(table).filter(number__gt=table.redrawn_after).exists():
            raise Refusal("The final table has begun. Move players by hand instead.")
        table.size = max([details["final"]["size"], *table.seats.values_list("number", flat=True)])
        table.redrawn_after = details["final"]["redrawn_after"]
        table.save()


def _is(proposal: Proposal, step: str, table: int | None) -> bool:
    return (proposal.step, proposal.table.number if proposal.table else None) == (step, table)


def _perform(
    context: Context,
    proposal: Proposal,
    room: Mapping[int, Layout],
    entry: int | None,
    seat: int | None,
) -> Details:
    source, target = proposal.table, proposal.to
    if source is None:
        chair = seats.next_chair(context.tournament, list(room.values()), context.rng)
        if chair is None or proposal.entry is None or entry not in (None, proposal.entry):
            raise Refusal("That player has been seated already.")
        return {"entry": proposal.entry} | moves.reseat(context, {proposal.entry: chair})
    if proposal.step is Step.FINAL_TABLE:
        return _final_table(context, source, room)
    if target is None:
        return moves.break_table(context, table=source.number)
    mover = proposal.entry if entry is None else entry
    if mover is None:
        raise Refusal(f"Say who is the next big blind at {source.label}.")
    if mover not in source.movable.values():
        raise Refusal("That player has been moved already, or is locked to the seat.")
    return moves.move(context, entry=mover, table=target.number, seat=seat or proposal.seat)


def _final_table(context: Context, final: Layout, room: Mapping[int, Layout]) -> Details:
    chairs = balancing.redraw(final, list(room.values()), context.rng)
    table = seats.find_table(context.tournament, final.number)
    before = {"size": table.size, "redrawn_after": table.redrawn_after}
    last = stored_hands.latest(table)
    table.size = max([table.size, *(chair.seat for chair in chairs.values())])
    if table.size > 10:
        raise Refusal(f"That needs more than ten seats. Unblock one at {final.label}.")
    table.redrawn_after = last.number if last else 0
    table.save()
    return {"final": before} | moves.reseat(context, chairs)
