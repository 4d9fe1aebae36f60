"""Propose how to balance the tables, and make the move between hands once it is confirmed."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import NotRequired, Required, TypedDict

from django import forms
from django.db import transaction
from django.utils.translation import gettext

from common.forms.base_form import Form
from players import entries
from players.guests import turnout
from poker.event import balancing
from poker.event.balancing import Proposal, Step
from poker.event.seating import Chair, Layout
from poker.hand.button import Positions
from poker.refusal import Refusal
from poker.words import capitalised
from tables import seats
from tables.hands import missed_hands, stored_hands
from tables.json_types import PickUpPoint
from tables.seating import move_commands
from tables.seating.moves import Move
from tournaments.commands.context import Context
from tournaments.commands.registry import FLOOR, command
from tournaments.commands.wording import Wording
from tournaments.models import Command, Tournament
from tournaments.models.json_types import BalanceArguments


def current(tournament: Tournament, room: Mapping[int, Layout]) -> Proposal | None:
    """Return the next step that the seating needs, if there is one."""
    if tournament.status == Tournament.Status.FINISHED:
        return None
    layouts = list(room.values())
    if waiting := seats.next_waiting(tournament):
        # Only whether there is a seat matters here; which one is drawn on confirming.
        has_seat = seats.next_chair(tournament, layouts, Random(0))
        return Proposal(Step.SEAT_WAITING, entry=waiting.pk) if has_seat else None
    if turnout.to_come(tournament):
        return None  # The guests who are still to come may even the tables out.
    if spare := _laid_for_nobody(tournament, layouts):
        return Proposal(Step.BREAK, spare)
    proposal = balancing.propose(layouts, final_size=tournament.final_table_size)
    if proposal is None or proposal.step is not Step.MOVE:
        return proposal
    if not tournament.started_at:
        return _drawn(tournament, proposal)
    buttons = last_hands(tournament, [t.number for t in (proposal.table, proposal.to) if t])
    tracked = [layout._replace(last_hand=buttons.get(layout.number)) for layout in layouts]
    return balancing.propose(tracked, final_size=tournament.final_table_size)


def _drawn(tournament: Tournament, move: Proposal) -> Proposal:
    """Draw who moves and to which seat, since there are no blinds before the start.

    The draw is seeded, so that every screen shows the same one until those tables change.
    """
    assert move.table is not None
    assert move.to is not None
    rng = Random(f"{tournament.code} {mark(move)}")
    mover = rng.choice(sorted(move.table.movable.values()))
    return move._replace(entry=mover, seat=rng.choice(move.to.free))


def _laid_for_nobody(tournament: Tournament, layouts: list[Layout]) -> Layout | None:
    """Return a table to break because fewer guests came than the door expected.

    Until somebody is out, the last table is not a final table, and its players keep their seats.
    """
    spare = balancing.table_to_break(layouts)
    if spare is None or not turnout.has_a_door(tournament):
        return None
    totals = entries.totals(tournament)
    return spare if totals.live == totals.entries else None


def mark(proposal: Proposal | None) -> str:
    """Return a text that changes whenever a sheet that shows this proposal goes out of date."""
    if proposal is None or proposal.table is None or proposal.to is None:
        return ""
    source, target = proposal.table, proposal.to
    return repr((source.number, sorted(source.movable.items()), target.number, target.free))


def last_hands(tournament: Tournament, among: Iterable[int] | None = None) -> dict[int, Positions]:
    """Return the latest button and blinds of each table that has missed no hand."""
    numbers = seats.room(tournament) if among is None else among
    tables = seats.tables(tournament).filter(
        number__in=missed_hands.tables_in_step(tournament, numbers)
    )
    return {
        table.number: positions
        for table, last in stored_hands.with_latest(tables)
        if (positions := stored_hands.previous_positions(table, last))
    }


class BalanceForm(Form):
    step = forms.ChoiceField(choices={step.value: step.value for step in Step})
    table = forms.IntegerField(required=False)
    entry = forms.IntegerField(required=False)
    seat = forms.IntegerField(required=False)
    to = forms.IntegerField(required=False)


class TableBeforeFinal(TypedDict):
    size: int
    redrawn_after: int
    picked_up: NotRequired[PickUpPoint]


class Balancing(TypedDict, total=False):
    """A move that is made, or agreed and left waiting. A dropped one has only an empty "moves"."""

    step: str
    table: int | None
    entry: int | None
    moves: Required[list[Move]]
    closed: list[int]  # the tables that were empty afterwards
    final: TableBeforeFinal  # if this drew the final table
    waits: bool  # It is agreed, and a later row will make it.
    for_an_answer: bool  # It waits for a player without chips, and not for a hand.
    waited: bool  # An earlier row agreed it.


def undo_balance(context: Context, command: Command, details: Balancing) -> None:
    tournament = context.tournament
    if not details["moves"]:
        if not tournament.agreed or tournament.agreed["command"] != command.sequence:
            raise Refusal("That has been dealt with. If players moved, undo the move itself.")
        tournament.agreed = None
        return
    move_commands.undo_moves(
        context, command, {"moves": details["moves"], "closed": details["closed"]}
    )
    if (before := details.get("final")) and details["table"]:
        table = seats.find_table(tournament, details["table"])
        if stored_hands.dealt(table).filter(number__gt=table.redrawn_after).exists():
            raise Refusal("The final table has begun. Move players by hand instead.")
        table.size = max([before["size"], *table.seats.values_list("number", flat=True)])
        table.redrawn_after = before["redrawn_after"]
        table.picked_up = before.get("picked_up", table.picked_up)
        table.save()


def describe_balance(details: Balancing, say: Wording) -> str:
    if details.get("for_an_answer"):
        return "Agreed. It happens as soon as those without chips have rebought or left"
    if details.get("waits"):
        return "Agreed. It happens as soon as the hand is over"
    if not details["moves"]:
        return "The agreed move is dropped: it is no longer needed, or cannot be made"
    entry, _, destination = details["moves"][0]
    match details["step"]:
        case Step.FINAL_TABLE:
            return "Seats are drawn for the final table"
        case Step.BREAK:
            return f"{capitalised(say.table(details['table']))} is broken"
        case Step.SEAT_WAITING:
            return f"{say.name(entry)} is seated at {say.chair(destination)}"
    return gettext("%(name)s moves to %(chair)s") % {
        "name": say.name(entry),
        "chair": say.chair(destination),
    }


@command(
    "balance",
    form=BalanceForm,
    undo=undo_balance,
    describe=describe_balance,
    roles=FLOOR,
    public=True,
)
def balance(
    context: Context,
    *,
    step: str,
    table: int | None = None,
    entry: int | None = None,
    seat: int | None = None,
    to: int | None = None,
) -> Balancing:
    """Confirm the current proposal. If a hand is in the way, store it until that hand is over.

    `step`, `table` and `to` say which proposal was on the screen.
    """
    context.require_unfinished()
    tournament, room = context.tournament, seats.room(context.tournament)
    proposal = current(tournament, room)
    if proposal is None or not _matches(proposal, step, table):
        raise Refusal("The tables have changed since that was proposed. Look again.")
    if proposal.to and to not in (None, proposal.to.number):
        raise Refusal(f"{capitalised(proposal.to.label)} is the short one now. Look again.")

    asked: Balancing = {"moves": [], "step": step, "table": table, "entry": entry}
    leaving = [n for n, t in room.items() if t.taken and (n == table or step == Step.FINAL_TABLE)]
    if seats.busy_tables(tournament).intersection(leaving):
        if tournament.agreed:
            raise Refusal("That is already agreed, and happens when the hand is over.")
        # A player or a seat that follows from a tracked button is left out, since that may move.
        arguments: BalanceArguments = {
            "step": step,
            "table": table,
            "entry": None if proposal.entry else entry,
            "seat": None if proposal.to and proposal.to.last_hand else seat,
        }
        if arguments["seat"] and proposal.to:
            arguments["to"] = proposal.to.number  # That seat means nothing at another table.
        tournament.agreed = {
            "arguments": arguments,
            "tables": leaving,
            "role": context.role,
            "command": tournament.sequence,
        }
        in_a_hand = seats.open_hands(tournament).filter(table__number__in=leaving).exists()
        return {**asked, "waits": True, "for_an_answer": not in_a_hand}
    tournament.agreed = None
    return _perform(context, asked, proposal, room, seat)


def is_due(tournament: Tournament) -> bool:
    """Whether a waiting move can now be made, or is no longer proposed and should be dropped."""
    if not tournament.agreed:
        return False
    proposal, asked = current(tournament, seats.room(tournament)), tournament.agreed["arguments"]
    overtaken = proposal is None or not _matches(proposal, asked["step"], asked["table"])
    return overtaken or seats.busy_tables(tournament).isdisjoint(tournament.agreed["tables"])


def agreed_by(tournament: Tournament) -> str:
    """Return the role of whoever confirmed the move that is waiting."""
    assert tournament.agreed is not None
    return tournament.agreed["role"]


def carry_out(context: Context) -> Balancing:
    """Make the move that was waiting. If the hand has changed what is needed, nobody moves."""
    agreed, context.tournament.agreed = context.tournament.agreed, None
    assert agreed is not None
    try:
        with transaction.atomic():
            return {**balance(context, **agreed["arguments"]), "waited": True}
    except Refusal:
        return {"moves": []}


def _matches(proposal: Proposal, step: str, table: int | None) -> bool:
    return (proposal.step, proposal.table.number if proposal.table else None) == (step, table)


def _perform(
    context: Context,
    asked: Balancing,
    proposal: Proposal,
    room: Mapping[int, Layout],
    seat: int | None,
) -> Balancing:
    """Make the proposed move, and add it to the details of what was `asked`."""
    source, target, entry = proposal.table, proposal.to, asked["entry"]
    if source is None:
        chair = seats.next_chair(context.tournament, list(room.values()), context.rng)
        if chair is None or proposal.entry is None or entry not in (None, proposal.entry):
            raise Refusal("That player has been seated already.")
        seated = move_commands.reseat(context, {proposal.entry: chair})
        return {**asked, "entry": proposal.entry, **seated}
    if proposal.step is Step.FINAL_TABLE:
        chairs = balancing.redraw(source, list(room.values()), context.rng)
        before = _set_up_final_table(context, source, chairs)
        return {**asked, "final": before, **move_commands.reseat(context, chairs)}
    if target is None:
        return {**asked, **move_commands.break_table(context, table=source.number)}
    mover = proposal.entry if entry is None else entry
    if mover is None:
        raise Refusal(f"Say who is the next big blind at {source.label}.")
    if mover not in source.movable.values():
        raise Refusal(gettext("That player has been moved already, or is locked to the seat."))
    seat = seat or proposal.seat
    return {**asked, **move_commands.move(context, entry=mover, table=target.number, seat=seat)}


def _set_up_final_table(
    context: Context, final: Layout, chairs: Mapping[int, Chair]
) -> TableBeforeFinal:
    """Add any seats that the draw needs, and restart the button. Return how the table was."""
    table = seats.find_table(context.tournament, final.number)
    before: TableBeforeFinal = {"size": table.size, "redrawn_after": table.redrawn_after}
    last = stored_hands.latest(table)
    table.size = max([table.size, *(chair.seat for chair in chairs.values())])
    if table.size > 10:
        raise Refusal(f"That needs more than ten seats. Unblock one at {final.label}.")
    table.redrawn_after = last.number if last else 0
    if table.picked_up:
        before["picked_up"] = table.picked_up
        table.picked_up = {**table.picked_up, "previous": None}
    table.save()
    return before
